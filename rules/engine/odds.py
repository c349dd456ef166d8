"""Exact odds. Ways are counted in whole numbers and become fractions only at the end."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb, lcm
from types import MappingProxyType

from rules.engine.errors import RuleError

Distribution = Mapping[int, Fraction]
"""The chance of each possible total, lowest total first."""


@lru_cache(maxsize=256)
def dice_sum(count: int, sides: int) -> Distribution:
    _check_pool(count, sides, count)
    return from_ways(enumerate(sum_ways([1] * sides, count), count), sides**count)


@lru_cache(maxsize=256)
def keep_highest(count: int, sides: int, keep: int) -> Distribution:
    _check_pool(count, sides, keep)
    return from_ways(enumerate(highest_ways([1] * sides, count, keep), keep), sides**count)


@lru_cache(maxsize=256)
def keep_lowest(count: int, sides: int, keep: int) -> Distribution:
    _check_pool(count, sides, keep)
    return from_ways(enumerate(lowest_ways([1] * sides, count, keep), keep), sides**count)


@lru_cache(maxsize=256)
def exploding_sum(count: int, sides: int, ceiling: int) -> Distribution:
    """Dice that explode without limit. Every total from `ceiling` up counts as `ceiling`."""
    _check_pool(count, sides, count)
    if sides == 1:
        raise RuleError("A one-sided die would explode for ever.")
    # However often they explode, the dice end on `count` faces below the top one.
    endings = sum_ways([1] * (sides - 1), count)
    most = max(0, (ceiling - count) // sides) if count else 0
    ways: defaultdict[int, int] = defaultdict(int)
    for explosions in range(most + 1):
        orders = comb(explosions + count - 1, explosions) if count else 1
        weight = orders * sides ** (most - explosions)
        for total, ending in enumerate(endings, count + explosions * sides):
            if total < ceiling:
                ways[total] += weight * ending
    out_of = sides ** (count + most)
    ways[ceiling] = out_of - sum(ways.values())
    return from_ways(sorted(ways.items()), out_of)


def best_of_two(distribution: Distribution) -> Distribution:
    """The higher of two independent rolls."""
    at_most = _running_ways(distribution)
    ways = (upper**2 - lower**2 for lower, upper in pairwise(at_most))
    return from_ways(zip(distribution, ways, strict=True), at_most[-1] ** 2)


def worst_of_two(distribution: Distribution) -> Distribution:
    """The lower of two independent rolls."""
    at_most = _running_ways(distribution)
    whole = at_most[-1]
    ways = ((whole - lower) ** 2 - (whole - upper) ** 2 for lower, upper in pairwise(at_most))
    return from_ways(zip(distribution, ways, strict=True), whole**2)


def at_least(distribution: Distribution, target: int) -> Fraction:
    return sum((chance for total, chance in distribution.items() if total >= target), Fraction())


def from_ways(ways: Iterable[tuple[int, int]], out_of: int) -> Distribution:
    """Chances from (total, ways) pairs in ascending order. Impossible totals are left out."""
    return MappingProxyType({total: Fraction(way, out_of) for total, way in ways if way})


def sum_ways(faces: Sequence[int], count: int) -> list[int]:
    """The ways for `count` dice to make each total, given the ways for one to show each face.

    Both lists start at the lowest value and go up in ones.
    """
    if count == 1:
        return list(faces)
    width = _width(faces, count)
    return _unpack(_pack(faces, width) ** count, width, (len(faces) - 1) * count + 1)


def highest_ways(faces: Sequence[int], count: int, keep: int) -> list[int]:
    """As `sum_ways`, but only the highest `keep` dice are added up.

    Rolls are grouped by their lowest kept face. Fewer than `keep` dice beat that face, and the
    total is `keep` times the face plus the amounts by which they beat it.
    """
    if keep == count:
        return sum_ways(faces, count)
    if keep == 0:
        return [sum(faces) ** count]
    if keep == 1:
        at_most = accumulate(faces, initial=0)
        return [upper - lower for lower, upper in pairwise(ways**count for ways in at_most)]
    width = _width(faces, count)
    bits = 8 * width
    higher = _pack(faces, width)
    packed = below = 0
    for index, level in enumerate(faces):
        higher >>= bits
        group = 0
        for above in reversed(range(keep)):
            rest = count - above
            # The rest show this face or less, but not so few of this face that a lower is kept.
            ways = (below + level) ** rest
            for equal in range(keep - above):
                ways -= comb(rest, equal) * level**equal * below ** (rest - equal)
            group = (group * higher << bits) + comb(count, above) * ways
        packed += group << (index * keep * bits)
        below += level
    return _unpack(packed, width, (len(faces) - 1) * keep + 1)


def lowest_ways(faces: Sequence[int], count: int, keep: int) -> list[int]:
    return highest_ways(faces[::-1], count, keep)[::-1]


def _check_pool(count: int, sides: int, keep: int) -> None:
    if sides < 1:
        raise RuleError("A die needs at least 1 side.")
    if not 0 <= keep <= count:
        raise RuleError(f"You cannot count {keep} out of {count} dice.")


def _running_ways(distribution: Distribution) -> list[int]:
    chances = distribution.values()
    out_of = lcm(*(chance.denominator for chance in chances))
    ways = (chance.numerator * (out_of // chance.denominator) for chance in chances)
    return list(accumulate(ways, initial=0))


# A list of ways is packed into one long integer, `width` bytes to an entry. Multiplying two such
# integers adds the rolls they stand for, at the speed of Python's own arithmetic.


def _width(faces: Sequence[int], count: int) -> int:
    out_of: int = sum(faces) ** max(count, 1)
    return out_of.bit_length() // 8 + 1


def _pack(ways: Sequence[int], width: int) -> int:
    return int.from_bytes(b"".join([way.to_bytes(width, "little") for way in ways]), "little")


def _unpack(packed: int, width: int, length: int) -> list[int]:
    data = packed.to_bytes(width * length, "little")
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
