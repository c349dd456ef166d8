"""A roll that has been read, and what came of rolling it."""

from dataclasses import dataclass, field

from rules.engine.dice import Dice, Die
from rules.engine.notation import odds
from rules.engine.notation.bounds import bounds
from rules.engine.notation.rolling import evaluate
from rules.engine.notation.syntax import Node
from rules.engine.odds import Distribution


@dataclass(frozen=True, slots=True)
class Rolled:
    """`dice` are in the order rolled. `effect` is the total less the target, if there is one."""

    total: int
    dice: tuple[Die, ...]
    reading: str
    working: str
    label: str
    target: int | None
    success: bool | None
    effect: int | None


@dataclass(frozen=True, slots=True)
class Expression:
    """`reading` shows a player how the text was understood; `label` is its trailing comment."""

    root: Node = field(compare=False, repr=False)
    reading: str
    label: str
    target: int | None

    def roll(self, dice: Dice) -> Rolled:
        rolled: list[Die] = []
        total, working = evaluate(self.root, dice, rolled, alone=True)
        effect = None if self.target is None else total - self.target
        success = None if effect is None else effect >= 0
        return Rolled(
            total, tuple(rolled), self.reading, working, self.label, self.target, success, effect
        )

    def distribution(self) -> Distribution:
        """The exact chance of each total, whatever the target."""
        return odds.distribution(self.root)

    def bounds(self) -> tuple[int, int]:
        """The lowest and highest totals; only a divisor that spans zero can make them too wide."""
        return bounds(self.root)
