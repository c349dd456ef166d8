"""Career throws. Unlike a task they have no degrees, and a natural 2 or 12 can decide them."""

from dataclasses import dataclass
from functools import cache

from rules.engine.checks import Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice, kept_die
from rules.engine.notation import parse

TWO_DICE = parse("2d6").distribution()


@dataclass(frozen=True, eq=False)
class Stakes:
    """`two` and `twelve` are the outcomes of those natural rolls, whatever the total."""

    failure: Outcome
    success: Outcome
    two: Outcome | None = None
    twelve: Outcome | None = None

    def outcome(self, natural: int, needed: int) -> Outcome:
        fixed = self.two if natural == 2 else self.twelve if natural == 12 else None
        return fixed or (self.success if natural >= needed else self.failure)


DIED = Outcome("died", "Died", False)
MISHAP = Outcome("mishap", "Mishap", False)
SURVIVED = Outcome("survived", "Survived", True)
KEPT = Outcome("kept", "Must stay", True)
PASSED_OVER = Outcome("passed-over", "Passed over", False)

QUALIFICATION = Stakes(Outcome("refused", "Refused", False), Outcome("accepted", "Accepted", True))
LIFE_OR_DEATH = Stakes(DIED, SURVIVED, two=DIED)
LIFE_OR_MISHAP = Stakes(MISHAP, SURVIVED, two=MISHAP)
COMMISSION = Stakes(PASSED_OVER, Outcome("commissioned", "Commissioned", True))
ADVANCEMENT = Stakes(PASSED_OVER, Outcome("promoted", "Promoted", True))
REENLISTMENT = Stakes(
    Outcome("dismissed", "Must leave", False), Outcome("welcome", "May stay", True), twelve=KEPT
)
RETIREMENT = Stakes(Outcome("retired", "Retires", False), KEPT)


@dataclass(frozen=True)
class CareerThrow:
    stakes: Stakes
    target: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def throw(self) -> str:
        return f"2D6 against {self.target}+"

    @property
    def needed(self) -> int:
        """What the dice alone must show."""
        return self.target - total_of(self.modifiers)

    @property
    def chance(self) -> str:
        return _chance(self.stakes, self.needed)

    def odds(self) -> Odds:
        return _odds(self.stakes, self.needed)

    def roll(self, dice: Dice) -> Result:
        first, second, dm = dice.roll(6), dice.roll(6), total_of(self.modifiers)
        rolled, total = (kept_die(6, first), kept_die(6, second)), first + second + dm
        outcome = self.stakes.outcome(first + second, self.target - dm)
        return Result(rolled, self.modifiers, total, outcome, total - self.target)


def _odds(stakes: Stakes, needed: int) -> Odds:
    return Odds.of(TWO_DICE, lambda natural: stakes.outcome(natural, needed))


@cache
def _chance(stakes: Stakes, needed: int) -> str:
    return f"{float(_odds(stakes, needed).success):.0%}"


@cache
def chance_to_survive(needed: int) -> str:
    return _chance(LIFE_OR_DEATH, needed)


@cache
def chance_of(needed: int) -> str:
    """The chance that 2D6 show this much or more."""
    return _chance(QUALIFICATION, needed)
