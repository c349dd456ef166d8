"""The throws that ships and traders make."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine import notation
from rules.engine.checks import Modifier, Odds, Outcome, Result, nonzero, total_of
from rules.engine.dice import Dice, Die
from rules.engine.odds import dice_sum
from rules.games.classic import tasks
from rules.games.classic.combat.rolls import checks
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.throws import TARGET, Task


@dataclass(frozen=True)
class TableThrow:
    """2D6 whose total is read off a table, not against a target."""

    throw: str
    modifiers: tuple[Modifier, ...]
    read: Callable[[int], Outcome]

    def odds(self) -> Odds:
        return Odds.of(
            dice_sum(2, 6), lambda natural: self.read(natural + total_of(self.modifiers))
        )

    def roll(self, dice: Dice) -> Result:
        rolled = (Die(6, dice.roll(6)), Die(6, dice.roll(6)))
        total = sum(die.face for die in rolled) + total_of(self.modifiers)
        return Result(rolled, self.modifiers, total, self.read(total), total - TARGET)


def telling(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple(nonzero(modifiers))


def thrown(text: str, dice: Dice) -> int:
    return max(notation.roll(text, dice), 0)


def attempt(
    rules: Rules,
    sheet: ClassicSheet,
    skill: str | None,
    characteristics: Sequence[str],
    *extra: Modifier,
    difficulty: str = "average",
    time_frame: str | None = None,
    modifier: int = 0,
) -> Task:
    """A check with the best of the characteristics that it allows."""
    best = max(characteristics, key=sheet.dm)
    subject = checks().subject(
        rules, sheet, f"skill:{skill}" if skill else f"characteristic:{best}"
    )
    situation = {
        "characteristic": best,
        "difficulty": difficulty,
        "time_frame": time_frame or tasks.NONE,
        "modifier": modifier,
    }
    return tasks.check(rules, subject, situation, extra)
