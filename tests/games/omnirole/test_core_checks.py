from collections import Counter
from fractions import Fraction

import pytest

from rules.engine.checks import Modifier, total_of
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.games.omnirole.game import GAME
from rules.games.omnirole.rolling import D100Check
from rules.games.omnirole.sheet import Held, Language, Tie
from tests.games.omnirole.making import book, checking, person

SAM = {"strength": 12, "dexterity": 14, "intelligence": 15, "reaction": 13}


def at(value, **more):
    return D100Check((Modifier("Value", value),), **more)


def thrown(check, *faces):
    dice = ScriptedDice(faces)
    result = check.roll(dice)
    dice.finish()
    return result


def value(sheet, key, **typed):
    return total_of(checking(sheet, key, **typed)[2].modifiers)


@pytest.mark.parametrize(
    ("faces", "total", "outcome"),
    [
        ([33], 101, "success"),
        ([32], 100, "success"),
        ([31], 99, "failure"),
        ([11, 24], 44, "failure"),
        ([99, 36], 203, "success"),
        ([100, 99, 11], 278, "success"),
        ([22, 11, 22, 34], 1, "failure"),
        ([22, 68], 0, "disaster"),
        ([11, 99], -31, "disaster"),
    ],
)
def test_the_d100_is_open_at_both_ends(faces, total, outcome):
    result = thrown(at(68), *faces)
    assert (result.total, result.outcome.slug, result.margin) == (total, outcome, total - 100)


@pytest.mark.parametrize(
    ("faces", "bias", "total"),
    [([86], -1, 68), ([68], 1, 86), ([5], 1, 50), ([50], -1, 5), ([100, 86], -1, 186)],
)
def test_a_bias_orders_the_digits_of_the_first_roll(faces, bias, total):
    assert thrown(at(0, bias=bias), *faces).total == total


@pytest.mark.parametrize(("bias", "percent"), [(0, 51), (1, 76), (-1, 26)])
def test_the_chances_at_value_50(bias, percent):
    assert at(50, bias=bias).odds().success == Fraction(percent, 100)


def enumerated(check, faces=()):
    """Every way that the dice can fall, four deep."""
    try:
        return Counter({check.roll(ScriptedDice(faces)).outcome: Fraction(1, 100 ** len(faces))})
    except RuleError:
        chances = Counter()
        for face in range(1, 101) if len(faces) < 4 else ():
            chances.update(enumerated(check, (*faces, face)))
        return chances


@pytest.mark.parametrize(("worth", "bias"), [(-130, 0), (0, 1), (40, -1), (125, 0)])
def test_the_odds_agree_with_rolling_every_face(worth, bias):
    check = at(worth, bias=bias)
    counted, odds = enumerated(check), check.odds().chances
    assert sum(odds.values()) == 1
    unfinished = 1 - sum(counted.values())
    assert unfinished < Fraction(1, 10**6)
    assert all(0 <= odds[outcome] - counted[outcome] <= unfinished for outcome in odds)


def test_nothing_is_ever_certain():
    assert 0 < at(-1000).odds().success < at(1000).odds().success < 1


def test_the_books_skill_values():
    sam = person({"alchemy": 8, "mining": 5, "astronomy": 8}, **SAM)
    assert [value(sam, f"skill:{s}") for s in ("alchemy", "mining", "astronomy")] == [84, 66, 85]
    assert value(person({"astronomy": 8}, intelligence=40), "skill:astronomy") == 130
    assert value(person({"axe": 0}, strength=35, dexterity=5), "skill:axe") == 53
    assert value(person({"dodge": 5}, dexterity=9, reaction=9), "skill:dodge") == 52


@pytest.mark.parametrize(
    ("skill", "worth", "bias"),
    [("cross-country-racing", 42, 0), ("acrobatics", 41, -1), ("geology", 50, -1)],
)
def test_unlearnt_skills(skill, worth, bias):
    check = checking(person({"mining": 5}, **SAM), f"skill:{skill}")[2]
    assert (total_of(check.modifiers), check.bias) == (worth, bias)


def test_some_skills_cannot_be_improvised_and_improvisation_helps_with_the_rest():
    dabbler = person({"improvisation": 9})
    assert value(dabbler, "skill:law") == 45
    with pytest.raises(RuleError, match="cannot be improvised"):
        checking(dabbler, "skill:genetics")


def test_another_specialisation_counts_half():
    jones = person({"engineer:Combustion engines": 8})
    assert value(jones, "skill:engineer:combustion-engines") == 70
    assert value(jones, "skill:engineer:computers") == 50


