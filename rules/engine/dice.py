"""Where faces come from. Every rule takes a `Dice`, so nothing in the engine has its own luck."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeVar

from rules.engine.errors import RuleError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Die:
    """One die as it landed. A die that is not `kept` is shown but does not count."""

    sides: int
    face: int
    kept: bool = True


# A die is a value, and making a frozen one costs more than rolling it.
kept_die = lru_cache(maxsize=1024)(Die)


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A face from 1 to `sides`."""


class RandomDice:
    """The operating system's randomness, or a repeatable sequence when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = (random.SystemRandom() if seed is None else random.Random(seed)).random

    def roll(self, sides: int) -> int:
        # `random()` is the one method whose sequence Python keeps the same between versions.
        # Its 53 bits leave a bias far below anything that play could ever show.
        return int(self._random() * sides) + 1


class ScriptedDice:
    """Faces given in advance: by a test, or by a player who rolled on a real table."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    @classmethod
    def from_text(cls, text: str) -> "ScriptedDice":
        """Read faces typed as `3 4 4 6` or `3,4,4,6`."""
        words = text.replace(",", " ").split()
        if not words or not all(re.fullmatch(r"[0-9]{1,7}", word) for word in words):
            raise RuleError("Give the faces as whole numbers with spaces or commas, like 3 4 4 6.")
        return cls(int(word) for word in words)

    def roll(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise RuleError(f"This roll needs more dice than the {self._used} given.")
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise RuleError(f"Die {self._used} is a d{sides}, which cannot show {face}.")
        return face

    def finish(self) -> None:
        """Refuse faces that were never rolled, since they point to a typing mistake."""
        if self._used < len(self._faces):
            raise RuleError(f"This roll takes {self._used} of the {len(self._faces)} dice given.")


class ResumedDice:
    """The faces of a roll already made, and then new ones."""

    def __init__(self, faces: Iterable[int], source: Dice) -> None:
        self._faces = iter(faces)
        self._source = source

    def roll(self, sides: int) -> int:
        return next(self._faces, None) or self._source.roll(sides)


class RecordedDice:
    """Passes rolls through and remembers them."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self.rolled: list[Die] = []

    def roll(self, sides: int) -> int:
        face = self._source.roll(sides)
        self.rolled.append(kept_die(sides, face))
        return face


def pick(dice: Dice, choices: Sequence[T]) -> T:
    return choices[dice.roll(len(choices)) - 1]


def shuffled(dice: Dice, choices: Iterable[T]) -> list[T]:
    left = list(choices)
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(len(left))]
