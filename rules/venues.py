"""Where a ruleset is played, as far as the pages below `campaigns` need to know."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from marchen.accounts.models import User
from rules.engine.fields import Answer
from rules.models import Ruleset

venue_wanted = Signal()
"""Sent with `ruleset` and `user`. A receiver that knows the place returns a `Venue`."""

locality_wanted = Signal()
"""Sent with `ruleset`. A receiver that knows where the company is returns a `Locality`."""

homeworlds_wanted = Signal()
"""Sent with `ruleset`. A receiver returns the worlds that a new character may come from."""


@dataclass(frozen=True)
class Locality:
    """`market` answers the questions of the game's shop."""

    name: str
    market: Answer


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


def _ask(signal: Signal, ruleset: Ruleset, **more: Any) -> Any:
    if ruleset.is_default:
        return None
    answers: list[tuple[Any, Any]] = signal.send(Ruleset, ruleset=ruleset, **more)
    return next((answer for _receiver, answer in answers if answer), None)


def venue_of(ruleset: Ruleset, user: User) -> Venue | None:
    venue: Venue | None = _ask(venue_wanted, ruleset, user=user)
    return venue


def locality_of(ruleset: Ruleset) -> Locality | None:
    locality: Locality | None = _ask(locality_wanted, ruleset)
    return locality


def homeworlds_of(ruleset: Ruleset) -> list[dict[str, Any]]:
    """Each is the JSON of one of the game's worlds."""
    return _ask(homeworlds_wanted, ruleset) or []
