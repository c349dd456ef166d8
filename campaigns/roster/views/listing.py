from typing import Any

from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.frame import frame
from campaigns.log.posting import submission_key
from campaigns.models import Campaign, Member, Role, Seat
from campaigns.permissions import for_members, for_referees
from campaigns.roster import bulk, finding, npcs
from campaigns.roster.dossiers import Labels
from campaigns.roster.models import Batch
from campaigns.roster.ties import has_connections
from marchen.web.pages import REFUSED, Request, done, go, page, whole_number
from marchen.web.prepared import Prepared
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.quick import QuickSheets
from rules.engine.time import counted

COPY = "copy:"
FILTERS = ("show", "tag", "faction", "place", "sort")


@Prepared
def _refereed_by(user_id: int, game: str) -> QuerySet[Campaign]:
    return Campaign.objects.filter(
        members__user=user_id, members__role=Role.REFEREE, ruleset__game_slug=game
    ).order_by("name")


def other_campaigns(referee: Member) -> list[Campaign]:
    """Those of the same game that this person also referees."""
    campaigns = _refereed_by(referee.user_id, referee.campaign.game.slug)
    return [campaign for campaign in campaigns if campaign != referee.campaign]


@Prepared
def _unfinished(campaign_id: int) -> QuerySet[Batch]:
    return Batch.objects.filter(campaign=campaign_id, made__lt=F("wanted"))


def _desk(referee: Member, query: dict[str, str]) -> dict[str, Any]:
    campaign = referee.campaign
    copies = [Option(f"{COPY}{c.pk}", f"Copy to {c.name}") for c in other_campaigns(referee)]
    deleted = query.get("show") == "deleted"
    return {
        "labels": Labels.of(campaign),
        "shown": finding.SHOWN,
        "sorts": finding.SORTS,
        "filtered": any(query.get(name) for name in FILTERS),
        "actions": [a for a in [*bulk.OFFERED, *copies] if (a.value == "restore") == deleted],
        "deleted": finding.roster_of(referee).filter(character__archived=True).count(),
        "unfinished": _unfinished(campaign.pk),
        "has_quick": campaign.game.feature(QuickSheets) is not None,
    }


def _listing(request: Request, member: Member) -> dict[str, Any]:
    query = request.GET.dict()
    found = finding.for_listing(finding.search(member, query))
    shown = Paginator(found, finding.PAGE).get_page(query.get("page"))
    desk = _desk(member, query) if member.is_referee else {}
    return frame(
        member, "roster", page=shown, query=query, has_connections=has_connections(member), **desk
    )


@require_safe
@for_members
def roster(request: Request, member: Member) -> HttpResponse:
    template = "roster/roster.html" if member.is_referee else "roster/faces.html"
    return page(request, template, _listing(request, member), part="list")


@require_safe
@for_referees
def at_hand(request: Request, member: Member) -> HttpResponse:
    context = frame(member, "table", npcs=finding.at_hand(member))
    return render(request, "roster/at_hand.html", context)


def _copy(request: Request, referee: Member, action: str, seats: QuerySet[Seat]) -> str:
    wanted = whole_number(action.removeprefix(COPY))
    target = next((each for each in other_campaigns(referee) if each.pk == wanted), None)
    if target is None:
        raise RuleError("Choose another campaign of this game that you referee.")
    originals = list(seats.select_related("character__ruleset")[: npcs.MOST_COPIED + 1])
    if not originals:
        raise RuleError("Tick at least one NPC first.")
    npcs.copy_to(target, originals, submission_key(referee, request.POST.dict()))
    return f"Copied {counted(len(originals), 'NPC')} to {target.name}."


@for_referees
def act(request: Request, member: Member) -> HttpResponse:
    """The query names the list that was on show, and `all` takes the whole of it."""
    back = reverse("roster", args=[member.campaign_id], query=request.GET or None)
    if request.method != "POST":
        # A refusal is shown at this address, and its links to other pages lead here.
        return go(request, back)
    typed = request.POST.dict()
    ticked = [whole_number(pk) for pk in request.POST.getlist("npc")]
    seats = finding.roster_of(member).filter(character__in=ticked)
    if "all" in typed:
        seats = finding.search(member, request.GET.dict())
    action = typed.get("action", "")
    try:
        if action.startswith(COPY):
            message = _copy(request, member, action, seats)
        else:
            message = bulk.act(member, action, seats, typed.get("words", ""))
    except RuleError as error:
        context = _listing(request, member) | {"error": error, "typed": typed, "ticked": ticked}
        return render(request, "roster/roster.html", context, status=REFUSED)
    if "stay" in typed and ticked:
        return done(request, reverse("npc", args=[member.campaign_id, ticked[0]]), message)
    return done(request, back, message)
