"""The pages that send house rules out as a pack, and bring one in."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from marchen.web.pages import REFUSED, Request, download
from rules import access
from rules.compendium.difference import differences
from rules.compendium.views import frame
from rules.engine.amending import Amendment, BrokenEntryError, original
from rules.engine.errors import RuleError
from rules.house import amendments, packs
from rules.models import Ruleset
from rules.rulebooks import rulebook_of


@require_safe
def export(request: Request, ruleset_slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug, access.AMEND)
    book = rulebook_of(ruleset).packs[0]
    text = packs.write_pack(ruleset.game, book, amendments.amendments_of(ruleset).values())
    return download(text, f"{ruleset.game_slug}-house-rules.json", "application/json")


def _changes(ruleset: Ruleset, pack: Sequence[Amendment]) -> list[Amendment]:
    """What the pack would change. Hiding an entry leaves the campaign's own writing in it."""
    book, held = rulebook_of(ruleset).packs[0], amendments.amendments_of(ruleset)
    changes = []
    for each in pack:
        own = held.get(each.key)
        only_hides = each.entry == original(book, each.key)
        change = Amendment(own.entry, True, own.removed) if own and only_hides else each
        if change != own:
            changes.append(change)
    if not changes:
        raise RuleError("That pack holds nothing that these rules do not have already.")
    return changes


def _preview(ruleset: Ruleset, pack: Sequence[Amendment]) -> dict[str, Any]:
    rules, changes = rulebook_of(ruleset), _changes(ruleset, pack)
    proposed = amendments.vet(ruleset, changes)
    listed = []
    for each in changes:
        before, after = rules.lookup(*each.key), proposed.lookup(*each.key) or each.entry
        changed = differences(proposed, before, after) if before else []
        listed.append(
            {
                "entry": after,
                "hidden": each.hidden,
                "added": before is None,
                "changes": changed,
                "replaces": bool(before and changed and before.origin == "house"),
            }
        )
    # On one line, because a browser would lengthen every line ending.
    text = packs.write_pack(ruleset.game, rules.packs[0], pack).replace("\n", "")
    return {"listed": listed, "pack": text, "revision": ruleset.revision}


@transaction.atomic
def _take(request: Request, ruleset: Ruleset, pack: Sequence[Amendment]) -> bool:
    """Import the pack, if the rules are still those that it was previewed against."""
    amendments.hold(ruleset)
    if request.POST.get("revision") != ruleset.revision:
        return False
    changes = _changes(ruleset, pack)
    news = f"Imported {len(changes):,} house rule{'s' * (len(changes) > 1)}."
    amendments.amend(ruleset, request.user, changes, news)
    messages.success(request, news)
    return True


def import_pack(request: Request, ruleset_slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug, access.AMEND)
    context: dict[str, Any] = {"limits": packs.LIMITS}
    if request.method == "POST":
        upload, confirmed = request.FILES.get("file"), "revision" in request.POST
        content = (
            upload.read(packs.MOST_BYTES + 1) if upload else request.POST.get("pack", "").encode()
        )
        try:
            pack = packs.read_pack(ruleset.game, rulebook_of(ruleset).packs[0], content)
            if confirmed and _take(request, ruleset, pack):
                return redirect("house-rules", ruleset.slug)
            context |= _preview(ruleset, pack) | {"outdated": confirmed}
        except RuleError as error:
            named = f"{error.name}: " if isinstance(error, BrokenEntryError) else ""
            context["error"] = f"{named}{error}"
    status = REFUSED if "error" in context else 200
    return render(request, "house/import.html", frame(request, ruleset) | context, status=status)
