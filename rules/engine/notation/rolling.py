"""Rolls an expression from left to right, noting each die and the working."""

from rules.engine.dice import Dice, Die, kept_die
from rules.engine.errors import RuleError
from rules.engine.notation.limits import MAX_EXPLOSIONS, MAX_REROLLS
from rules.engine.notation.syntax import (
    ARITHMETIC,
    D66,
    Brackets,
    Labelled,
    Negation,
    Node,
    NotationError,
    Operation,
    Pool,
    Selection,
)


def evaluate(node: Node, dice: Dice, rolled: list[Die], *, alone: bool = False) -> tuple[int, str]:
    """The total and its working. Dice are added to `rolled`; a pool `alone` needs no brackets."""
    match node:
        case int():
            return node, str(node)
        case Pool():
            pool = _roll_pool(node, dice)
            rolled += pool
            faces = [die.face for die in pool if die.kept]
            working = " + ".join(map(str, faces))
            return sum(faces), working if alone or len(faces) == 1 else f"({working})"
        case Operation():
            left, left_working = evaluate(node.left, dice, rolled)
            right, right_working = evaluate(node.right, dice, rolled)
            if right == 0 and node.symbol == "÷":
                raise NotationError("The dice made this divide by zero", node.position)
            total = ARITHMETIC[node.symbol](left, right)
            return total, f"{left_working} {node.symbol} {right_working}"
        case D66():
            tens, units = dice.roll(6), dice.roll(6)
            rolled += Die(6, tens), Die(6, units)
            return 10 * tens + units, f"{tens}{units}"
        case Negation():
            total, working = evaluate(node.inner, dice, rolled)
            return -total, f"−{working}"
        case Brackets():
            total, working = evaluate(node.inner, dice, rolled, alone=True)
            return total, f"({working})"
        case Labelled():
            total, working = evaluate(node.inner, dice, rolled)
            return total, f"{working} [{node.label}]"


def _roll_pool(pool: Pool, dice: Dice) -> list[Die]:
    rolled: list[Die] = []
    for _ in range(pool.number):
        face = _roll_die(pool, dice, rolled)
        explosions = 0
        while pool.explodes and face == pool.sides and explosions < MAX_EXPLOSIONS:
            face = _roll_die(pool, dice, rolled)
            explosions += 1
    if pool.selection:
        _select(pool.selection, rolled)
    return rolled


def _roll_die(pool: Pool, dice: Dice, rolled: list[Die]) -> int:
    face = dice.roll(pool.sides)
    rerolls = 0
    while pool.reroll and face == pool.reroll.face and not (rerolls and pool.reroll.once):
        if rerolls == MAX_REROLLS:
            raise RuleError(f"A die still showed {face} after the limit of {MAX_REROLLS} rerolls.")
        rolled.append(Die(pool.sides, face, kept=False))
        face = dice.roll(pool.sides)
        rerolls += 1
    rolled.append(kept_die(pool.sides, face))
    return face


def _select(selection: Selection, rolled: list[Die]) -> None:
    """Among equal faces, the earlier die is the one kept."""
    standing = [index for index, die in enumerate(rolled) if die.kept]
    standing.sort(key=lambda index: rolled[index].face, reverse=selection.keeps_highest)
    for index in standing[selection.kept(len(standing)) :]:
        rolled[index] = Die(rolled[index].sides, rolled[index].face, kept=False)
