"""The rolls in the log that one member may see, whatever kind of card holds them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns.log.cards import Card, fold
from campaigns.models import LogEntry
from rules.engine.checks import Result
from rules.engine.dice import Die

MOST_CARDS = 5000
HIGHEST_TOTAL = 100
WITHOUT_ROLLS = ("talk", "news", "tale", "handout", "session")

_HANDFUL = re.compile(r"(?<![a-z0-9])([0-9]{0,3})d([0-9]{1,3})(?![0-9])", re.IGNORECASE)


@dataclass(frozen=True)
class Tried:
    """What the records of a sheet's check and of a move in a fight have in common."""

    title: str
    throw: str
    chance: Fraction
    result: Result
    from_table: bool = False


_TRIED = TypeAdapter(Tried)


@dataclass(frozen=True)
class Throw:
    """One roll of the server's dice, made by the author of `entry`. A free roll has no `check`."""

    card: Card
    entry: LogEntry
    reading: str
    dice: tuple[Die, ...]
    check: Tried | None = None

    @property
    def person(self) -> str:
        return self.entry.author.name if self.entry.author else "Nobody in particular"

    @property
    def opening(self) -> tuple[Die, ...]:
        """The first handful as it fell, or nothing if that has no curve worth drawing.

        Advantage, dropping and explosions all come later, so its sum follows the plain curve.
        """
        named = _HANDFUL.search(self.reading)
        if not named:
            return ()
        count, sides = int(named[1] or 1), int(named[2])
        dice = self.dice[:count]
        whole = [die.sides for die in dice] == [sides] * count
        return dice if whole and sides > 1 and count * sides <= HIGHEST_TOTAL else ()


def _check(card: Card, entry: LogEntry, data: Any) -> Iterator[Throw]:
    title = data["subject"]["title"] if "subject" in data else card.data["title"]
    check = _TRIED.validate_python({**data, "title": title})
    if check.result.dice and not check.from_table:
        yield Throw(card, entry, check.throw, check.result.dice, check)


def _throws_on(card: Card) -> Iterator[Throw]:
    entry, data = card.entry, card.data
    if data.get("rolled"):
        yield from _check(card, entry, data["rolled"])
    # A move that is overruled or rolled again is made on a new card, with the same dice.
    if data.get("thrown") and data.get("undone") not in ("Overruled", "Rolled again"):
        yield from _check(card, entry, data["thrown"])
    if (roll := data.get("roll")) and roll["dice"] and not data.get("from_table"):
        dice = tuple(Die(**die) for die in roll["dice"])
        yield Throw(card, entry, roll["reading"], dice)
    for part in (entry, *card.updates):
        for rolled in part.data.get("rolls", ()):
            yield from _check(card, part, rolled)


def throws_in(cards: QuerySet[LogEntry]) -> list[Throw]:
    """From the latest of these cards, oldest first."""
    latest = cards.exclude(kind__in=WITHOUT_ROLLS).order_by("-number")[:MOST_CARDS]
    return [throw for card in fold(list(latest)[::-1]) for throw in _throws_on(card)]
