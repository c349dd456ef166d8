from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.games.coda import vitals
from rules.games.coda.game import GAME
from rules.games.coda.rolling import CodaCheck
from rules.games.coda.sheet import attribute_modifier
from tests.games.coda.making import bonus, book, check_of, key_of, person, rules_with


def bare(modifier=0, target=10):
    return GAME.checks.bare(book(), modifier, None, target)


def offers(sheet, name, rules=None):
    rules = rules or book()
    fields = GAME.checks.situation(rules, GAME.checks.subject(rules, sheet, key_of(name)))
    return {field.label: field.name for field in fields if field.name.startswith("offer-")}


def test_attribute_modifiers_follow_the_table():
    table = [-6, -3, -2, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
    assert [attribute_modifier(score) for score in range(19)] == table


@pytest.mark.parametrize(
    ("margins", "degree"),
    [
        ((-30, -11), "disastrous-failure"),
        ((-10, -6), "complete-failure"),
        ((-5, -1), "failure"),
        ((0,), "marginal-success"),
        ((1, 5), "complete-success"),
        ((6, 10), "superior-success"),
        ((11, 30), "extraordinary-success"),
    ],
)
def test_the_margin_names_the_degree(margins, degree):
    for margin in margins:
        outcome = bare(margin, 7).roll(ScriptedDice([3, 4])).outcome
        assert (outcome.slug, outcome.success) == (degree, margin >= 0)


@pytest.mark.parametrize(("faces", "total"), [([6, 5], 11), ([6, 6, 2], 14), ([6, 6, 6, 6, 1], 25)])
def test_only_double_sixes_explode(faces, total):
    dice = ScriptedDice(faces)
    assert bare().roll(dice).total == total
    dice.finish()


@pytest.mark.parametrize("best_two", [False, True])
def test_the_odds_match_every_way_the_dice_can_fall(best_two):
    check = CodaCheck(book(), 13, best_two=best_two)
    # Two exploding dice reach the best degree, so whatever follows them changes nothing.
    falls = list(product(range(1, 7), repeat=4 + best_two))
    counts = Counter(check.roll(ScriptedDice([*faces, 1])).outcome for faces in falls)
    assert check.odds().chances == {o: Fraction(n, len(falls)) for o, n in counts.items()}


def test_long_odds_are_exact():
    assert bare(0, 10).odds().success == Fraction(1, 6)
    assert bare(0, 20).odds().success == Fraction(1, 36) * Fraction(1, 6) * Fraction(5, 6)
    assert GAME.checks.bare(book(), 0, "routine", None).odds().success == Fraction(5, 6)
    with pytest.raises(RuleError, match="virtually-impossible"):
        GAME.checks.bare(book(), 0, "absurd", None)


def test_a_skill_adds_its_attribute_ranks_and_specialty():
    thief = person({"Stealth (Hide)": 4}, scores={"agility": 10})
    assert [bonus(thief, n) for n in ("Stealth", "Stealth (Hide)", "Stealth (Shadow)")] == [6, 8, 6]
    assert bonus(thief, "Acrobatics") == 0
    with pytest.raises(RuleError, match="Forgery cannot be attempted without training"):
        bonus(thief, "Forgery")
    assert bonus(person(traits=["diplomat-educated"]), "Knowledge: Law") == -2


def test_each_skill_of_a_group_has_its_own_ranks_in_any_alphabet():
    scholar = person({"Language: 日本語": 3, "Language: Русский": 1})
    assert [bonus(scholar, n) for n in ("Language: 日本語", "Language: Русский")] == [3, 1]


def test_affinity_is_offered_and_may_grow_with_ranks():
    scout = person({"Stealth": 1, "Survival": 10})
    assert list(offers(scout, "Stealth")) == ["Survival affinity +1"]
    assert (
        bonus(scout, "Stealth", rules_with(scaled_affinity=True), **{"offer-affinity-survival": 1})
        == 4
    )


def test_plain_effects_apply_themselves_and_conditional_ones_are_offered():
    sheet = person({"Science: Physical": 1}, ["actor-jugglery", "alert", "alchemist-fundamentals"])
    assert bonus(sheet, "Ranged Combat: Thrown") == 0
    assert bonus(sheet, "Ranged Combat: Bows") == -2
    alert = offers(sheet, "reaction:swiftness")["Alert +3, rolling initiative"]
    assert [bonus(sheet, "reaction:swiftness", **{alert: on}) for on in (0, 1)] == [0, 3]
    assert list(offers(sheet, "Science: Physical")) == ["Fundamentals +4, for Mathematics"]
    assert not offers(sheet, "reaction:stamina")


def test_a_trait_follows_the_skill_that_it_was_taken_for():
    sword = "Armed Combat: Blades (Longsword)"
    master = person({sword: 4}, [("weapon-mastery", sword)])
    assert [bonus(master, name) for name in (sword, "Armed Combat: Blades")] == [9, 4]


def test_three_dice_keep_the_best_two_and_explode_on_those():
    check = check_of(person(traits=["diplomat-insight"]), "reaction:wisdom")
    assert check.roll(ScriptedDice([2, 5, 4])).total == 9
    assert check.roll(ScriptedDice([6, 1, 6, 3])).total == 15


def test_size_and_circumstances_move_the_target_and_not_the_roll():
    assert [check_of(person(), "Acrobatics", size=size).target for size in (1, -1)] == [8, 12]
    assert check_of(person(), "Influence", **{"shift-stance": "hostile"}).target == 20
    assert bonus(person(), "attribute:agility", retries=2, extra_actions=1) == -9


def test_a_complete_success_takes_three_quarters_of_the_time():
    check = check_of(person(), "attribute:intellect", target=12, modifier=9, minutes=10)
    assert check.roll(ScriptedDice([3, 1])).seconds == 450


def test_recognition_weighs_distance_and_renown():
    far = {"shift-how-far-their-home-is": "country-or-sector", "renown": 11}
    assert check_of(person(), "recognition", **far).target == 15
    assert bonus(person(), "recognition", **far) == 2
    assert [vitals.renown_modifier(score) for score in (0, 5, 6, 30, 31)] == [0, 0, 1, 5, 6]


def test_figures_follow_the_attributes():
    sheet = person(scores={"strength": 10, "vitality": 8, "agility": 12, "perception": 3})
    assert [vitals.reaction(book(), sheet, r) for r in ("stamina", "swiftness", "wisdom")] == [
        2,
        3,
        0,
    ]
    assert (vitals.health(book(), sheet), vitals.defense(book(), sheet)) == (10, 13)
    assert vitals.defense(rules_with(era="high-tech"), sheet) == 10
    assert vitals.health(book(), person(scores={"strength": 1, "vitality": 2})) == 1


def test_a_wound_level_is_lost_only_when_it_is_exceeded():
    penalties = [vitals.wound_penalty(book(), person(wounds=n)) for n in (7, 8, 15, 22, 29, 42)]
    assert penalties == [0, -1, -3, -5, -7, -9]
    assert [vitals.is_dead(book(), person(wounds=n)) for n in (42, 43)] == [False, True]
    sizes = ("microscopic", "tiny", "mammoth")
    assert [vitals.most_wounds(book(), person(size=size)) for size in sizes] == [1, 21, 56]


def test_near_death_is_kinder_to_the_hardy_and_harder_on_the_weak():
    sheets = [person(traits=[trait], wounds=40) for trait in ("hardy", "weak")]
    assert [bonus(sheet, "attribute:agility") for sheet in sheets] == [-7, -11]


def test_wounds_and_weariness_add_up_but_wounds_spare_social_tests():
    assert [bonus(person(weariness=n), "attribute:agility") for n in (1, 2, 3)] == [-1, -2, -4]
    worn = person(wounds=15, weariness=2)
    assert [bonus(worn, name) for name in ("attribute:agility", "attribute:bearing")] == [-5, -2]
    tough = person(traits=["ranger-unbreakable"], wounds=8)
    assert bonus(tough, "attribute:agility") == 0
