from collections import Counter
from fractions import Fraction

import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.time import DAY, HOUR
from rules.engine.ways import Hand, Throw
from rules.games.universe import backlash, experience
from rules.games.universe.game import GAME
from rules.games.universe.gear import kit
from rules.games.universe.kinds import Skill, SubSkill
from rules.games.universe.linked import InTurn
from rules.games.universe.tasks.kinds import Task
from tests.games.universe.people import attempt, begin, book, chance, check_of, facts, person, say


def bare(target, modifier=0):
    return GAME.checks.bare(book(), modifier, None, target)


def test_the_book_has_67_skills_and_22_sub_skills():
    assert Counter(skill.category for skill in book().all(Skill)) == {
        "military": 21,
        "psionic": 6,
        "vehicle": 4,
        "scientific": 9,
        "technical": 9,
        "interpersonal": 11,
        "environmental": 7,
    }
    assert len(book().all(SubSkill)) == 22


@pytest.mark.parametrize(
    ("target", "roll", "outcome", "margin"),
    [
        (60, 60, "success", 0),
        (60, 80, "failure", -20),
        (0, 1, "failure", -1),
        (120, 100, "success", 20),
    ],
)
def test_a_roll_at_or_under_the_chance_succeeds_with_nothing_automatic(
    target, roll, outcome, margin
):
    result = bare(target).roll(ScriptedDice([roll]))
    assert (result.total, result.outcome.slug, result.margin) == (roll, outcome, margin)


def test_odds_are_the_chance_within_0_and_100():
    assert [bare(n, 5).odds().success for n in (-20, 40, 130)] == [0, Fraction(9, 20), 1]


@pytest.mark.parametrize(
    "wrong", [(0, "hard", 50), (0, None, None), (0, None, 501), (501, None, 5)]
)
def test_a_bare_check_needs_a_sane_chance(wrong):
    with pytest.raises(RuleError):
        GAME.checks.bare(book(), *wrong)


def test_the_chance_is_base_and_characteristic_and_level_squared():
    sheet = person({"geology": 3}, {"intelligence": 8})
    assert chance(sheet, "assay-for-traces") == 30 + 8 + 9
    assert chance(sheet, "assay-for-traces", equipment=2, earlier=20) == 30 + 8 + 25 - 20
    assert chance(sheet, "skill:geology", base=10) == 10 + 8 + 9


def test_the_unskilled_add_nothing_except_with_a_translator():
    assert chance(person({"geology": 0}), "assay-for-traces", equipment=2) == 30
    assert chance(person(), "talk-in-an-unknown-language", factor_0=7, equipment=3) == 7 + 9


def test_a_wound_lowers_the_characteristic_that_is_added():
    sheet = person({"demolitions": 2})
    sheet.harm.lost["dexterity"] = 3
    assert chance(sheet, "set-a-charge") == 45 + 2 + 4


def test_only_the_equipment_for_the_task_is_offered():
    sheet = person({"chemistry": 1})
    kit.give(book(), sheet, "chem-synthesizer-civ-8")
    assert "aid" in GAME.checks.subject(book(), sheet, "task:synthesize-a-simple-compound").facts
    assert "aid" not in GAME.checks.subject(book(), sheet, "task:analyze-for-main-chemicals").facts


@pytest.mark.parametrize(
    "key", ["assay-for-traces", "seize-a-mind", "defend-the-guilty", "task:no"]
)
def test_some_tasks_are_closed_to_the_untaught(key):
    with pytest.raises(RuleError):
        check_of(person(), key)


