"""The parts of an expression, and how each reads back to a player."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from rules.engine.errors import RuleError


class NotationError(RuleError):
    """Text that is not a roll. `position` is the index of the fault in the text as typed."""

    def __init__(self, problem: str, position: int, advice: str = "") -> None:
        where = f"{problem} at character {position + 1}"
        super().__init__(f"{where}; {advice}." if advice else f"{where}.")
        self.position = position


class Reroll(NamedTuple):
    face: int
    once: bool


class Selection(NamedTuple):
    """Keep or drop a number of the highest or lowest dice."""

    keep: bool
    highest: bool
    number: int

    @property
    def keeps_highest(self) -> bool:
        return self.keep == self.highest

    def kept(self, rolled: int) -> int:
        return self.number if self.keep else rolled - self.number


class Pool(NamedTuple):
    """Dice of one kind, such as `4d6kh3`."""

    number: int
    sides: int
    reroll: Reroll | None = None
    explodes: bool = False
    selection: Selection | None = None


class D66:
    """One d6 for the tens and another for the units."""


class Negation(NamedTuple):
    inner: "Node"


class Brackets(NamedTuple):
    inner: "Node"


class Labelled(NamedTuple):
    inner: "Node"
    label: str


class Operation(NamedTuple):
    left: "Node"
    symbol: str
    right: "Node"
    position: int


Node: TypeAlias = int | Pool | D66 | Negation | Brackets | Labelled | Operation

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


def describe(node: Node) -> str:
    match node:
        case int():
            return str(node)
        case Pool():
            return _describe_pool(node)
        case Operation():
            text = f"{describe(node.left)} {node.symbol} {describe(node.right)}"
            return f"{text} (rounded down)" if node.symbol == "÷" else text
        case D66():
            return "D66 (d6 tens, d6 units)"
        case Negation():
            return f"−{describe(node.inner)}"
        case Brackets():
            return f"({describe(node.inner)})"
        case Labelled():
            return f"{describe(node.inner)} [{node.label}]"


def _describe_pool(pool: Pool) -> str:
    notes = []
    if pool.reroll:
        notes.append(f"reroll {pool.reroll.face}s {'once' if pool.reroll.once else 'every time'}")
    if pool.explodes:
        notes.append(f"exploding on {pool.sides}")
    if pool.selection:
        keep, highest, number = pool.selection
        notes.append(f"{'keep' if keep else 'drop'} {'highest' if highest else 'lowest'} {number}")
    dice = f"{pool.number}d{pool.sides}"
    return f"{dice} ({', '.join(notes)})" if notes else dice
