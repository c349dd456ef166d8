"""Wounds, healing, hazards and nerve, with the examples of OMNIROLE's chapters 5 and 8."""

import pytest

from rules.engine.checks import total_of
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.editing import SheetForm
from rules.engine.sheet import add_row
from rules.games.omnirole.combat import care, fray, gear, hazards, morale, nerve, vitals, wounds
from rules.games.omnirole.combat.kinds import Hazard
from rules.games.omnirole.combat.state import Injury, Packed
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.game import GAME
from tests.games.omnirole.fighting import Duel, armed
from tests.games.omnirole.making import begun, book, checking, person


def hurt(lf=0, ed=0, **scores):
    """LF 30 and ED 40, unless the scores say otherwise."""
    sheet = person(**scores)
    vitals.charge(book(), sheet, ed=ed, lf=lf)
    return sheet


def value(sheet, key):
    return total_of(checking(sheet, key)[2].modifiers)


@pytest.mark.parametrize(
    ("lf", "ed", "dm"),
    [
        (7, 10, 0),
        (0, 11, -10),
        (0, 21, -20),
        (0, 99, -30),
        (8, 0, -10),
        (16, 0, -30),
        (31, 40, -80),
    ],
)
def test_wounds_and_fatigue_add_up_on_every_check(lf, ed, dm):
    assert value(hurt(lf, ed), "attribute:intelligence") == 50 + dm


def test_wounds_cap_endurance():
    assert [vitals.endurance(book(), hurt(lf)) for lf in (7, 8, 16, 30)] == [40, 30, 20, 1]


def test_death_comes_at_minus_the_maximum_and_two_luck_avert_it():
    assert not vitals.is_dead(book(), hurt(59))
    sheet = hurt(60)
    assert vitals.is_dead(book(), sheet)
    vitals.cheat_death(book(), sheet)
    assert (sheet.scores["luck"], vitals.is_dead(book(), sheet)) == (1, False)


def test_a_deep_wound_below_zero_asks_for_a_bare_health_check():
    duel = Duel(person())
    fray.wound(duel.battle, duel.hero, 35, "a test")
    duel.answer()
    duel.answer(49)
    assert duel.hero.sheet.combat.dead
    assert list(duel.moves()) == ["cheat-death"]


def test_at_zero_each_turn_needs_a_check_to_stay_up():
    duel = Duel(hurt(30))
    wounds.stay_up(duel.battle, duel.hero, ScriptedDice([98]))
    assert duel.hero.sheet.combat.unconscious


@pytest.mark.parametrize(
    ("before", "faces", "lost", "level"), [(0, [88], 13, "severe"), (9, [88, 99], 9, "critical")]
)
def test_the_books_arm_hit(before, faces, lost, level):
    duel = Duel(person(l=13), rules=book(hit_locations=True))
    duel.hero.sheet.combat.injuries["weapon-arm"] = Injury(lost=before)
    fray.wound(duel.battle, duel.hero, 15, "a test", place="weapon-arm")
    duel.answer(*faces)
    body = duel.hero.sheet.combat
    assert (body.lf_lost, body.injuries["weapon-arm"].level) == (lost, level)
    vitals.heal(book(), duel.hero.sheet, lf=lost)
    assert not body.injuries


def test_a_deep_cut_bleeds_until_it_is_bound():
    duel = Duel(person({"first-aid": 10}), rules=book(bleeding=True))
    fray.wound(duel.battle, duel.hero, 6, "a test", sharp=True)
    duel.answer()
    assert duel.hero.sheet.combat.bleeding == 1
    duel.do("staunch", 50)
    assert not duel.hero.sheet.combat.bleeding


def test_pain_costs_ten_for_each_five_lf():
    duel = Duel(person(), rules=book(pain=True))
    fray.wound(duel.battle, duel.hero, 11, "a test")
    duel.answer(10)
    assert duel.hero.state.pain == -20


def test_load_follows_strength_and_a_rucksack_counts_a_fifth():
    levels = []
    for kilograms in (6, 12, 25, 37, 38):
        sheet = person()
        add_row(sheet.combat.kit, Packed(grams=5000 * kilograms, stowed="rucksack"))
        levels.append(gear.encumbrance(Figures(book(), sheet)).level)
    assert levels == [0, 1, 2, 3, 4]
    assert (value(sheet, "attribute:dexterity"), value(sheet, "attribute:intelligence")) == (0, 50)