@pytest.mark.parametrize(
    ("skills", "key", "typed", "expected"),
    [
        ({"programming": 2}, "take-over-a-robot", {}, 30 + 5 + 1),
        ({"biology": 5}, "examine-a-creature", {"harder": 1}, 30 + 5 + 9),
        ({"physics": 4, "energy-tech": 2}, "tap-an-energy-source", {}, 20 + 5 + 4),
        ({"physics": 4}, "tap-an-energy-source", {}, 20),
        ({"artillery": 2}, "shell-a-target", {"factor_0": 12}, 50 + 5 + 4 - 12),
        ({"law": 3}, "bribe-an-official", {"factor_0": 15, "factor_1": 3}, 20 + 14 + 15 - 30),
        ({"law": 3}, "defend-the-innocent", {"factor_0": 4}, 35 + 14 + 40),
        ({"diplomacy": 3}, "speak-for-the-party", {}, 40 + 10 + 9),
        ({"diplomacy": 3}, "speak-for-the-party", {"responds": 0}, 40 + 10 + 3),
        ({}, "break-the-ice", {}, 40 + 5),
        ({"gambling": 4}, "play-at-a-casino", {}, 35 + 5 + 4),
        ({"gambling": 4}, "play-at-a-casino", {"cheating": 1}, 35 + 5 + 8),
        ({"survival": 2}, "forage-beside-water", {"local": 3}, 5 + 25),
        ({"survival": 2}, "forage-beside-water", {"local": -5}, 5),
        ({"mind-control": 4}, "seize-a-mind", {"factor_0": 3}, 10 + 2 + 16 - 9),
        ({"psionic-communication": 2}, "send-a-thought", {"factor_0": 4, "factor_1": 3}, 29),
        ({}, "spot-a-forgery", {}, 5),
    ],
)
def test_skills_with_formulas_of_their_own(skills, key, typed, expected):
    assert chance(person(skills), key, **typed) == expected


def test_an_ambush_depends_on_the_ground_and_on_both_sides():
    sheet = person({"ambush": 3, "battlefield": 2}, environs={"forest-hills": 4})
    assert chance(sheet, "move-unseen", factor_0=1, factor_1=2) == 15 * 3 + 5 + 9 + 2 + 4 - 1 - 4
    assert chance(sheet, "slip-out-of-sight", environ="barren-flat", darkness=1) == 10 + 5 + 9 + 2
    with pytest.raises(RuleError, match="too little cover"):
        check_of(sheet, "strike-unnoticed", environ="barren-flat")


def test_success_saves_time_and_a_near_miss_costs_it():
    sheet, task = person({"astronomy": 0}), "fix-position-after-a-minor-jump-error"
    assert attempt(sheet, task, 45).seconds == 6 * HOUR * 0.85
    slow = attempt(sheet, task, 65)
    assert (slow.outcome.slug, slow.seconds) == ("success", 12 * HOUR)
    assert not attempt(sheet, task, 71).outcome.success
    assert check_of(sheet, task).odds().success == Fraction(7, 10)
    assert attempt(sheet, task, 1, modifier=200).seconds == 6 * HOUR / 10


def test_margins_are_read_as_the_examples_read_them():
    late = attempt(person({"biology": 0}), "size-up-a-creature", 32)
    assert "3 rounds late" in facts(late)["Result"]
    taught = attempt(person({"teaching": 4}), "teach-for-a-week", 31, factor_0=4)
    assert (taught.margin, taught.seconds) == (24, 7 * DAY)
    assert facts(taught)["Result"].endswith(": 3.")
    assert "20 hexes" in facts(attempt(person(), "shell-a-target", 55, factor_0=0))["Result"]


@pytest.mark.parametrize(
    ("level", "roll", "words"),
    [
        (0, 46, "while being set"),
        (1, 80, "too strong"),
        (1, 81, "too weak"),
        (1, 82, "fails to fire"),
        (1, 83, "while being set"),
    ],
)
def test_a_bad_charge_depends_on_the_margin_and_the_parity(level, roll, words):
    assert words in facts(attempt(person({"demolitions": level}), "set-a-charge", roll))["Result"]


def test_a_secret_failure_can_be_told_as_a_success():
    task = "pass-as-someone-well-observed"
    good, bad = (attempt(person(), task, roll) for roll in (44, 66))
    assert (good.outcome.slug, bad.outcome.slug, good.told) == ("success", "failure", bad.told)
    assert attempt(person({"disguise": 1}), task, 66).told != good.told
    sound, false, none = (attempt(person(), "forecast-a-price", n, 75) for n in (33, 77, 78))
    assert "125%" in sound.told
    assert sound.told == false.told != none.told


