"""Where time shows itself on other pages."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse

from campaigns import extensions
from campaigns.calendar import annals, clock
from campaigns.calendar.models import Period, Pursuit
from campaigns.calendar.periods import open_period
from campaigns.calendar.views.overview import line_context
from campaigns.extensions import Errand, Panel, Tab
from campaigns.log.cards import KINDS, Card, CardKind
from campaigns.models import Member
from rules.engine.downtime import Downtime
from rules.engine.time import span


def _keeps_time(member: Member) -> bool:
    return member.campaign.game.feature(Downtime) is not None


def _line(member: Member, _: None) -> dict[str, Any] | None:
    return line_context(member) if _keeps_time(member) else None


def _offer(member: Member, card: Card) -> dict[str, Any] | None:
    if not (member.is_referee and _keeps_time(member) and (seconds := clock.time_of(card))):
        return None
    return {"card": card, "length": span(seconds), "passed": clock.has_passed(card.entry)}


def _errands(member: Member) -> Iterator[Errand]:
    if not (member.plays and _keeps_time(member)):
        return
    mine = Q(borrower=member) | Q(character__owner=member.user_id)
    made = Pursuit.objects.filter(period=OuterRef("period"), character=OuterRef("character"))
    waiting = (
        member.campaign.heroes()
        .filter(mine, campaign__periods__status=Period.Status.OPEN)
        .annotate(period=F("campaign__periods"), length=F("campaign__periods__name"))
        .exclude(Exists(made.exclude(activity="")))
    )
    for period, length, hero, name in waiting.values_list(
        "period", "length", "character", "character__name"
    ):
        url = reverse("time-activities", args=[member.campaign_id, period, hero])
        yield Errand(f"{name} has a {length.lower()} to spend", url, pressing=True)


def _referees_errands(member: Member) -> Iterator[Errand]:
    campaign = member.campaign
    if not (member.is_referee and _keeps_time(member)):
        return
    url = reverse("time", args=[campaign.pk])
    if period := open_period(campaign):
        chosen = period.pursuits.exclude(activity="").values("character")
        if chosen.exists() and not campaign.heroes().exclude(character__in=chosen).exists():
            yield Errand(f"Everyone has chosen: commit the {period.name.lower()}", url)
    for band in annals.overdue(campaign):
        yield Errand(f"{band.name}: the event of year {band.year} is due", url)


def register() -> None:
    KINDS["time"] = CardKind("Time")
    extensions.TABS.append(Tab("time", "Time", 60, shows=_keeps_time))
    extensions.PANELS.append(Panel("company", "calendar/line.html", _line, order=10))
    extensions.PANELS.append(Panel("card", "calendar/offer.html", _offer))
    extensions.ERRANDS += [_errands, _referees_errands]
