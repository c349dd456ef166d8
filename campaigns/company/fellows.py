"""Founding a company, coming and going, and each hero's focus."""

from typing import Any

from django.db import transaction

from campaigns.company.models import Boon, Company, Fellow
from campaigns.company.telling import refresh_sheets, tell
from campaigns.models import Campaign, Seat
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.fellowship import Fellowship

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