def test_gambling_moves_the_purse_by_the_margin():
    sheet = person(money=100)
    attempt(sheet, "play-at-a-casino", 25, bet=20)
    assert sheet.money == 300
    attempt(sheet, "play-one-opponent", 55, 40, bet=10, watch=5)
    assert sheet.money == 400
    attempt(sheet, "play-at-a-casino", 98, 3, 4, cheating=1)
    assert sheet.money == 0
    assert check_of(sheet, "play-one-opponent", watch=0).odds().success == Fraction(5050, 10000)


def test_a_boost_of_two_levels_lasts_one_roll_that_earns_nothing():
    sheet = person({"psionic-boost": 5, "demolitions": 1}, {"mental-power": 0})
    assert attempt(sheet, "boost-a-skill", 36).margin == 14
    assert chance(sheet, "set-a-charge") == 45 + 5 + 9
    attempt(sheet, "set-a-charge", 11)
    assert (sheet.boosts, sheet.experience) == ({}, {})
    attempt(sheet, "boost-a-skill", 55)
    assert chance(sheet, "set-a-charge") == 45


def test_psychokinesis_moves_what_the_example_moves():
    def moved(**typed):
        sheet = person({"psychokinesis": 6}, {"mental-power": 4})
        return facts(attempt(sheet, "move-an-object", 25, factor_0=5, **typed))

    assert moved(weight=3)["Hexes moved"] == "6"
    assert {moved(weight=kg)["Result"] for kg in (14, 20)} == {"It lifts, but does not move."}
    hurled = moved(weight=3, rig=1, dodge=6)
    assert (hurled["Hexes moved"], hurled["Hit Strength"]) == ("66", "7")


def test_backlash_harms_the_psion_and_the_rig():
    sheet = person({"mind-control": 1}, {"mental-power": 5})
    kit.give(book(), sheet, "psionic-rig")
    assert attempt(sheet, "seize-a-mind", 99, factor_0=0).margin == -83
    assert (sheet.current("endurance"), sheet.current("mental-power")) == (0, 3)
    assert sheet.kit.items["1"].damage == "heavy"
    with pytest.raises(RuleError, match="unhinged"):
        check_of(sheet, "bargain")
    say(begin("award", sheet), "mind")
    assert chance(sheet, "bargain") == 20


@pytest.mark.parametrize(
    ("result", "endurance", "mind", "dead"),
    [
        (10, 5, 6, False),
        (31, 2, 6, False),
        (41, 0, 6, False),
        (56, 0, 5, False),
        (86, 0, 1, False),
        (101, 5, 6, True),
    ],
)
def test_the_backlash_table(result, endurance, mind, dead):
    sheet = person(scores={"mental-power": 6})
    backlash.suffer(book(), sheet, result, ScriptedDice([3]))
    assert (sheet.current("endurance"), sheet.current("mental-power")) == (endurance, mind)
    assert sheet.harm.dead == dead


def test_a_driver_rolls_the_sub_skill_and_the_skill_learns():
    sheet = person({"ground-vehicles": 2, "pilot": 4}, sub_skills={"truck": 3})
    assert chance(sheet, "drive:truck", hazard=25, performance=-5) == 25 + 5 + 9 - 5
    assert (chance(sheet, "drive:sled"), chance(sheet, "drive:shuttle")) == (50, 50 + 5 + 16)
    attempt(sheet, "drive:truck", 91)
    assert sheet.experience == {"ground-vehicles": 1}


def test_a_crash_starts_from_the_drivers_own_vehicle_and_says_who_is_hurt():
    sheet = person()
    kit.give(book(), sheet, "car")
    assert (chance(sheet, "drive:automobile"), chance(sheet, "drive:truck")) == (50 - 25, 50)
    scrape, wreck = (facts(attempt(sheet, "drive:automobile", roll)) for roll in (47, 48))
    assert ("light damage" in scrape["Damage"], "Those aboard" in scrape) == (True, False)
    assert ("heavy damage" in wreck["Damage"], "Those aboard" in wreck) == (True, True)


def test_an_unskilled_teacher_has_the_base_chance_alone():
    assert chance(person(), "teach-for-a-week") == 30
    assert chance(person({"teaching": 2}), "teach-for-a-week") == 30 + 5 + 5 + 4


