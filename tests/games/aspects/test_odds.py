"""The odds that are shown, against rolling the check on every way that its dice can fall."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from rules.engine.dice import ScriptedDice
from tests.games.aspects.table import book, check_of

DICE = {
    "4d7": (4, 7),
    "3d6": (3, 6),
    "2d6": (2, 6),
    "8d4": (8, 4),
    "d10": (1, 10),
    "d20": (1, 20),
    "d100": (1, 100),
}
ONE_SIZE_DOWN = {4: 3, 6: 5, 7: 6, 10: 8, 20: 16}


@cache
def falls(count, sides):
    """Every fall of the dice, counted under one example of each sum to keep two sets in reach."""
    examples, ways = {}, Counter()
    for faces in product(range(1, sides + 1), repeat=count):
        ways[examples.setdefault(sum(faces), faces)] += 1
    return tuple(ways.items())


def enumerated(check, count, sides, sets=1):
    outcomes = Counter()
    for first, first_ways in falls(count, sides):
        for second, second_ways in falls(count, sides) if sets == 2 else [((), 1)]:
            outcomes[check.roll(ScriptedDice(first + second)).outcome] += first_ways * second_ways
    return {outcome: Fraction(ways, sides ** (count * sets)) for outcome, ways in outcomes.items()}


@pytest.mark.parametrize("dice", DICE)
@pytest.mark.parametrize("on_sigma", [False, True])
@pytest.mark.parametrize("edge", ["", "advantage", "disadvantage"])
def test_odds_agree_with_enumeration(dice, on_sigma, edge):
    rules = book(dice=dice, modifiers_on_sigma=on_sigma)
    check = check_of(rules, helpful=2, difficulty="difficult", advantage=edge)
    assert check.odds().chances == enumerated(check, *DICE[dice], sets=2 if edge else 1)


@pytest.mark.parametrize("dice", [dice for dice in DICE if dice != "d100"])
def test_odds_agree_a_step_down_the_dice_chain(dice):
    count, sides = DICE[dice]
    check = check_of(book(dice=dice), dice_chain=-1, advantage="advantage")
    assert check.odds().chances == enumerated(check, count, ONE_SIZE_DOWN[sides], sets=2)


@pytest.mark.parametrize("dice", DICE)
@pytest.mark.parametrize("edge", ["", "advantage", "disadvantage"])
@pytest.mark.parametrize("difficulty", ["trivial", "very-difficult"])
def test_exploding_odds_agree_with_icepool(dice, edge, difficulty):
    count, sides = DICE[dice]
    rules = book(dice=dice)
    # After ten explosions one die is in the top band alone, so stopping there loses nothing.
    once = count @ icepool.d(sides).explode(depth=10 if count > 1 else 3)
    once = once.clip(max_outcome=150 if sides == 100 else 40)
    keep = {"advantage": icepool.highest, "disadvantage": icepool.lowest}.get(edge)
    totals = keep(once, once) if keep else once
    check = check_of(rules, exploding=1, advantage=edge, difficulty=difficulty)
    plain = check_of(rules, difficulty=difficulty)
    expected = Counter()
    for total, ways in totals.items():
        expected[plain.roll(Summing(total, count)).outcome] += Fraction(ways, totals.denominator())
    assert check.odds().chances == expected


class Summing:
    """Dice that come to a given sum, whatever their size."""

    def __init__(self, total, count):
        self.faces = [1] * (count - 1) + [total - count + 1]

    def roll(self, sides):
        return self.faces.pop()


def test_plus_eight_on_2d6_cannot_fail_a_difficult_check():
    assert check_of(book(dice="2d6"), "competency:1", difficulty="difficult").odds().success == 1
