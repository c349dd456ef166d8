import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.downtime import Downtime
from rules.games.classic.game import GAME
from rules.games.classic.sheet import CREDIT, ClassicSheet
from tests.games.classic.fights import play, scores

TIME = GAME.feature(Downtime)


def let_pass(book, sheet, years, dice):
    return TIME.elapse(book, sheet, TIME.almanac.lapse(0, years * TIME.almanac.year), "", dice)


@pytest.mark.parametrize(
    ("age", "years", "rolls"), [(18, 15, 0), (33, 1, 1), (34, 3, 0), (30, 12, 3)]
)
def test_a_human_rolls_at_34_and_every_four_years_after(book, age, years, rolls):
    sheet, dice = ClassicSheet(age=age), ScriptedDice([6, 6] * rolls)
    let_pass(book, sheet, years, dice)
    dice.finish()
    assert (sheet.age, scores(sheet)) == (age + years, (7, 7, 7))


def test_the_clock_rolls_at_minus_the_terms_lived(book):
    sheet = ClassicSheet(age=33)
    # 2 − 4 terms is the row for −2.
    let_pass(book, sheet, 1, ScriptedDice([1, 1, 1]))
    assert scores(sheet) == (6, 6, 6)


def test_a_century_on_the_clock_ends_in_debt_and_never_at_zero(book):
    sheet = ClassicSheet()
    let_pass(book, sheet, 100, RandomDice(1))
    assert (sheet.age, min(sheet.scores.values())) == (118, 1)
    assert sheet.debt >= 10_000 * CREDIT


def test_anagathics_help_and_a_missed_dose_forces_a_roll(book):
    sheet = ClassicSheet(age=33)
    sheet.service.anagathic_terms = 3
    play(book, sheet, "grow-older", {"years": 1}, faces=[1, 1])
    assert (scores(sheet), sheet.service.anagathic_terms) == ((7, 7, 7), 4)
    play(book, sheet, "grow-older", {"years": 0, "lapsed": 1}, faces=[1, 1])
    assert (scores(sheet), sheet.service.anagathic_terms) == ((6, 6, 6), 0)


def test_refusing_care_in_a_crisis_is_death(book):
    sheet = ClassicSheet(age=33)
    sheet.scores["strength"] = 1
    play(book, sheet, "grow-older", {"years": 9}, "die", faces=[1, 1, 3])
    assert (sheet.condition.dead, sheet.age) == (True, 34)
