"""The pool of points that a company shares."""

from typing import Any

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from campaigns.company.models import Company, Fellow
from campaigns.company.telling import refresh_sheets, tell
from campaigns.log.audience import EVERYONE
from campaigns.models import Campaign, LogEntry, Seat
from characters import revisions
from characters.checks.attempts import Rolled
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.fellowship import SharedPoints
from rules.engine.fields import chosen
from rules.engine.time import counted
from rules.rulebooks import rulebook_of


def pool_in(campaign: Campaign) -> SharedPoints[Any, Any] | None:
    pool: SharedPoints[Any, Any] | None = campaign.game.feature(SharedPoints)
    return pool if pool and pool.in_use(rulebook_of(campaign.ruleset)) else None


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
    if (pool := pool_in(company.campaign)) is None:
        return None
    rating = pool.rating(heroes) + company.extra_points
    return max(rating - company.points_spent, 0), rating


@transaction.atomic
def spend_point(
    company: Company, seat: Seat, use: str, author: User | None, *, key: str = ""
) -> None:
    campaign, character = company.campaign, seat.character
    campaign.ruleset.lock()
    company.refresh_from_db(fields=["points_spent", "extra_points"])
    pool, heroes = pool_in(campaign), list(company.heroes())
    points = points_of(company, len(heroes))
    if not pool or not points or seat not in heroes:
        raise RuleError(f"Only the heroes of {company} can spend its points.")
    if not points[0]:
        raise RuleError("No Company points are left. They return when a game session starts.")
    with revisions.changing(character, author, "Spent a Company point") as operation:
        chosen(pool.uses(character.rules, operation.sheet), use, "Company point")
        did = pool.spend(character.rules, operation.sheet, use)
    company.points_spent += 1
    company.save(update_fields=["points_spent"])
    left = counted(points[0] - 1, "point")
    tell(campaign, author, f"{seat} spends a Company point and {did}; {left} left.", key=key)
    refresh_sheets(campaign)


def earn_point(entry: LogEntry) -> None:
    """Only a check that the whole table saw, so that the pool gives no hidden roll away."""
    if entry.kind != "check" or entry.readers != EVERYONE.readers or not entry.character:
        return
    pool = pool_in(entry.campaign)
    if not pool or not entry.character.owner_id:
        return
    if pool.earns_a_point(Rolled.load(entry.data["rolled"]).result):
        place = Fellow.objects.filter(seat__character=entry.character, removed=None)
        companies = Company.objects.filter(pk__in=place.values("company"))
        if companies.update(points_spent=F("points_spent") - 1):
            tell(entry.campaign, None, f"{entry.speaker} earns the company a point.")
            refresh_sheets(entry.campaign)


@transaction.atomic
def refill_points(campaign: Campaign) -> None:
    campaign.ruleset.lock()
    if (pool := pool_in(campaign)) is None:
        return
    for seat in campaign.heroes():
        with revisions.changing(seat.character, None, "A new game session") as operation:
            pool.renew(operation.sheet)
    if campaign.companies.exclude(points_spent=0).update(points_spent=0):
        tell(campaign, None, "Company points are refilled.")
        refresh_sheets(campaign)
