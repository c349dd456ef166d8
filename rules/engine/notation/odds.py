"""The exact odds of an expression, within a fixed amount of work."""

from collections import defaultdict
from math import log2, log10
from typing import NamedTuple

from rules.engine.errors import RuleError
from rules.engine.notation.limits import MAX_EXPLOSIONS, MAX_ODDS_DIGITS, MAX_ODDS_STEPS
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
from rules.engine.odds import Distribution, from_ways, highest_ways, lowest_ways

Ways = dict[int, int]
"""The number of ways to make each possible total."""

_CHAIN = MAX_EXPLOSIONS + 1


def distribution(node: Node) -> Distribution:
    work = _Work()
    ways = _ways(node, work)
    out_of = sum(ways.values())
    work.fractions(len(ways), out_of.bit_length())
    return from_ways(sorted(ways.items()), out_of)


class _Work:
    """Charges for each calculation before it starts, so that a refusal comes quickly.

    The charges are estimates from the sizes of the numbers, in steps of about 0.1 µs. They never
    depend on the clock, so an expression that works on one machine works on all.
    """

    def __init__(self) -> None:
        self._steps = 0.0

    def spend(self, steps: float, bits: float = 0) -> None:
        self._steps += steps
        if self._steps > MAX_ODDS_STEPS or bits * log10(2) > MAX_ODDS_DIGITS:
            raise RuleError(
                f"The exact odds of this roll are past the limit of {MAX_ODDS_STEPS:,} steps or "
                f"{MAX_ODDS_DIGITS:,} digits; try fewer or smaller dice."
            )

    def fractions(self, number: int, bits: int) -> None:
        self.spend(number * (25 + bits / 8 + (bits / 200) ** 2), bits)

    def products(self, number: float, bits: float) -> None:
        self.spend(number * (4 + bits / 200 + (bits / 400) ** 2), bits)

    def pool(self, faces: list[int], count: int, keep: int) -> None:
        bits = count * log2(sum(faces)) + 8
        self.products(len(faces) * max(keep, 1), bits)
        if keep <= 1:
            self.products(len(faces), bits)
            return
        # Python multiplies integers of m and n words, m >= n, in about m × n^0.585 operations.
        die_words = len(faces) * bits / 30
        if keep == count:
            self.spend((die_words * count) ** 1.585 / 16)
        else:
            self.products(2 * len(faces) * keep * (keep + 3), max(bits, count))
            self.spend(len(faces) * keep**2 * die_words**1.585 / 40)


def _ways(node: Node, work: _Work) -> Ways:
    match node:
        case int():
            return {node: 1}
        case Pool():
            return _pool_ways(node, work)
        case Operation():
            return _operation_ways(node, work)
        case D66():
            return {10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)}
        case Negation():
            inner = _ways(node.inner, work)
            work.spend(2 * len(inner))
            return {-total: ways for total, ways in inner.items()}
        case Brackets() | Labelled():
            return _ways(node.inner, work)


def _operation_ways(node: Operation, work: _Work) -> Ways:
    lefts, rights = _ways(node.left, work), _ways(node.right, work)
    if node.symbol == "÷" and 0 in rights:
        raise NotationError("There are no odds, as this can divide by zero", node.position)
    bits = sum(lefts.values()).bit_length() + sum(rights.values()).bit_length()
    work.products(len(lefts) * len(rights), bits)
    apply = ARITHMETIC[node.symbol]
    ways: Ways = defaultdict(int)
    for left, left_ways in lefts.items():
        for right, right_ways in rights.items():
            ways[apply(left, right)] += left_ways * right_ways
    return ways


def _pool_ways(pool: Pool, work: _Work) -> Ways:
    work.spend(pool.sides)
    faces = _face_ways(pool)
    if pool.explodes and pool.selection:
        return _selected_explosions(pool.number, faces, pool.selection, work)
    if pool.explodes:
        work.products(pool.sides * _CHAIN, _CHAIN * log2(sum(faces)))
        faces = _chain_ways(faces)
    selection = pool.selection or Selection(keep=True, highest=True, number=pool.number)
    keep = selection.kept(pool.number)
    return _kept_ways(faces, pool.number, keep, selection.keeps_highest, work)


def _kept_ways(faces: list[int], count: int, keep: int, highest: bool, work: _Work) -> Ways:
    work.pool(faces, count, keep)
    totals = (highest_ways if highest else lowest_ways)(faces, count, keep)
    return {total: ways for total, ways in enumerate(totals, keep) if ways}


def _face_ways(pool: Pool) -> list[int]:
    """The ways for one die to settle on each face, after any reroll."""
    if not pool.reroll:
        return [1] * pool.sides
    face, once = pool.reroll
    faces = [pool.sides + 1 if once else 1] * pool.sides
    faces[face - 1] = 1 if once else 0
    return faces


def _explosion_ways(faces: list[int]) -> list[int]:
    """The ways to open with 0, 1, 2... top faces, scaled as if every chain ran its full length."""
    out_of = sum(faces)
    return [faces[-1] ** tops * out_of ** (MAX_EXPLOSIONS - tops) for tops in range(_CHAIN)]


def _chain_ways(faces: list[int]) -> list[int]:
    """The ways for one exploding die to make each total from 1 up."""
    endings = [*faces[:-1], 0]
    totals = [opening * ending for opening in _explosion_ways(faces) for ending in endings]
    totals[-1] = faces[-1] ** _CHAIN
    return totals


class _Exploded(NamedTuple):
    """Exploded dice as a number of top faces and a number of ordinary dice that show less."""

    tops: int
    ordinary: int


def _explosions(count: int, faces: list[int], work: _Work) -> dict[_Exploded, int]:
    chains = {_Exploded(tops, 1): ways for tops, ways in enumerate(_explosion_ways(faces))}
    chains[_Exploded(_CHAIN, 0)] = faces[-1] ** _CHAIN
    pools = {_Exploded(0, 0): 1}
    for _ in range(count):
        work.products(3 * len(pools) * len(chains), count * _CHAIN * log2(sum(faces)))
        grown: dict[_Exploded, int] = defaultdict(int)
        for pool, pool_ways in pools.items():
            for chain, ways in chains.items():
                both = _Exploded(pool.tops + chain.tops, pool.ordinary + chain.ordinary)
                grown[both] += pool_ways * ways
        pools = grown
    return pools


def _selected_explosions(count: int, faces: list[int], selection: Selection, work: _Work) -> Ways:
    """Keeping or dropping, where each explosion adds a die of its own to choose from."""
    highest = selection.keeps_highest
    totals: Ways = defaultdict(int)
    for (tops, ordinary), pool_ways in _explosions(count, faces, work).items():
        keep = selection.kept(tops + ordinary)
        kept_tops = min(keep, tops) if highest else max(0, keep - ordinary)
        rest = _kept_ways(faces[:-1], ordinary, keep - kept_tops, highest, work)
        work.products(len(rest) + 10, pool_ways.bit_length())
        for total, ways in rest.items():
            totals[total + kept_tops * len(faces)] += pool_ways * ways
    return totals
