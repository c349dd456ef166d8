"""The annual event, once a year for each company."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from campaigns.calendar.choosing import holdings_of
from campaigns.calendar.models import Annal, Passage, Period, Pursuit
from campaigns.calendar.passages import Passing, downtime_of, seconds_of
from campaigns.company.models import Company, Fellow
from campaigns.models import Campaign, Member, Seat
from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.downtime import AnnualEvents, Stay
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Option
from rules.rulebooks import rulebook_of


@dataclass(frozen=True)
class Band:
    """A company's heroes, or those outside any. `year` is the one whose event they await, if any;
    when it is `overdue`, that year has ended."""

    company: Company | None
    seats: list[Seat]
    year: int | None
    overdue: bool

    @property
    def key(self) -> int:
        return self.company.pk if self.company else 0

    @property
    def name(self) -> str:
        return self.company.name if self.company else "The heroes"


def events_of(campaign: Campaign) -> AnnualEvents[Any, Any]:
    events: AnnualEvents[Any, Any] | None = campaign.game.feature(AnnualEvents)
    if events is None:
        raise Http404
    return events


def _annals(campaign: Campaign) -> QuerySet[Annal]:
    return Annal.objects.filter(passage__campaign=campaign, passage__undone=False)


def bands(campaign: Campaign) -> list[Band]:
    almanac = downtime_of(campaign).almanac
    year = almanac.year_of(seconds_of(campaign))
    turn = almanac.moment(year, 1, 0)
    lived = campaign.passages.filter(undone=False, skips=False, start__lt=turn, end__gte=turn)
    years = [year - 1, year] if lived.exists() else [year]
    held = set(_annals(campaign).filter(year__in=years).values_list("company", "year"))
    fellows = Fellow.objects.filter(company__campaign=campaign, company__removed=None, removed=None)
    company_of = {fellow.seat_id: fellow.company for fellow in fellows.select_related("company")}
    members = defaultdict(list)
    for seat in campaign.heroes():
        members[company_of.get(seat.pk)].append(seat)
    found = []
    for company, seats in members.items():
        awaited = next((y for y in years if (company and company.pk, y) not in held), None)
        found.append(Band(company, seats, awaited, awaited == year - 1))
    return found


def overdue(campaign: Campaign) -> list[Band]:
    if campaign.game.feature(AnnualEvents) is None:
        return []
    in_first_year = seconds_of(campaign) < downtime_of(campaign).almanac.year
    return [] if in_first_year else [band for band in bands(campaign) if band.overdue]


def band_of(campaign: Campaign, key: int) -> Band:
    if (band := next((each for each in bands(campaign) if each.key == key), None)) is None:
        raise Http404
    return band


def lingering(campaign: Campaign, band: Band) -> Option | None:
    """Last year's event, when it is to be this year's too."""
    last = _annals(campaign).filter(company=band.company, year=(band.year or 1) - 1).first()
    choices = events_of(campaign).choices(rulebook_of(campaign.ruleset))
    return next((c for c in choices if last and c.value.split("/")[-1] == last.lingering), None)


def choice_field(campaign: Campaign, band: Band) -> Choice:
    options = [
        Option("", "Roll for it"),
        *events_of(campaign).choices(rulebook_of(campaign.ruleset)),
    ]
    again = lingering(campaign, band)
    help_text = "Last year's event has not run its course." if again else ""
    return Choice(
        "event", "The event", options, default=again.value if again else "", help=help_text
    )


def _stay_of(seat: Seat) -> Stay:
    """A hero is where they spent their last period, or else at home."""
    spent = Pursuit.objects.filter(
        character=seat.character,
        period__campaign=seat.campaign_id,
        period__status=Period.Status.COMMITTED,
    ).last()
    home = downtime_of(seat.campaign).whereabouts(seat.character.rules)[0].value
    whereabouts = (spent.whereabouts or spent.period.whereabouts) if spent else home
    return Stay("", whereabouts, holdings=holdings_of(seat))


def _shown(roll: Result) -> dict[str, Any]:
    return {name: asdict(roll)[name] for name in ("dice", "modifiers", "total")}


@transaction.atomic
def hold_event(referee: Member, key: int, year: int, event: str, dice: Dice) -> Passage:
    campaign = referee.campaign
    campaign.ruleset.lock()
    band = band_of(campaign, key)
    if band.year != year:
        raise RuleError(f"{band.name}: that year has had its event.")
    choice = choice_field(campaign, band).read(event)
    heroes = [(seat.character.sheet(), _stay_of(seat)) for seat in band.seats]
    told = events_of(campaign).befall(rulebook_of(campaign.ruleset), heroes, choice, dice)
    passing = Passing(campaign, referee.user, 0, f"{band.name}, year {year}: {told.title}")
    for seat, (sheet, _) in zip(band.seats, heroes, strict=True):
        with passing.changing(seat, f"Year {year}: {told.title}") as operation:
            operation.sheet = sheet
    for fate in told.fates:
        hero = None if fate.hero is None else band.seats[fate.hero]
        granted = [passing.bestow(hero, grant) for grant in fate.deed.grants if hero]
        passing.tell(hero.character.name if hero else "", fate.title, [*fate.deed.lines, *granted])
    Annal.objects.create(
        passage=passing.passage, company=band.company, year=year, lingering=told.lingering
    )
    return passing.finish(year_roll=told.roll and _shown(told.roll), chosen=bool(choice))
