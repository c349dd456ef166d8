"""The Time page, and the line that stands for it at the table."""

from typing import Any

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaigns.calendar import annals
from campaigns.calendar.models import FIRST_MORNING, Passage, Period, Roll
from campaigns.calendar.passages import downtime_of, seconds_of
from campaigns.calendar.periods import open_period
from campaigns.frame import frame
from campaigns.log.cards import fold
from campaigns.models import Campaign, Member, Seat
from campaigns.permissions import for_members
from characters.checks.attempts import Rolled
from marchen.web.pages import Request, page
from marchen.web.prepared import Prepared
from rules.engine.downtime import Almanac, AnnualEvents
from rules.rulebooks import rulebook_of

RECENT = 8


def _roll_call(member: Member, period: Period, seats: list[Seat]) -> list[dict[str, Any]]:
    downtime, rules = downtime_of(member.campaign), rulebook_of(member.campaign.ruleset)
    rolls = Prefetch("rolls", Roll.objects.select_related("card"))
    pursuits = {each.character_id: each for each in period.pursuits.prefetch_related(rolls)}
    cards = fold([roll.card for pursuit in pursuits.values() for roll in pursuit.rolls.all()])
    outcomes = {c.entry.pk: Rolled.load(c.data["rolled"]).result.outcome for c in cards}
    places = {place.value: place.label for place in downtime.whereabouts(rules)}
    rows = []
    for seat in seats:
        pursuit = pursuits.get(seat.character_id)
        activity = pursuit.activity if pursuit else ""
        rows.append(
            {
                "character": seat.character,
                "where": places.get((pursuit and pursuit.whereabouts) or period.whereabouts),
                "activity": activity and downtime.name_of(rules, activity),
                "outcomes": [outcomes[r.card_id] for r in pursuit.rolls.all()] if pursuit else [],
                "mine": member.acts_for(seat),
            }
        )
    return rows


def _when(almanac: Almanac, passage: Passage) -> str:
    start, end = almanac.date(passage.start), almanac.date(passage.end)
    return almanac.tell(passage.end) if start == end else f"From {start} to {end}"


@require_safe
@for_members
def time(request: Request, member: Member) -> HttpResponse:
    campaign, downtime = member.campaign, downtime_of(member.campaign)
    almanac, rules = downtime.almanac, rulebook_of(campaign.ruleset)
    seconds, period, seats = seconds_of(campaign), open_period(campaign), list(campaign.heroes())
    day = almanac.day_of(seconds)
    recent = list(campaign.passages.filter(undone=False).select_related("card")[:RECENT])
    has_moments = bool(downtime.moments(rules, campaign.game.sheet()))
    context = frame(
        member,
        "time",
        date=almanac.date(seconds),
        hour=almanac.hour(seconds),
        seasons=almanac.seasons,
        season=(day - 1) * len(almanac.seasons) // almanac.days,
        day=day,
        days=almanac.days,
        period=period,
        roll_call=period and _roll_call(member, period, seats),
        idle=downtime.name_of(rules, downtime.idle),
        bands=annals.bands(campaign) if campaign.game.feature(AnnualEvents) else [],
        actors=[seat.character for seat in seats if has_moments and member.acts_for(seat)],
        recent=[(passage, _when(almanac, passage)) for passage in recent],
    )
    return page(request, "calendar/time.html", context)


@Prepared
def _time_and_period(campaign_id: int) -> QuerySet[Campaign, tuple[int | None, str | None]]:
    opened = Period.objects.filter(campaign=OuterRef("pk"), status=Period.Status.OPEN)
    row = Campaign.objects.filter(pk=campaign_id)
    return row.values_list("clock__seconds", Subquery(opened.values("name")))


def line_context(member: Member) -> dict[str, Any]:
    seconds, period = _time_and_period.or_404(member.campaign_id)
    date = downtime_of(member.campaign).almanac.tell(FIRST_MORNING if seconds is None else seconds)
    return {"date": date, "period": period, "campaign": member.campaign}


@require_safe
@for_members
def line(request: Request, member: Member) -> HttpResponse:
    return page(request, "calendar/line.html", line_context(member))