def test_plate_hinders_the_untrained_three_times_over():
    wearers = (person({"heavy-armor-fighting": level} if level else {}) for level in (0, 1, 4))
    plated = (Figures(book(), armed(each, armor=["plate-mail"])) for each in wearers)
    assert [gear.hindrance(each) for each in plated] == [-30, -10, -5]


def test_sleep_beyond_four_hours_restores_a_tenth_each_half_hour():
    sheet = hurt(ed=30)
    care.sleep(book(), sheet, 5, 0)
    assert vitals.endurance(book(), sheet) == 18
    care.sleep(book(), sheet, 0, 0)
    assert vitals.endurance(book(), sheet) == 9


def test_a_day_of_rest_heals_1d3_and_first_aid_helps_once_for_each_third():
    sheet = hurt(12)
    care.convalesce(book(), sheet, 1, "resting", ScriptedDice([5, 3]))
    assert sheet.combat.lf_lost == 9
    care.FIRST_AID.give(book(tech_level=11), sheet, ScriptedDice([1, 2]))
    assert sheet.combat.lf_lost == 5
    assert care.FIRST_AID not in care.treatments(book(), sheet)


def test_a_fall_costs_a_die_less_one_for_each_metre_after_two():
    sheet = armed(person(), armor=["plate-mail"])
    list(hazards.fall(book(), sheet, 5, False, ScriptedDice([10, 6, 4, 3])))
    assert sheet.combat.lf_lost == 10 - 11 // 3


def test_cold_grows_harder_each_hour():
    sheet = person()
    list(hazards.endure(book(), sheet, book().get(Hazard, "cold"), 3, 0, ScriptedDice([55] * 3)))
    assert sheet.combat.lf_lost == 1


def test_ageing_begins_at_50_and_quickens():
    assert [hazards.ageing_checks(age)[0] for age in (48, 50, 51, 70, 90, 110)] == [
        0,
        1,
        0,
        1,
        2,
        4,
    ]
    sheet = person()
    list(hazards.grow_older(book(), sheet, 49, 2, ScriptedDice([49, 50, 50, 50])))
    assert (sheet.age, sheet.scores["strength"], sheet.scores["health"]) == (51, 9, 10)


def test_every_hazard_can_be_faced_from_the_sheet():
    for option in begun("hazard", person()).prompt.options:
        run, dice = begun("hazard", person()), RandomDice(3)
        run.answer("hazard", {"choice": option.value}, dice)
        run.answer("how", {}, dice)
        assert run.prompt is None
        assert run.tale.story


def test_a_reaction_counts_looks_and_charm():
    assert value(person(appearance=15, charisma=7), "combat:reaction") == 10 - 5
    names = [nerve.reaction(book(), total).partition(".")[0] for total in (0, 9, 24, 74, 90, 101)]
    assert names == ["Disaster", "Very bad", "Bad", "Neutral", "Good", "Exceptionally good"]


def test_panic_adds_the_margin_of_failure():
    duel = Duel(person())
    duel.do("panic", 5, 80, 4)
    assert duel.hero.conditions["fleeing"].rounds == 4
    sheet = person()
    subject, situation, check = checking(sheet, "combat:panic")
    result = check.roll(ScriptedDice([11, 40]))
    GAME.checks.settle(book(), sheet, subject, situation, result, ScriptedDice([85, 6, 1, 1]))
    assert sheet.scores["intelligence"] == 9


def test_a_side_checks_morale_when_one_of_it_dies():
    duel = Duel(person())
    duel.battle.fighters["3"] = fray.Fighter("3", "Thug", hurt(60), duel.hero.state, side="foes")
    morale.watch(duel.battle)
    morale.watch(duel.battle)
    assert len(duel.battle.pending) == 1
    duel.answer(49)
    assert fray.plight(book(), duel.foe) == morale.ROUTED


def test_a_dodge_gains_distance_from_a_blast():
    duel = Duel(person(), metres=50)
    duel.do("blast", 95, 1, 2, 3, 4, dice=8)
    assert duel.waiting == ["10 LF and ED"]


def test_a_weapon_added_in_the_editor_can_be_rolled():
    data, editor = person().dump(), GAME.editors(book(), person())["arms"]
    typed = {"combat.weapons.new0.weapon": "dagger", "combat.weapons.new0.quality": "very-good"}
    SheetForm(editor, data, typed).write(data)
    assert value(GAME.sheet.load(data), "attack:1:dagger") == 30 + 5
