"""A sheet's revisions, and the money ledger, which is the same history seen from the purse."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters import revisions
from characters.permissions import PLAY, character_for
from characters.sheets.drawing import frame
from characters.sheets.wording import Wording
from marchen.web.pages import Request
from rules.engine.changes import read_path
from rules.engine.errors import RuleError

PAGE = 30


@require_safe
def history(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id)
    listed = character.revisions.select_related("author", "undone_by")
    shown = Paginator(listed, PAGE).get_page(request.GET.get("page"))
    wording = Wording(character)
    rows = [(revision, wording.changes_in(revision)) for revision in shown]
    context = frame(character, request.user, "history") | {"rows": rows, "page": shown}
    return render(request, "characters/history.html", context)


@require_POST
def undo(request: Request, character_id: int, revision_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, PLAY)
    revision = get_object_or_404(character.revisions, pk=revision_id)
    try:
        if revision.joint_url:
            raise RuleError("That was part of something larger, and is undone where it was done.")
        revisions.undo(revision, request.user)
        messages.success(request, f"Undone: {revision.what}.")
    except RuleError as error:
        messages.error(request, str(error))
    return redirect("history", character.pk)


@require_safe
def ledger(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id)
    purse = character.game.purse
    if purse is None:
        raise Http404
    path = tuple(purse.field.name.split("."))
    balance = opening = read_path(character.data, path)
    postings = []
    for revision in character.revisions.select_related("author"):
        for change in revision.changes:
            if change.path == path:
                amount = change.after - change.before
                postings.append(
                    (revision, amount > 0, purse.show(amount), purse.show(change.after))
                )
                opening = change.before
    context = {
        "balance": purse.show(balance),
        "opening": purse.show(opening),
        "page": Paginator(postings, PAGE).get_page(request.GET.get("page")),
    }
    return render(
        request, "characters/ledger.html", frame(character, request.user, "money") | context
    )