def test_the_insane_shoot_and_repair_as_the_unskilled_do():
    sheet = person({"longarms": 3, "weapon-tech": 3}, {"mental-power": 5}, mind_lost=2)
    assert (chance(sheet, "fire:rifle"), chance(sheet, "repair:weapon-tech")) == (35, 50)


def test_backlash_kills_someone_who_has_no_strength_left():
    sheet = person()
    sheet.harm.lost["strength"] = 5
    backlash.suffer(book(), sheet, 41, ScriptedDice([]))
    assert sheet.harm.dead


def test_each_failure_comes_off_the_next_ones_chance():
    failed = Throw(bare(60).roll(ScriptedDice([80])))
    hands = [Hand("A", [failed]), Hand("B", [failed]), Hand("C")]
    assert [each.value for each in InTurn().carried(hands, 2)] == [-20, -20]
    assert InTurn().progress(hands, {}).awaited == [2]


def test_every_task_can_be_rolled_with_its_defaults():
    skills = {s.slug: 3 for s in book().all(Skill) if s.slug not in experience.GRID_SKILLS}
    for task in book().all(Task):
        check = check_of(person(skills), task.slug)
        assert sum(check.odds().chances.values()) == 1
        assert "#" not in str(check.roll(RandomDice(task.base)).facts)


def test_digits_0_to_2_show_on_51_rolls():
    lucky = {roll for roll in range(1, 101) if experience.shows(roll, (0, 1, 2))}
    assert lucky == {*range(1, 33), *(n for n in range(33, 101) if n % 10 <= 2)}
    assert len(lucky) == 51


@pytest.mark.parametrize(
    ("sheet", "key", "roll", "earned"),
    [
        (person({"trading": 1}), "bargain", 91, {"trading": 1}),
        (person({"trading": 1}), "bargain", 11, {"trading": 1}),
        (person({"trading": 1}), "bargain", 23, {}),
        (person({"trading": 5}), "bargain", 11, {}),
        (person({"geology": 0}), "assay-for-traces", 91, {}),
        (person({"geology": 0}), "assay-for-traces", 21, {"geology": 1}),
        (person({"life-sense": 1}, {"mental-power": 3}), "sense-intelligence", 10, {}),
        (
            person({"life-sense": 1}, {"mental-power": 4}),
            "sense-intelligence",
            10,
            {"life-sense": 1},
        ),
    ],
)
def test_who_learns_from_a_roll(sheet, key, roll, earned):
    attempt(sheet, key, roll)
    assert sheet.experience == earned


@pytest.mark.parametrize(
    ("skills", "cost"), [({}, 8), ({"law": 0}, 3), ({"law": 1}, 2), ({"law": 3}, 4)]
)
def test_what_a_level_costs(skills, cost):
    with pytest.raises(RuleError, match="not ready"):
        begin("improve", person(skills, experience={"law": cost - 1}), "law")
    sheet = person(skills, experience={"law": cost})
    begin("improve", sheet, "law")
    assert (sheet.level("law"), sheet.experience) == (skills.get("law", 0) + 1, {})


def test_vehicle_levels_bring_sub_skill_points():
    sheet, totals = person({"air-vehicles": 0}), []
    for _ in range(9):
        sheet.experience["air-vehicles"] = experience.cost(sheet, "air-vehicles")
        begin("improve", sheet, "air-vehicles").finish(RandomDice(1))
        totals.append(sum(sheet.sub_skills.values()))
    assert totals == [1, 3, 6, 10, 15, 21, 28, 36, 45]
    assert max(sheet.sub_skills.values()) <= 9


def test_awards_stop_at_their_limits():
    sheet = person(environs={"ice-flat": 5}, gravities={"heavy": 5}, pension=250)
    for _ in range(2):
        say(say(begin("award", sheet), "environ"), {"environ": "ice-flat"})
    say(say(begin("award", sheet), "gravity"), "heavy")
    say(say(begin("award", sheet), "points"), {"skill": "law", "points": 20})
    say(begin("award", sheet), "pension")
    assert (sheet.environs, sheet.gravities) == ({"ice-flat": 6}, {"heavy": 5})
    assert (sheet.experience, sheet.money) == ({"law": 8}, 250)
