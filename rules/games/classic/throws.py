"""The one throw of the game: 2D6 and modifiers against a target."""

from dataclasses import dataclass
from math import inf

from rules.engine.checks import Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice, Die
from rules.engine.errors import RuleError
from rules.engine.fields import Number, signed
from rules.engine.odds import dice_sum
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.classic.rules import Rules
from rules.games.classic.skills.kinds import Degree, TimeFrame

TARGET = 8
OTHER_DM = Number("modifier", "Other DM", -99, 99)


@dataclass(frozen=True)
class Task:
    """A natural roll of `fails_up_to` or less fails whatever the total. The time frame's die is
    rolled last and is not kept."""

    rules: Rules
    modifiers: tuple[Modifier, ...]
    target: int = TARGET
    time_frame: TimeFrame | None = None
    fails_up_to: int = 0

    @property
    def throw(self) -> str:
        timed = f", then 1D6 {self.time_frame.unit}s" if self.time_frame else ""
        return f"2D6 against {self.target}+{timed}"

    def effect(self, natural: int) -> int:
        effect = natural + total_of(self.modifiers) - self.target
        return min(effect, -1) if natural <= self.fails_up_to else effect

    def odds(self) -> Odds:
        return Odds.of(dice_sum(2, 6), lambda natural: degree(self.rules, self.effect(natural)))

    def roll(self, dice: Dice) -> Result:
        rolled = [Die(6, dice.roll(6)), Die(6, dice.roll(6))]
        natural = sum(die.face for die in rolled)
        effect = self.effect(natural)
        facts = [Fact("Effect", signed(effect))]
        seconds = None
        if self.time_frame:
            increments = dice.roll(6)
            rolled.append(Die(6, increments, kept=False))
            facts.append(Fact("Time", counted(increments, self.time_frame.unit)))
            seconds = increments * self.time_frame.seconds
        total = natural + total_of(self.modifiers)
        outcome = degree(self.rules, effect)
        return Result(tuple(rolled), self.modifiers, total, outcome, effect, tuple(facts), seconds)


def succeeded(result: Result | None) -> bool:
    return result is not None and result.outcome.success


def effect_of(result: Result | None) -> int:
    return result.margin if result else 0


def degree(rules: Rules, effect: int) -> Outcome:
    degrees = sorted(rules.all(Degree), key=_floor)
    if not degrees:
        raise RuleError("These rules hide every degree of success, so no check can be read.")
    reached = next((d for d in reversed(degrees) if _floor(d) <= effect), degrees[0])
    return Outcome(reached.slug, reached.name, reached.success)


def _floor(degree: Degree) -> float:
    return -inf if degree.least_effect is None else degree.least_effect
