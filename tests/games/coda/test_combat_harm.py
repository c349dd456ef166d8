import pytest

from rules.engine.dice import ScriptedDice
from rules.games.coda.combat import hazards
from tests.games.coda.making import begin, person, say


def roll(run, *faces):
    dice = ScriptedDice(faces)
    say(run, dice=dice)
    dice.finish()
    return run


def hazard(name, sheet=None, faces=(), **typed):
    return say(say(begin("hazard", sheet or person()), name), dice=ScriptedDice(faces), **typed)


@pytest.mark.parametrize(
    ("yards", "damage"), [(2, (1, -3)), (5, (1, 0)), (10, (2, 5)), (11, (3, 6)), (31, (7, 16))]
)
def test_falls_follow_the_table(yards, damage):
    assert hazards.fall_damage(yards) == damage


def test_a_good_landing_halves_a_fall():
    run = roll(hazard("A fall", person({"Acrobatics": 2}), yards=10), 4, 4, 3, 4)
    assert run.tale.sheet.wounds == (7 + 5) / 2


def test_suffocation_follows_the_table():
    rows = [(5, 1, 0), (7, 1, 3), (10, 2, 6), (15, 3, 12), (20, 4, 18), (25, 5, 24), (30, 6, 30)]
    assert [hazards.breathless(number) for number in range(1, 8)] == rows


def test_suffocation_hurts_only_after_blacking_out():
    run = roll(roll(hazard("Drowning or smoke", rounds=2), 3, 3), 3, 3, 2)
    assert run.tale.sheet.wounds == 5


def test_fire_burns_on_until_it_is_put_out():
    run = hazard("Fire", faces=[1], fire="torch")
    roll(roll(roll(run, 1, 1), 1, 1, 2, 2), 3, 3)
    assert (run.tale.sheet.wounds, run.prompt) == (4 + 8, None)


def test_a_toxin_saps_an_attribute_which_returns_a_point_a_day():
    sheet = roll(hazard("A toxin", toxin="gamma-radiation"), 5, 6, 4).tale.sheet
    assert sheet.scores["strength"] == 3
    assert say(begin("heal", sheet), days=3).tale.sheet.scores["strength"] == 6
    assert say(begin("heal", sheet), days=3).tale.sheet.scores["strength"] == 7


def test_three_failed_weariness_tests_leave_a_character_weary():
    run = hazard("Exertion or a sleepless night", effort="demanding", minutes=60)
    roll(roll(roll(run, 1, 1), 1, 1), 1, 1)
    assert (run.tale.story[-1].text, run.prompt) == ("Tam ends it Weary.", None)


@pytest.mark.parametrize(("minutes", "left"), [(119, 3), (120, 2), (180, 1), (210, 0)])
def test_rest_lifts_weariness_a_level_at_a_time(minutes, left):
    assert say(begin("rest", person(weariness=3)), minutes=minutes).tale.sheet.weariness == left


def test_first_aid_clears_the_present_wound_level():
    run = say(say(begin("first-aid", person(wounds=17)), "other"), total=15)
    assert run.tale.sheet.wounds == 14


def test_a_week_heals_by_the_day_and_by_a_test_that_ignores_wounds():
    run = say(begin("heal", person(wounds=28, scores={"vitality": 10})), days=7)
    assert roll(run, 4, 4, 3).tale.sheet.wounds == 28 - 7 * 2 - (3 + 2)


def test_arms_taken_up_join_the_gear():
    run = say(begin("take-up-arms", person()), **{"pick:Longsword": 1})
    assert [each.name for each in run.tale.sheet.gear.values()] == ["Longsword"]


def test_improvised_arms_suit_the_skills():
    run = begin("take-up-arms", person({"Armed Combat: Blades (Longsword)": 3}))
    run.finish(ScriptedDice([]))
    assert [each.name for each in run.tale.sheet.gear.values()] == ["Longsword", "Leather Armor"]