def test_talent_and_inability_bias_the_die():
    sheet = person({"sword": 5, "bow": 5})
    add_row(sheet.advantages, Held(slug="natural-skill-talent", about="Sword"))
    add_row(sheet.advantages, Held(slug="natural-skill-talent", about="Axe"))
    add_row(sheet.handicaps, Held(slug="skill-inability", about="Bow"))
    assert [checking(sheet, f"skill:{s}")[2].bias for s in ("sword", "axe", "bow")] == [1, 0, -1]


def test_concentration():
    sheet = person({"firearms:Revolver": 10})
    row, key = sheet.skills["1"], "skill:firearms:revolver"
    row.focus = "Light revolvers"
    assert [value(sheet, key, focus=area) for area in ("inside", "outside")] == [90, 75]
    row.narrow = True
    assert [value(sheet, key, focus=a) for a in ("inside", "near", "outside")] == [100, 80, 70]


def test_attribute_checks_and_the_proportional_duel():
    grades = ("easy", "standard", "difficult")
    strong = person(strength=13)
    assert [value(strong, "attribute:strength", difficulty=d) for d in grades] == [130, 65, 26]
    giants = [person(strength=score) for score in (100, 120, 125, 130)]
    assert [value(g, "attribute:strength", weakest=100) for g in giants] == [0, 8, 10, 12]


def test_retries_haste_and_tech_levels():
    sheet = person({"electronics": 10})
    ways = [{"retries": 4}, {"pace": "hasty"}, {"tech_gap": 2}, {"tech_gap": -2}]
    assert [value(sheet, "skill:electronics", **way) - 80 for way in ways] == [-20, -20, -100, -20]


@pytest.mark.parametrize(("total", "minutes"), [(125, 48), (223, 3), (109, 60), (70, 60)])
def test_margin_saves_time(total, minutes):
    assert thrown(at(total - 50, seconds=3600), 50).seconds == minutes * 60


@pytest.mark.parametrize(
    ("pace", "faces", "more", "words"),
    [
        ("", [35], [16], "15%, and the d100 showed 16. None"),
        ("cautious", [16], [33], "17%, and the d100 showed 33. None"),
        ("cautious", [16], [17, 10], "d10 shows 10: 2 levels"),
        ("hasty", [50], [40, 3], "40%, and the d100 showed 40. The d12 shows 3: only superficial"),
        ("hasty", [11, 40], [8], "d12 shows 8: 2 levels"),
    ],
)
def test_accidents(pace, faces, more, words):
    sheet = person({"alchemy": 4})
    subject, situation, check = checking(sheet, "skill:alchemy", pace=pace, dangerous=1)
    result = thrown(check, *faces)
    [told] = GAME.checks.settle(book(), sheet, subject, situation, result, ScriptedDice(more))
    assert words in told


def test_luck_beforehand_keeps_the_best_roll_and_is_paid_for():
    sheet = person()
    subject, situation, check = checking(sheet, "attribute:health", luck=2)
    assert check.odds().success == 1 - Fraction(49, 100) ** 3
    result = thrown(check, 11, 5, 70, 40)
    assert [die.kept for die in result.dice] == [False, False, True, False]
    GAME.checks.settle(book(), sheet, subject, situation, result, ScriptedDice(()))
    with pytest.raises(RuleError, match="from 0 to 1"):
        checking(sheet, "attribute:health", luck=2)


def test_languages_ties_and_learnt_advantages_are_rolled():
    jack = person()
    add_row(jack.languages, Language(name="French"))
    add_row(jack.ties, Tie(name="Pip", loyalty=70))
    add_row(jack.advantages, Held(slug="sixth-sense", level=4))
    keys = ("language:1", "tie:1:loyalty", "advantage:sixth-sense")
    assert [value(jack, key) for key in keys] == [75, 70, 50]


@pytest.mark.parametrize(
    "key", ["skill:", "skill:marksmanship", "attribute:luck", "tie:1:name", "language:9", "x"]
)
def test_what_cannot_be_rolled_is_refused(key):
    with pytest.raises(RuleError):
        checking(person(), key)


def test_everything_on_offer_can_be_rolled():
    sheet = person({"marksmanship:Bow": 3, "genetics": 0, "riding:Horse": 2})
    for option in GAME.checks.subjects(book(), sheet):
        assert 0 <= checking(sheet, option.value)[2].odds().success <= 1
