"""A check, from the sheet to the card.

The sheet gives a `Subject`; the table adds a situation; the two make a `Check`, which yields both
the odds and the roll. The log keeps the subject, the situation and the faces, so a check can be
amended later without the sheet and without new dice.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import ClassVar, Generic, Protocol

from rules.engine.dice import Dice, Die
from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values
from rules.engine.odds import Distribution
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Fact, SheetT


@dataclass(frozen=True, slots=True)
class Modifier:
    origin: str
    value: int


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def nonzero(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """Those that are worth a line on a card."""
    return [modifier for modifier in modifiers if modifier.value]


@dataclass(frozen=True, slots=True)
class Outcome:
    slug: str
    name: str
    success: bool


@dataclass(frozen=True)
class Subject:
    """All that a sheet brings to one check. `facts` is for the game's own use.

    A `secret` check is meant for the referee's eyes alone.
    """

    key: str
    title: str
    modifiers: tuple[Modifier, ...] = ()
    facts: dict[str, int | str] = field(default_factory=dict)
    secret: bool = False

    def plus(self, *modifiers: Modifier) -> "Subject":
        return replace(self, modifiers=self.modifiers + modifiers)


@dataclass(frozen=True)
class Result:
    """A rolled check. `margin` is the game's measure of how well it went: σ, or the Effect.

    `told` is what a player learns of a roll that they may not see. It need not be true.
    """

    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    outcome: Outcome
    margin: int
    facts: tuple[Fact, ...] = ()
    seconds: float | None = None
    told: str = ""


@dataclass(frozen=True)
class Odds:
    """The exact chance of every outcome that can happen, from worst to best."""

    chances: dict[Outcome, Fraction]

    @classmethod
    def of(cls, totals: Distribution, outcome_of: Callable[[int], Outcome]) -> "Odds":
        chances: dict[Outcome, Fraction] = {}
        for total, chance in totals.items():
            outcome = outcome_of(total)
            chances[outcome] = chances.get(outcome, 0) + chance
        return cls(chances)

    @property
    def success(self) -> Fraction:
        return sum((p for outcome, p in self.chances.items() if outcome.success), Fraction(0))


def require_difficulty(offered: Sequence[Entry], slug: str | None) -> None:
    """For a bare check, whose difficulty is typed rather than chosen."""
    slugs = [entry.slug for entry in offered]
    if slug and slug not in slugs:
        raise RuleError(f"The difficulty must be one of {', '.join(slugs)}.")


class Check(Protocol):
    @property
    def throw(self) -> str:
        """What will be rolled, in a few words: "4d7 with advantage", "2D6 against 8+"."""

    @property
    def modifiers(self) -> tuple[Modifier, ...]: ...

    def odds(self) -> Odds: ...

    def roll(self, dice: Dice) -> Result: ...


class Checks(ABC, Generic[OptionsT, SheetT]):
    """How one game makes checks."""

    amendable: ClassVar[frozenset[str]]
    """The situation fields that can change after the roll, because the dice stay the same."""

    @abstractmethod
    def subjects(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Option]:
        """Everything that this sheet can roll. The values are subject keys."""

    @abstractmethod
    def subject(self, rules: Rulebook[OptionsT], sheet: SheetT, key: str) -> Subject:
        """Raises `RuleError` for a key that is unknown or that this sheet cannot attempt."""

    @abstractmethod
    def situation(self, rules: Rulebook[OptionsT], subject: Subject) -> Sequence[Field]:
        """What the table may add. Every default is playable, so a check is two taps.

        Shared code knows two names: the choice `difficulty` and the number `modifier`.
        """

    @abstractmethod
    def check(self, rules: Rulebook[OptionsT], subject: Subject, situation: Values) -> Check: ...

    @abstractmethod
    def bare(
        self, rules: Rulebook[OptionsT], modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        """A check with no sheet behind it."""

    def settle(
        self,
        rules: Rulebook[OptionsT],
        sheet: SheetT,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        """Change the sheet as the result demands, and say what followed, a sentence each."""
        return []
