"""The least and the most that an expression can come to."""

from rules.engine.notation.limits import MAX_EXPLOSIONS, MAX_NUMBER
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
    Reroll,
)


def bounds(node: Node) -> tuple[int, int]:
    """Refuses arithmetic that could outgrow `MAX_NUMBER` or that must divide by zero."""
    match node:
        case int():
            return node, node
        case Pool():
            return pool_bounds(node)
        case Operation():
            return _operation_bounds(node)
        case D66():
            return 11, 66
        case Negation():
            low, high = bounds(node.inner)
            return -high, -low
        case Brackets() | Labelled():
            return bounds(node.inner)


def pool_bounds(pool: Pool) -> tuple[int, int]:
    low, high = 1, pool.sides
    if pool.reroll:
        low += pool.reroll == Reroll(low, once=False)
        high -= pool.reroll == Reroll(high, once=False)
    fewest = most = pool.number
    if pool.explodes:
        most *= MAX_EXPLOSIONS + 1
    if pool.selection:
        fewest, most = pool.selection.kept(fewest), pool.selection.kept(most)
    return fewest * low, most * high


def check_size(size: int, position: int) -> None:
    if size > MAX_NUMBER:
        raise NotationError("The result can grow too big", position, f"the limit is {MAX_NUMBER:,}")


def _operation_bounds(node: Operation) -> tuple[int, int]:
    lefts = bounds(node.left)
    low, high = bounds(node.right)
    rights = [low, high]
    if node.symbol == "÷":
        # The divisors nearest to zero give the largest results.
        rights = [right for right in (low, high, -1, 1) if right and low <= right <= high]
        if not rights:
            raise NotationError("This divides by zero", node.position)
    apply = ARITHMETIC[node.symbol]
    corners = [apply(left, right) for left in lefts for right in rights]
    low, high = min(corners), max(corners)
    check_size(max(-low, high), node.position)
    return low, high
