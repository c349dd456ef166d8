"""Editing a sheet in place, a section at a time."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event

from characters import revisions
from characters.models import Character
from characters.permissions import PLAY, character_for
from characters.sheets.drawing import DrawnSheet, frame
from marchen.web.pages import Request, came_from, page
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import Answer
from rules.engine.game import AnyGame
from rules.rulebooks import AnyRulebook


def titles_of(game: AnyGame, rules: AnyRulebook, sheet: Any) -> dict[str, str]:
    titles = {slug: slug.replace("-", " ").capitalize() for slug in game.editors(rules, sheet)}
    return titles | {s.slug: s.title for s in game.sections(rules, sheet) if s.title}


def filled_in(sheet: Any, forms: Mapping[str, SheetForm]) -> Any:
    """The sheet with the forms' changes, or None when a form has something to say."""
    data = sheet.dump()
    for form in forms.values():
        form.write(data)
    if any(form.errors for form in forms.values()):
        return None
    try:
        return sheet.load(data)
    except RuleError as error:
        next(iter(forms.values())).errors.append(str(error))
        return None


def _section_form(character: Character, sheet: Any, section: str, typed: Answer) -> SheetForm:
    editor = character.game.editors(character.rules, sheet).get(section)
    if editor is None:
        raise Http404
    return SheetForm(editor, sheet.dump(), typed)


def _tapped_box(request: Request) -> dict[str, str]:
    """A track's box sends its own value alone. It needs no key, as tapping twice sets it once."""
    tapped = {name: value for name, value in request.POST.dict().items() if name != "key"}
    return tapped | {f"was:{name}": request.GET["was"] for name in tapped}


def edit_section(request: Request, character_id: int, section: str) -> HttpResponse:
    character = character_for(request.user, character_id, PLAY)
    typed = _tapped_box(request) if "was" in request.GET else request.POST.dict()
    title = titles_of(character.game, character.rules, character.sheet()).get(section, "")
    if "cancel" in typed:
        return _after_editing(request, character, section)
    if request.method == "POST" and "more" not in typed:
        key = typed.get("key", "")
        with revisions.changing(character, request.user, f"Edited {title}", key=key) as operation:
            form = _section_form(character, operation.sheet, section, typed)
            if not revisions.was_submitted(character, key):
                operation.sheet = filled_in(operation.sheet, {section: form}) or operation.sheet
        if not form.errors:
            return _after_editing(request, character, section)
    else:
        form = _section_form(character, character.sheet(), section, typed)
    context = frame(character, request.user) | {"form": form, "section": section, "title": title}
    return page(request, "characters/edit.html", context, refused=bool(form.errors))


def _after_editing(request: Request, character: Character, slug: str) -> HttpResponse:
    if not request.htmx:
        back = came_from(request)
        return redirect(character if back == "/" or "/edit/" in back else back)
    drawn = DrawnSheet.of(character, request.user)
    section = next((section for section in drawn.sections if section.slug == slug), None)
    context = {"drawn": drawn, "section": section}
    return trigger_client_event(
        render(request, "characters/sheet/section.html", context), "saved", after="settle"
    )
