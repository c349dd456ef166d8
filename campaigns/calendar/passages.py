"""A passage while it is being written: what it changes, and the card that tells of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.http import Http404
from django.urls import reverse

from campaigns.calendar.models import FIRST_MORNING, WHY_LIMIT, Clock, Passage
from campaigns.calendar.signals import time_passing
from campaigns.company import boons, wages
from campaigns.company.models import Company
from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Campaign, Seat
from characters import revisions
from marchen.accounts.models import User
from rules.engine.downtime import Downtime, Grant
from rules.engine.errors import RuleError

LAST_YEAR = 99_999


def downtime_of(campaign: Campaign) -> Downtime[Any, Any]:
    downtime: Downtime[Any, Any] | None = campaign.game.feature(Downtime)
    if downtime is None:
        raise Http404
    return downtime


def seconds_of(campaign: Campaign) -> float:
    found = Clock.objects.filter(campaign=campaign).values_list("seconds", flat=True).first()
    return FIRST_MORNING if found is None else found


def set_clock(campaign: Campaign, seconds: float) -> None:
    Clock.objects.update_or_create(campaign=campaign, defaults={"seconds": seconds})
    stir(campaign)


def stir(campaign: Campaign) -> None:
    bus.mark_stale(campaign.pk, "time", "errands")


def company_of(seat: Seat) -> Company | None:
    companies = seat.campaign.companies.filter(removed=None)
    return companies.filter(fellows__seat=seat, fellows__removed__isnull=True).first()


class Passing:
    """Make it in a transaction, change things through it, and `finish` it."""

    def __init__(
        self, campaign: Campaign, author: User | None, seconds: float, why: str, **links: Any
    ) -> None:
        campaign.ruleset.lock()
        self.campaign, self.author, self.downtime = campaign, author, downtime_of(campaign)
        start = seconds_of(campaign)
        if self.downtime.almanac.year_of(start + seconds) > LAST_YEAR:
            raise RuleError(f"The calendar ends with year {LAST_YEAR:,}.")
        self.passage: Passage = campaign.passages.create(
            why=why[:WHY_LIMIT], start=start, end=start + seconds, **links
        )
        self.lapse = self.downtime.almanac.lapse(start, start + seconds)
        self._url = reverse("time", args=[campaign.pk])
        self._parts: list[dict[str, Any]] = []

    @contextmanager
    def changing(self, seat: Seat, what: str) -> Iterator[revisions.Operation]:
        with revisions.changing(seat.character, self.author, what, joint_url=self._url) as changed:
            yield changed
        if changed.revision:
            self.passage.traces.create(revision=changed.revision)

    def tell(self, who: str, title: str, lines: Sequence[str]) -> None:
        if title or lines:
            self._parts.append({"who": who, "title": title, "lines": list(lines)})

    def bestow(self, seat: Seat, grant: Grant) -> str:
        """Give something to the hero's company or take it away, and say so."""
        thing = f"the {grant.kind} “{grant.name}”"
        if (company := company_of(seat)) is None:
            return f"There is no company to keep {thing}."
        held = company.boons.filter(sort=grant.kind, name=grant.name, removed=None).first()
        if grant.lost:
            if held:
                boons.remove(held, self.author)
                self.passage.traces.create(lost=held)
            return f"{company} lost {thing}."
        if not (held and grant.kind == "sanctuary"):
            owner = seat if grant.kind == "holding" else None
            gained = boons.add(company, self.author, grant.kind, grant.name, seat=owner)
            self.passage.traces.create(gained=gained)
        return f"{company} has {thing}."

    def pay_wages(self) -> None:
        """And whatever else falls due with time."""
        time_passing.send(Passage, passing=self)
        if months := self.lapse.months:
            for company in self.campaign.companies.filter(removed=None):
                if paid := wages.charge(company, self.author, months, joint_url=self._url):
                    self.passage.traces.create(wages=paid)

    def finish(self, key: str = "", **data: Any) -> Passage:
        passage = self.passage
        set_clock(self.campaign, passage.end)
        told = {"title": passage.why, "parts": self._parts, **data}
        if passage.end != passage.start:
            told["date"] = self.downtime.almanac.tell(passage.end)
        words = [w for part in self._parts for w in (part["who"], part["title"], *part["lines"])]
        search = " ".join([passage.why, *words])
        passage.card = posting.post(
            self.campaign, "time", told, author=self.author, search=search, key=key
        )
        passage.save(update_fields=["card"])
        return passage
