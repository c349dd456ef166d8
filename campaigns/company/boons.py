"""Patrons, songs, sanctuaries and holdings. `remove` and `restore` undo each other and `add`."""

from typing import Any

from django.db import transaction

from campaigns.company.models import NAME_LIMIT, NOTES_LIMIT, Boon, Company
from campaigns.company.telling import refresh_sheets, tell
from campaigns.models import Campaign, Seat
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.fellowship import Fellowship

MOST_OF_A_SORT = 100


def sorts_in(campaign: Campaign) -> list[Boon.Sort]:
    if campaign.game.feature(Fellowship):
        return list(Boon.Sort)
    return [Boon.Sort.PATRON, Boon.Sort.HOLDING]


@transaction.atomic
def add(
    company: Company,
    author: User | None,
    sort: str,
    name: str,
    notes: str = "",
    *,
    seat: Seat | None = None,
    worth: int = 0,
    key: str = "",
) -> Boon:
    company.campaign.ruleset.lock()
    _require_room(company, sort)
    boon = Boon(company=company, sort=sort)
    change(boon, name=name[:NAME_LIMIT], notes=notes[:NOTES_LIMIT], seat=seat, worth=worth)
    _tell(boon, author, "gains", key)
    return boon


@transaction.atomic
def change(boon: Boon, **fields: Any) -> None:
    boon.company.campaign.ruleset.lock()
    for name, value in fields.items():
        setattr(boon, name, value)
    if not boon.name and not (boon.sort == Boon.Sort.PATRON and boon.seat):
        raise RuleError(f"A {boon.sort} needs a name.")
    boon.save(update_fields=list(fields) if boon.pk else None)
    refresh_sheets(boon.company.campaign)


@transaction.atomic
def remove(boon: Boon, author: User | None) -> None:
    if not _is_removed(boon):
        boon.remove()
        _tell(boon, author, "loses")


@transaction.atomic
def restore(boon: Boon, author: User | None) -> None:
    if _is_removed(boon):
        _require_room(boon.company, boon.sort)
        boon.restore()
        _tell(boon, author, "regains")


def _is_removed(boon: Boon) -> bool:
    boon.company.campaign.ruleset.lock()
    boon.refresh_from_db(fields=["removed"])
    return boon.removed is not None


def _require_room(company: Company, sort: str) -> None:
    if company.boons.filter(sort=sort, removed=None).count() >= MOST_OF_A_SORT:
        raise RuleError(f"A company can list at most {MOST_OF_A_SORT} of these.")


def _tell(boon: Boon, author: User | None, verb: str, key: str = "") -> None:
    text = f"{boon.company} {verb} a {boon.sort}: {boon}."
    tell(boon.company.campaign, author, text, about=[boon.seat], key=key)
