from collections import defaultdict
from fractions import Fraction

import icepool
import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.notation import parse
from tests.engine.test_odds import from_icepool


def every_roll(expression, sides):
    """Roll each possible run of faces, lengthening a run whenever the roller asks for more."""
    chances = defaultdict(Fraction)
    runs = [[]]
    while runs:
        run = runs.pop()
        try:
            total = expression.roll(ScriptedDice(run)).total
        except RuleError:
            runs += [[*run, face] for face in range(1, sides + 1)]
        else:
            chances[total] += Fraction(1, sides ** len(run))
    return sorted(chances.items())


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("3", 6),
        ("2D+1", 6),
        ("D66-d6", 6),
        ("4d4dl1", 4),
        ("4d4dh1x10", 4),
        ("-(2d4-5)*d4/d4", 4),
        ("3d4ro1kl2", 4),
        ("3d3ro3kh1", 3),
        ("d6!", 6),
        ("2d2!", 2),
        ("2d3!kh2", 3),
        ("2d2!kl1", 2),
        ("2d2!dl1", 2),
        ("2d3!dh1", 3),
    ],
)
def test_odds_match_every_roll_that_the_roller_can_make(text, sides):
    expression = parse(text)
    expected = every_roll(expression, sides)
    assert list(expression.distribution().items()) == expected
    assert expression.bounds() == (expected[0][0], expected[-1][0])


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("100d6", 100 @ icepool.d6),
        ("d%-3d8", icepool.d100 - 3 @ icepool.d8),
        ("10d10kh3", icepool.d10.highest(10, 3)),
        ("3d6!", 3 @ icepool.d6.explode(depth=20)),
        ("4d6rr1dl1", icepool.Die([2, 3, 4, 5, 6]).highest(4, 3)),
        ("2d6rr6", 2 @ icepool.d(5)),
        ("d4ro1!", icepool.d4.reroll([1], depth=1).explode(depth=20)),
        ("2d4rr1!", 2 @ icepool.Die([2, 3, 4]).explode(depth=20)),
    ],
)
def test_odds_match_icepool(text, die):
    assert parse(text).distribution() == from_icepool(die)
    assert parse(text).bounds() == (die.min_outcome(), die.max_outcome())


@pytest.mark.parametrize(
    "text", ["1000d1000000", "d1000000", "1000d6kh500", "d9999*d9999", "100d6!", "500d2!kh3"]
)
def test_odds_that_take_too_much_work_are_refused(text):
    with pytest.raises(RuleError, match="limit of 5,000,000 steps"):
        parse(text).distribution()


def test_a_roll_that_can_divide_by_zero_has_no_odds():
    with pytest.raises(RuleError, match="divide by zero"):
        parse("6/(d3-1)").distribution()
