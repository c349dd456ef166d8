from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.models import Draft
from characters.permissions import character_for
from characters.sheets.drawing import DrawnSheet, frame
from marchen.web.pages import Request
from rules.rulesets import offered_games


@require_safe
def new_character(request: Request) -> HttpResponse:
    return render(request, "characters/new.html", {"games": offered_games()})


@require_safe
def character(request: Request, character_id: int) -> HttpResponse:
    found = character_for(request.user, character_id)
    context = frame(found, request.user, "sheet")
    context["drawn"] = DrawnSheet(found, context["venue"], context["may_play"])
    context["unfinished"] = found.drafts.filter(owner=request.user, status=Draft.Status.OPEN)
    return render(request, "characters/character.html", context)


@require_safe
def sheet(request: Request, character_id: int) -> HttpResponse:
    """The fragment that a page fetches again when the sheet has changed."""
    found = character_for(request.user, character_id)
    drawn = DrawnSheet.of(found, request.user, in_play="in_play" in request.GET)
    return render(request, "characters/sheet/sheet.html", {"drawn": drawn})
