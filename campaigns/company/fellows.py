"""Founding a company, coming and going, each hero's focus, and the points that they share."""

from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from campaigns.company.models import Boon, Company, Fellow
from campaigns.company.telling import refresh_sheets, tell
from campaigns.models import Campaign, Seat
from characters import revisions
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.fellowship import Fellowship
from rules.engine.fields import chosen
from rules.engine.time import counted

MOST_COMPANIES = 20
MOST_MEMBERS = 40


@transaction.atomic
def found(
    campaign: Campaign,
    author: User | None,
    name: str,
    heroes: list[Seat],
    *,
    meeting_place: str = "",
    meeting: str = "",
    key: str = "",
) -> Company:
    campaign.ruleset.lock()
    _require_room(campaign)
    if not heroes:
        raise RuleError("A company needs at least one hero.")
    company = campaign.companies.create(name=name, meeting_place=meeting_place, meeting=meeting)
    for hero in heroes:
        _enrol(company, hero)
    where = f" at {meeting_place}" if meeting_place else ""
    text = f"{name} is founded{where} by {', '.join(map(str, heroes))}."
    tell(campaign, author, text, about=heroes, key=key)
    return company


def _require_room(campaign: Campaign) -> None:
    if campaign.companies.filter(removed=None).count() >= MOST_COMPANIES:
        raise RuleError(f"A campaign can have at most {MOST_COMPANIES} companies.")


def _enrol(company: Company, seat: Seat) -> None:
    if other := seat.fellowships.filter(removed=None).first():
        raise RuleError(f"{seat} belongs to {other.company} already.")
    if company.fellows.filter(removed=None).count() >= MOST_MEMBERS:
        raise RuleError(f"A company can have at most {MOST_MEMBERS} members.")
    company.fellows.update_or_create(seat=seat, defaults={"removed": None})
    seat.hirelings.filter(retained=True).update(company=company)
    refresh_sheets(company.campaign)


@transaction.atomic
def join(company: Company, seat: Seat, author: User | None, *, key: str = "") -> None:
    """A hero brings their retainers along."""
    company.campaign.ruleset.lock()
    _enrol(company, seat)
    tell(company.campaign, author, f"{seat} joins {company}.", about=[seat], key=key)


@transaction.atomic
def leave(company: Company, seat: Seat, author: User | None) -> None:
    company.campaign.ruleset.lock()
    if fellow := company.fellows.filter(seat=seat, removed=None).first():
        fellow.remove()
        tell(company.campaign, author, f"{seat} leaves {company}.", about=[seat])
        refresh_sheets(company.campaign)


@transaction.atomic
def disband(company: Company, author: User | None) -> None:
    """Its purse, stores and lists are set aside with it."""
    company.campaign.ruleset.lock()
    company.refresh_from_db(fields=["removed"])
    if not company.removed:
        company.remove()
        company.fellows.filter(removed=None).update(removed=company.removed)
        tell(company.campaign, author, f"{company} disbands.")
        refresh_sheets(company.campaign)


@transaction.atomic
def restore(company: Company, author: User | None) -> None:
    """Its last members return, unless they have joined another company since."""
    company.campaign.ruleset.lock()
    company.refresh_from_db(fields=["removed"])
    if company.removed:
        _require_room(company.campaign)
        placed = Fellow.objects.filter(company__campaign=company.campaign, removed=None)
        last = company.fellows.filter(removed=company.removed)
        last.exclude(seat__in=placed.values("seat")).update(removed=None)
        company.restore()
        tell(company.campaign, author, f"{company} comes together again.")
        refresh_sheets(company.campaign)


@transaction.atomic
def choose_focus(fellow: Fellow, focus: Seat | Boon | None, bond: str = "") -> None:
    campaign = fellow.company.campaign
    campaign.ruleset.lock()
    if focus == fellow.seat:
        raise RuleError("Nobody can be their own focus.")
    fellow.focus = focus if isinstance(focus, Seat) else None
    fellow.focus_patron = focus if isinstance(focus, Boon) else None
    fellow.bond = bond
    fellow.save(update_fields=["focus", "focus_patron", "bond"])
    refresh_sheets(campaign)


def fellowship_in(campaign: Campaign) -> Fellowship[Any, Any] | None:
    return campaign.game.feature(Fellowship)


def with_hero_counts(companies: QuerySet[Company]) -> QuerySet[Company]:
    """Adds `hero_count`, which sets the size of the pool."""
    in_play = Q(
        fellows__removed=None,
        fellows__seat__character__archived=False,
        fellows__seat__character__owner__isnull=False,
    )
    return companies.annotate(hero_count=Count("fellows", filter=in_play))


def points_of(company: Company, heroes: int) -> tuple[int, int] | None:
    """The points left and those in a full pool, in a game that has them."""
    if (fellowship := fellowship_in(company.campaign)) is None:
        return None
    rating = fellowship.rating(heroes) + company.extra_points
    return max(rating - company.points_spent, 0), rating


@transaction.atomic
def spend_point(
    company: Company, seat: Seat, use: str, author: User | None, *, key: str = ""
) -> None:
    campaign, character = company.campaign, seat.character
    campaign.ruleset.lock()
    company.refresh_from_db(fields=["points_spent", "extra_points"])
    fellowship, heroes = fellowship_in(campaign), list(company.heroes())
    points = points_of(company, len(heroes))
    if not fellowship or not points or seat not in heroes:
        raise RuleError(f"Only the heroes of {company} can spend its points.")
    if not points[0]:
        raise RuleError("No Company points are left. They return when a game session starts.")
    with revisions.changing(character, author, "Spent a Company point") as operation:
        chosen(fellowship.uses(character.rules, operation.sheet), use, "Company point")
        did = fellowship.spend(character.rules, operation.sheet, use)
    company.points_spent += 1
    company.save(update_fields=["points_spent"])
    left = counted(points[0] - 1, "point")
    tell(campaign, author, f"{seat} spends a Company point and {did}; {left} left.", key=key)
    refresh_sheets(campaign)


@transaction.atomic
def refill_points(campaign: Campaign) -> None:
    campaign.ruleset.lock()
    if campaign.companies.filter(points_spent__gt=0).update(points_spent=0):
        tell(campaign, None, "Company points are refilled.")
        refresh_sheets(campaign)
