from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from marchen.web.pages import Request, page
from rules import access
from rules.compendium.difference import differences
from rules.compendium.display import ORIGINS, details, one_of
from rules.compendium.search import offered_in, respelt, search
from rules.engine.amending import original
from rules.engine.entries import Entry, references
from rules.models import Ruleset
from rules.rulebooks import rulebook_of
from rules.venues import venue_of

MOST_RESULTS = 60
QUERY_LIMIT = 100


def frame(request: Request, ruleset: Ruleset) -> dict[str, Any]:
    return {
        "ruleset": ruleset,
        "game": ruleset.game,
        "venue": venue_of(ruleset, request.user),
        "tab": "campaign-rules",
        "may_amend": access.may(request.user, access.AMEND, ruleset),
    }


def kind_in(ruleset: Ruleset, slug: str) -> type[Entry]:
    for kind in ruleset.game.kinds:
        if kind.kind == slug:
            return kind
    raise Http404


def entry_in(ruleset: Ruleset, kind: str, slug: str) -> Entry:
    if (found := rulebook_of(ruleset).lookup(kind, slug)) is None:
        raise Http404
    return found


@require_safe
def compendium(request: Request, ruleset_slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug)
    rules = rulebook_of(ruleset)
    shelves = [(kind.kind, kind.plural, rules.all(kind)) for kind in ruleset.game.kinds]
    query = request.GET.get("q", "").strip()[:QUERY_LIMIT]
    found = search(offered_in(ruleset), query) if query else []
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
        "respelt": respelt(offered_in(ruleset), query) if query and not found else "",
        "builders": builders,
    }
    return page(request, "rules/compendium.html", frame(request, ruleset) | context, part="found")


@require_safe
def shelf(request: Request, ruleset_slug: str, kind: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug)
    model, rules = kind_in(ruleset, kind), rulebook_of(ruleset)
    hidden = ruleset.house_rows().filter(kind=kind, hidden=True)
    context = {
        "kind": kind,
        "noun": one_of(model),
        "plural": model.plural,
        "entries": rules.all(model),
        "hidden": [found for row in hidden if (found := rules.lookup(kind, row.slug))],
    }
    return render(request, "rules/shelf.html", frame(request, ruleset) | context)


@require_safe
def entry(request: Request, ruleset_slug: str, kind: str, slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug)
    rules, found = rulebook_of(ruleset), entry_in(ruleset, kind, slug)
    in_the_book = original(rules.packs[0], (kind, slug))
    hidden = (kind, slug) in rules.packs[-1].hidden
    removed = ruleset.house_rows().filter(kind=kind, slug=slug, removed=True)
    context = {
        "entry": found,
        "noun": one_of(type(found)),
        "added": in_the_book is None,
        "hidden": hidden,
        "deleted": hidden and in_the_book is None and removed.exists(),
        "changes": differences(rules, in_the_book, found) if in_the_book else [],
        "origin": ORIGINS[found.origin],
        "details": list(details(rules, found)),
        "used_by": [other for other in offered_in(ruleset) if (kind, slug) in references(other)],
    }
    return page(request, "rules/entry.html", frame(request, ruleset) | context)
