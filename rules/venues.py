"""Where a ruleset is played, as far as the pages below `campaigns` need to know."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from marchen.accounts.models import User
from rules.models import Ruleset

venue_wanted = Signal()
"""Sent with `ruleset` and `user`. A receiver that knows the place returns a `Venue`."""


@dataclass(frozen=True)
class Venue:
    """`frame` and `on_sheet` are templates for the top of the page and of a sheet, and `member` is
    for them to use. `check_url` gives the address that a character's checks post to."""

    name: str
    url: str
    frame: str
    on_sheet: str
    member: Any
    check_url: Callable[[int], str]


def venue_of(ruleset: Ruleset, user: User) -> Venue | None:
    if ruleset.is_default:
        return None
    answers: list[tuple[Any, Any]] = venue_wanted.send(Ruleset, ruleset=ruleset, user=user)
    return next((venue for _receiver, venue in answers if venue), None)
