"""Where a feature shows itself on pages that it does not own. Each registers in its `ready()`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.dispatch import Signal
from django.urls import reverse

from campaigns.models import Member
from rules.engine.fields import Answer


@dataclass(frozen=True)
class Tab:
    """A page in the campaign's navigation. Its route takes the campaign's id, and a view marks it
    as current by passing the route's name to `frame`. `shows` must make no query."""

    route: str
    label: str
    order: int
    in_menu: bool = False
    shows: Callable[[Member], bool] = lambda _: True

    def url(self, member: Member) -> str:
        return reverse(self.route, args=[member.campaign_id])


TABS = [
    Tab("table", "Table", 0),
    Tab("heroes", "Heroes", 20),
    Tab("campaign-rules", "Rules", 80),
    Tab("log", "The whole log", 110, in_menu=True),
    Tab("people", "People and invites", 180, in_menu=True),
    Tab("settings", "Settings", 190, in_menu=True, shows=lambda member: member.is_referee),
]

Slot = Literal[
    "above-log",
    "above-composer",
    "company",
    "welcome",
    "sheet",
    "card",
    "check",
    "settings",
    "every-page",
]


@dataclass(frozen=True)
class Panel:
    """A template drawn in a slot. `context` gets the member, and the slot's character or card.

    It returns None when there is nothing to draw.
    """

    slot: Slot
    template: str
    context: Callable[[Member, Any], Mapping[str, Any] | None]
    order: int = 50


PANELS: list[Panel] = []


@dataclass(frozen=True)
class Errand:
    """Something that waits for a member: a called check, their turn, a season to spend.

    One that is `pressing` gets a button on every page, as well as its line under the bell.
    """

    text: str
    url: str
    pressing: bool = field(default=False, kw_only=True)


ERRANDS: list[Callable[[Member], Iterable[Errand]]] = []
"""A feature marks the topic `errands` stale when its errands change."""

CHECK_DEFAULTS: list[Callable[[Member], Answer]] = []
"""Situation fields that start at another value at this table, such as a scene's difficulty."""


@dataclass(frozen=True)
class Found:
    name: str
    url: str
    hint: str = ""
    sort: str = ""


@dataclass(frozen=True)
class Finder:
    """A part of the search box's results. `find` yields what holds every word and the member may
    see, best first. Only the first few are taken."""

    title: str
    find: Callable[[Member, Sequence[str]], Iterable[Found]]
    order: int


FINDERS: list[Finder] = []

entry_logged = Signal()
"""Sent with `entry`, a card or an update, inside the transaction that writes it."""

game_session_started = Signal()
"""Sent with `campaign`, inside the transaction that starts it."""


def errands_of(member: Member) -> list[Errand]:
    return [errand for source in ERRANDS for errand in source(member)]


def check_defaults(member: Member) -> Answer:
    return {name: value for source in CHECK_DEFAULTS for name, value in source(member).items()}
