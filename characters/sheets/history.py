"""A sheet's revisions, and the money ledger, which is the same history seen from the purse."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters import revisions
from characters.models import Character, Revision
from characters.permissions import PLAY, character_for
from characters.sheets.drawing import frame
from marchen.web.pages import Request
from rules.engine.changes import Change, read_path
from rules.engine.errors import RuleError
from rules.engine.fields import Field

PAGE = 30
LINK = "npc"
"""A connection's link to an NPC, which means nothing to a reader and may be a secret."""


@dataclass(frozen=True)
class Described:
    label: str
    before: str
    after: str


def _fields(character: Character) -> dict[str, Field]:
    editors = character.game.editors(character.rules, character.sheet()).values()
    return {field.name: field for editor in editors for field in editor.fields}


def _in_words(value: Any) -> str:
    if isinstance(value, dict | list):
        parts = [v for k, v in value.items() if k != LINK] if isinstance(value, dict) else value
        return ", ".join(_in_words(part) for part in parts if part)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _described(change: Change, fields: Mapping[str, Field], data: Any) -> Described:
    if field := fields.get(".".join(change.path)):
        sides = ("" if v is None else field.describe(v) for v in (change.before, change.after))
        return Described(field.label, *sides)
    names = []
    for depth, part in enumerate(change.path, 1):
        if not part.isdigit():
            names.append(part.replace("_", " ").replace("-", " ").capitalize())
        elif depth < len(change.path):
            names.append(read_path(data, (*change.path[:depth], "name")))
    label = " › ".join(filter(None, names))
    return Described(label, _in_words(change.before), _in_words(change.after))


def _shown(revision: Revision) -> list[Change]:
    return [change for change in revision.changes if change.path[-1] != LINK]


@require_safe
def history(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id)
    listed = character.revisions.select_related("author", "undone_by")
    shown = Paginator(listed, PAGE).get_page(request.GET.get("page"))
    fields = _fields(character)
    rows = [
        (revision, [_described(change, fields, character.data) for change in _shown(revision)])
        for revision in shown
    ]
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
