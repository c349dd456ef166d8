from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from marchen.web.pages import Request, page
from rules import access
from rules.compendium.display import ORIGINS, details
from rules.compendium.search import search
from rules.engine.entries import Entry, references
from rules.games.registry import GAMES
from rules.models import Ruleset
from rules.rulebooks import rulebook_of
from rules.venues import venue_of

MOST_RESULTS = 60
QUERY_LIMIT = 100


def _frame(request: Request, ruleset: Ruleset) -> dict[str, Any]:
    venue = venue_of(ruleset, request.user)
    return {"ruleset": ruleset, "game": ruleset.game, "venue": venue, "tab": "campaign-rules"}


def _kind(ruleset: Ruleset, slug: str) -> type[Entry]:
    for kind in ruleset.game.kinds:
        if kind.kind == slug:
            return kind
    raise Http404


@require_safe
def games(request: Request) -> HttpResponse:
    return render(request, "rules/games.html", {"games": GAMES.values()})


@require_safe
def compendium(request: Request, ruleset_slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug)
    rules = rulebook_of(ruleset)
    shelves = [(kind.kind, kind.plural, rules.all(kind)) for kind in ruleset.game.kinds]
    query = request.GET.get("q", "").strip()[:QUERY_LIMIT]
    found = search((e for *_, entries in shelves for e in entries), query) if query else []
    builders = {
        name: procedure.title
        for name, procedure in ruleset.game.procedures.items()
        if procedure.makes == "entries" and access.may(request.user, access.AMEND, ruleset)
    }
    context = {
        "shelves": sorted(shelves, key=lambda shelf: shelf[1]),
        "query": query,
        "entries": found[:MOST_RESULTS],
        "found": len(found),
        "builders": builders,
    }
    return page(request, "rules/compendium.html", _frame(request, ruleset) | context, part="found")


@require_safe
def shelf(request: Request, ruleset_slug: str, kind: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug)
    model = _kind(ruleset, kind)
    context = {"plural": model.plural, "entries": rulebook_of(ruleset).all(model)}
    return render(request, "rules/shelf.html", _frame(request, ruleset) | context)


@require_safe
def entry(request: Request, ruleset_slug: str, kind: str, slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug)
    rules = rulebook_of(ruleset)
    found = rules.find(_kind(ruleset, kind), slug)
    if found is None:
        raise Http404
    offered = (other for model in ruleset.game.kinds for other in rules.all(model))
    context = {
        "entry": found,
        "origin": ORIGINS[found.origin],
        "details": list(details(rules, found)),
        "used_by": [other for other in offered if (kind, slug) in references(other)],
    }
    return page(request, "rules/entry.html", _frame(request, ruleset) | context)
