"""The journal's pages."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.frame import frame
from campaigns.journal import notes, reading
from campaigns.journal.forms import NoteForm
from campaigns.journal.models import Note, Picture
from campaigns.models import Member
from campaigns.permissions import for_members, for_players
from marchen.web.images import image_response
from marchen.web.pages import Request, go, page, whole_number
from rules.engine.errors import RuleError
from rules.engine.fields import plain_text

NOTES_A_PAGE = 30
VERSIONS_A_PAGE = 10


def _note(member: Member, number: int) -> Note:
    notes_in_reach = reading.notes_for(member) | reading.deleted_notes_for(member)
    return get_object_or_404(notes_in_reach.select_related("author"), number=number)


def _editable(member: Member, number: int) -> Note:
    found = _note(member, number)
    if not notes.may_edit(member, found):
        raise PermissionDenied("You can read this note, but not change it.")
    return found


@require_safe
@for_members
def journal(request: Request, member: Member) -> HttpResponse:
    words = plain_text(request.GET.get("q", ""))[:200]
    found = reading.search(member, words).select_related("author")
    listed = Paginator(found, NOTES_A_PAGE).get_page(request.GET.get("page"))
    context = frame(
        member,
        "journal",
        q=words,
        page=listed,
        notes=[(note, reading.excerpt(note)) for note in listed],
        deleted=reading.deleted_notes_for(member).only("campaign", "number", "title"),
    )
    return page(request, "journal/journal.html", context, part="found")


@require_safe
@for_members
def note(request: Request, member: Member, number: int) -> HttpResponse:
    shown = _note(member, number)
    context = frame(
        member,
        "journal",
        note=shown,
        drawn=reading.draw_note(member, shown),
        backlinks=[other for other in reading.linking_to(member, shown.title) if other != shown],
        may_edit=notes.may_edit(member, shown),
        may_keep=notes.may_keep(member, shown),
    )
    return page(request, "journal/note.html", context)


def _form_page(
    request: Request, form: NoteForm, error: RuleError | None = None, *, clash: bool = False
) -> HttpResponse:
    context = frame(form.member, "journal", form=form, note=form.note, error=error)
    if form.note and clash:
        context["clash"] = {
            "theirs": form.note.versions.get(number=form.note.version),
            "differences": reading.differences(form.note.text, plain_text(form.typed["text"])),
        }
    return page(request, "journal/write.html", context, refused=clash or error is not None)


def _after_saving(request: Request, saved: Note) -> HttpResponse:
    session = getattr(saved, "session", None)
    return go(request, (session or saved).get_absolute_url())


@require_http_methods(["GET", "POST"])
@for_players
def write(request: Request, member: Member) -> HttpResponse:
    form = NoteForm(member, None, request.POST.dict())
    if request.method == "GET":
        form.typed = {**form.typed, "title": plain_text(request.GET.get("title", ""))}
        return _form_page(request, form)
    try:
        writing, picture = form.writing(), form.picture(request.FILES.get("picture"))
    except RuleError as error:
        return _form_page(request, form, error)
    with transaction.atomic():
        written = notes.begin(member, writing)
        if picture:
            notes.add_picture(written, *picture)
    return _after_saving(request, written)


@require_http_methods(["GET", "POST"])
@for_players
def edit(request: Request, member: Member, number: int) -> HttpResponse:
    edited, typed = _editable(member, number), request.POST.dict()
    form = NoteForm(member, edited, typed)
    if request.method == "GET":
        return _form_page(request, form)
    try:
        picture = form.picture(request.FILES.get("picture"))
        with transaction.atomic():
            member.campaign.ruleset.lock()
            form.note = edited = _editable(member, number)
            if picture:
                notes.add_picture(edited, *picture)
            saved = notes.revise(member, edited, form.writing(), whole_number(typed.get("base")))
    except RuleError as error:
        return _form_page(request, form, error)
    if saved:
        return _after_saving(request, edited)
    form.typed = {"text": "", **typed, "caption": "", "base": str(edited.version)}
    return _form_page(request, form, clash=True)


@require_safe
@for_members
def history(request: Request, member: Member, number: int) -> HttpResponse:
    shown = _note(member, number)
    versions = reading.versions_for(member, shown)
    listed = Paginator(versions, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    context = frame(
        member, "journal", note=shown, page=listed, may_edit=notes.may_edit(member, shown)
    )
    return page(request, "journal/history.html", context)


@require_safe
@for_players
def revert(request: Request, member: Member, number: int, version: int) -> HttpResponse:
    """Opens the form on an earlier version's words, since today's readers may be more."""
    edited = _editable(member, number)
    earlier = get_object_or_404(reading.versions_for(member, edited), number=version)
    form = NoteForm(member, edited, {})
    form.typed = {**form.typed, "title": earlier.title, "text": earlier.text}
    return _form_page(request, form)


@require_POST
@for_players
def remove(request: Request, member: Member, number: int, removed: bool) -> HttpResponse:
    kept = _note(member, number)
    if not notes.may_keep(member, kept):
        raise PermissionDenied("Only its writer or a referee can delete or restore a note.")
    notes.set_removed(member, kept, removed)
    if not removed:
        return redirect(kept)
    messages.success(request, "Deleted. You can restore it from the foot of the journal.")
    return redirect("journal", member.campaign_id)


def _picture(holder: Note, number: int) -> Picture:
    return get_object_or_404(Picture, note=holder, number=number)


@require_safe
@for_members
def picture(request: Request, member: Member, number: int, picture: int) -> HttpResponse:
    holder = _note(member, number)
    found = _picture(holder, picture)
    if found.removed and not notes.may_keep(member, holder):
        raise Http404
    return image_response(found.file)


@require_POST
@for_players
def remove_picture(
    request: Request, member: Member, number: int, picture: int, removed: bool
) -> HttpResponse:
    holder = _note(member, number)
    if not notes.may_keep(member, holder):
        raise PermissionDenied("Only its writer or a referee can change a note's pictures.")
    notes.set_picture_removed(_picture(holder, picture), removed)
    return redirect(holder)
