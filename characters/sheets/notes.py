from django.db import transaction
from django.http import HttpResponse

from characters import revisions
from characters.permissions import character_for
from characters.sheets.drawing import frame
from marchen.web.pages import Request, page
from rules.engine.editing import SheetForm
from rules.engine.fields import Text
from rules.engine.sheet import Editor

NOTES = Editor([Text("text", "Your notes", 50_000, long=True, help="Nobody else can read these.")])


def private_notes(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id)
    notes = character.private_notes.filter(author=request.user)
    with transaction.atomic():
        revisions.lock(character)
        note = notes.first() or notes.model(character=character, author=request.user)
        data = {"text": note.text}
        form = SheetForm(NOTES, data, request.POST.dict())
        form.write(data)
        if not form.errors and data["text"] != note.text:
            note.earlier_text, note.text = note.text, data["text"]
            note.save()
            form = SheetForm(NOTES, data, {})
    saved = request.method == "POST" and not form.errors
    context = frame(character, request.user, "notes") | {"form": form, "note": note, "saved": saved}
    return page(request, "characters/notes.html", context, refused=bool(form.errors))
