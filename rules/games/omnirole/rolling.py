"""The d100 that is open at both ends."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal

from rules.engine.checks import Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice, Die
from rules.engine.fields import signed
from rules.engine.sheet import Fact
from rules.engine.time import span

SIDES = 100
TARGET = 100
LOW_ENDS, HIGH_ENDS = (11, 22), (99, 100)

DISASTER = Outcome("disaster", "Disaster", success=False)
FAILURE = Outcome("failure", "Failure", success=False)
SUCCESS = Outcome("success", "Success", success=True)

Reroll = Literal["better", "new"]


def read(face: int, bias: int) -> int:
    """A positive bias puts the higher digit first, and a negative one the lower."""
    if not bias or face == SIDES:
        return face
    tens, units = sorted(divmod(face, 10), reverse=bias > 0)
    return 10 * tens + units


@dataclass(frozen=True)
class Thrown:
    """The faces as they fell, and what they come to."""

    faces: tuple[int, ...]
    value: int

    def told(self, bias: int) -> str:
        first, *rest = read(self.faces[0], bias), *self.faces[1:]
        if first in LOW_ENDS:
            return f"{first}, so " + " ".join(f"−{face}" for face in rest)
        return " + ".join(map(str, (first, *rest)))


def throw(dice: Dice, bias: int = 0) -> Thrown:
    faces = [dice.roll(SIDES)]
    first = read(faces[0], bias)
    ends = LOW_ENDS if first in LOW_ENDS else HIGH_ENDS
    while (faces[-1] if faces[1:] else first) in ends:
        faces.append(dice.roll(SIDES))
    return Thrown(tuple(faces), -sum(faces[1:]) if first in LOW_ENDS else first + sum(faces[1:]))


@cache
def _chain_reaches(ends: tuple[int, int], least: int) -> Fraction:
    """The chance that follow-up rolls, which go on after `ends`, add up to `least` or more."""
    if least <= 1:
        return Fraction(1)
    stopping = sum(face not in ends for face in range(least, SIDES + 1))
    return (stopping + sum(_chain_reaches(ends, least - face) for face in ends)) / Fraction(SIDES)


@lru_cache(maxsize=4096)
def chance_of(least: int, bias: int = 0) -> Fraction:
    """The exact chance that a throw comes to `least` or more."""
    ways = Fraction(0)
    for first, count in Counter(read(face, bias) for face in range(1, SIDES + 1)).items():
        if first in LOW_ENDS:
            ways += count * (1 - _chain_reaches(LOW_ENDS, 1 - least))
        elif first in HIGH_ENDS:
            ways += count * _chain_reaches(HIGH_ENDS, least - first)
        elif first >= least:
            ways += count
    return ways / SIDES


def outcome_of(total: int, target: int = TARGET) -> Outcome:
    return DISASTER if total <= 0 else SUCCESS if total >= target else FAILURE


def time_taken(seconds: float, margin: int) -> float:
    """A tenth less for each full 10 of margin, down to a twentieth."""
    return seconds * max(100 - 10 * (max(margin, 0) // 10), 5) / 100


@dataclass(frozen=True)
class D100Check:
    """`luck` is the number of extra throws paid for beforehand, and `seconds` the base time.

    `rerolls` are bought after the dice have fallen, so the odds leave them out.
    """

    modifiers: tuple[Modifier, ...] = ()
    bias: int = 0
    target: int = TARGET
    luck: int = 0
    rerolls: Sequence[Reroll] = ()
    seconds: float | None = None

    @property
    def throw(self) -> str:
        die = "d100" + ("(+)" if self.bias > 0 else "(−)" if self.bias else "")
        return f"Best of {self.luck + 1} × " * bool(self.luck) + f"{die} against {self.target}"

    def _reaches(self, total: int) -> Fraction:
        once = chance_of(total - total_of(self.modifiers), self.bias)
        return 1 - (1 - once) ** (self.luck + 1)

    def odds(self) -> Odds:
        spared, success = self._reaches(1), self._reaches(max(self.target, 1))
        chances = {DISASTER: 1 - spared, FAILURE: spared - success, SUCCESS: success}
        return Odds({outcome: chance for outcome, chance in chances.items() if chance})

    def roll(self, dice: Dice) -> Result:
        throws = [throw(dice, self.bias) for _ in range(self.luck + 1)]
        kept = max(throws, key=lambda each: each.value)
        for reroll in self.rerolls:
            throws.append(throw(dice, self.bias))
            if reroll == "new" or throws[-1].value > kept.value:
                kept = throws[-1]
        shown = (Die(SIDES, face, each is kept) for each in throws for face in each.faces)
        total = kept.value + total_of(self.modifiers)
        margin = total - self.target
        facts = [Fact("Margin", signed(margin))]
        if kept.faces != (kept.value,):
            facts.insert(0, Fact("Dice count as", kept.told(self.bias)))
        outcome = outcome_of(total, self.target)
        result = Result(tuple(shown), self.modifiers, total, outcome, margin, tuple(facts))
        return self._timed(result) if self.seconds else result

    def _timed(self, result: Result) -> Result:
        seconds = time_taken(self.seconds or 0, result.margin)
        words = span(seconds) + " × 1d3" * (result.outcome == DISASTER)
        return replace(result, facts=(*result.facts, Fact("Time", words)), seconds=seconds)
