"""The Sorcery throw, in which the dice can overrule the total."""

from dataclasses import dataclass, replace

from rules.engine.checks import Modifier, Odds, Outcome, Result
from rules.engine.dice import Dice
from rules.engine.odds import dice_sum
from rules.games.classic import tasks
from rules.games.classic.throws import Task

SORCERY = "sorcery"
SNAKE_EYES = 2
BOXCARS = 12
CRITICAL_EFFECT = -4

CRITICAL = Outcome("critical-failure", "Critical failure", False)
FAILURE = Outcome("failure", "Failure", False)
SUCCESS = Outcome("success", "Success", True)


@dataclass(frozen=True)
class Stakes:
    """What a natural 2 gives, the best Effect that is still critical, and whether a natural 12
    always succeeds."""

    snake_eyes: Outcome
    critical_at: int | None
    boxcars: bool

    def outcome(self, natural: int, effect: int) -> Outcome:
        if natural == SNAKE_EYES:
            return self.snake_eyes
        if effect >= 0 or (self.boxcars and natural == BOXCARS):
            return SUCCESS
        critical = self.critical_at is not None and effect <= self.critical_at
        return CRITICAL if critical else FAILURE


CASTING = Stakes(CRITICAL, CRITICAL_EFFECT, boxcars=True)
FROM_A_CODEX = Stakes(CRITICAL, -1, boxcars=True)
STUDY = Stakes(CRITICAL, None, boxcars=True)
AVOIDING = Stakes(FAILURE, None, boxcars=True)
EXPERIMENT = Stakes(CRITICAL, CRITICAL_EFFECT, boxcars=False)


@dataclass(frozen=True)
class SorceryThrow:
    """A `broken` casting fails critically whatever the dice show."""

    task: Task
    stakes: Stakes
    broken: bool = False

    @property
    def throw(self) -> str:
        return self.task.throw

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.task.modifiers

    def _outcome(self, natural: int) -> Outcome:
        return CRITICAL if self.broken else self.stakes.outcome(natural, self.task.effect(natural))

    def odds(self) -> Odds:
        return Odds.of(dice_sum(2, 6), self._outcome)

    def roll(self, dice: Dice) -> Result:
        result = self.task.roll(dice)
        return replace(result, outcome=self._outcome(tasks.natural(result)))
