from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.engine import odds
from rules.engine.errors import RuleError


def enumerated(count, sides, total):
    ways = Counter(total(sorted(faces)) for faces in product(range(1, sides + 1), repeat=count))
    return [(value, Fraction(ways[value], sides**count)) for value in sorted(ways)]


def from_icepool(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize("sides", [1, 2, 3, 7])
@pytest.mark.parametrize("count", range(5))
def test_sums_and_keeps_match_every_roll_counted_out_in_ascending_order(count, sides):
    assert list(odds.dice_sum(count, sides).items()) == enumerated(count, sides, sum)
    for keep in range(count + 1):
        highest = enumerated(count, sides, lambda faces, keep=keep: sum(faces[count - keep :]))
        lowest = enumerated(count, sides, lambda faces, keep=keep: sum(faces[:keep]))
        assert list(odds.keep_highest(count, sides, keep).items()) == highest
        assert list(odds.keep_lowest(count, sides, keep).items()) == lowest


def test_large_pools_match_icepool():
    assert odds.dice_sum(30, 6) == from_icepool(30 @ icepool.d6)
    assert odds.keep_highest(10, 10, 3) == from_icepool(icepool.d10.highest(10, 3))
    assert odds.keep_lowest(12, 8, 7) == from_icepool(icepool.d8.lowest(12, 7))


def test_best_and_worst_of_two_compare_whole_rolls():
    roll = 4 @ icepool.d(7)
    assert odds.best_of_two(odds.dice_sum(4, 7)) == from_icepool(roll.highest(2))
    assert odds.worst_of_two(odds.dice_sum(4, 7)) == from_icepool(roll.lowest(2))


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (2, 2), (3, 4), (2, 10)])
@pytest.mark.parametrize("ceiling", [0, 1, 3, 6, 7, 12, 25])
def test_exploding_dice_are_exact_below_the_ceiling(count, sides, ceiling):
    # A chain as deep as the ceiling has passed it, so icepool's cut-off changes nothing.
    roll = count @ icepool.d(sides).explode(depth=ceiling)
    expected = from_icepool(roll.map(lambda total: min(total, ceiling)))
    assert list(odds.exploding_sum(count, sides, ceiling).items()) == list(expected.items())


@pytest.mark.parametrize(("target", "ways"), [(2, 36), (8, 15), (12, 1), (13, 0)])
def test_at_least_includes_the_target(target, ways):
    assert odds.at_least(odds.dice_sum(2, 6), target) == Fraction(ways, 36)


def test_a_caller_cannot_spoil_cached_odds():
    with pytest.raises(TypeError):
        odds.dice_sum(2, 6)[7] = Fraction(1)


@pytest.mark.parametrize(
    ("calculate", "arguments"),
    [
        (odds.dice_sum, (2, 0)),
        (odds.dice_sum, (-1, 6)),
        (odds.keep_highest, (2, 6, 3)),
        (odds.exploding_sum, (1, 1, 10)),
    ],
)
def test_impossible_dice_are_refused(calculate, arguments):
    with pytest.raises(RuleError):
        calculate(*arguments)
