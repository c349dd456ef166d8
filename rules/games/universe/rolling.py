"""Percentile dice at or under a chance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.engine.checks import Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice, Die
from rules.engine.fields import signed
from rules.engine.sheet import Fact
from rules.engine.time import HOUR, MINUTE, span

SIDES = 100
ROUND = 15
MOST_TIME_SAVED = 90

SUCCESS = Outcome("success", "Success", True)
FAILURE = Outcome("failure", "Failure", False)


def tens(points: int) -> int:
    """One for every ten points or part of ten. A margin of 0 still earns one."""
    return max(-(-points // 10), 1)


def shortened(seconds: float, margin: int) -> float:
    return seconds * (100 - min(max(margin, 0), MOST_TIME_SAVED)) / 100


def about(seconds: float) -> str:
    """A span without the seconds that nobody counts in a job of hours."""
    return span(round(seconds / MINUTE) * MINUTE if seconds >= HOUR else round(seconds))


@dataclass(frozen=True)
class Percentile:
    """The chance is the sum of the `modifiers`, and a result's total is the roll itself.

    `seconds` is the usual time, which success shortens unless `timing` says otherwise, given the
    margin. `reading` tells what a roll and its margin mean. A roll that is over the chance by no
    more than `grace` still succeeds, with its margin below 0.
    """

    modifiers: tuple[Modifier, ...]
    seconds: float | None = None
    reading: Callable[[int, int], Sequence[Fact]] = lambda _roll, _margin: ()
    timing: Callable[[float, int], float] = shortened
    grace: int = 0

    @property
    def chance(self) -> int:
        return total_of(self.modifiers)

    @property
    def throw(self) -> str:
        return f"d100, at or under {self.chance}".replace("-", "−")

    def odds(self) -> Odds:
        success = Fraction(min(max(self.chance + self.grace, 0), SIDES), SIDES)
        return Odds({end: p for end, p in ((FAILURE, 1 - success), (SUCCESS, success)) if p})

    def roll(self, dice: Dice) -> Result:
        roll = dice.roll(SIDES)
        margin = self.chance - roll
        facts = [Fact("Margin", signed(margin)), *self.reading(roll, margin)]
        seconds = self.timing(self.seconds, margin) if self.seconds else None
        if seconds:
            facts.append(Fact("Time", about(seconds)))
        outcome = SUCCESS if margin >= -self.grace else FAILURE
        thrown = (Die(SIDES, roll),)
        return Result(thrown, self.modifiers, roll, outcome, margin, tuple(facts), seconds)
