"""What race, surgery, eyes and shields do in a fight (OMNIROLE, 3.4, 5.3.3, 5.9, 5.11 and 11.7)."""

import pytest

from rules.engine.conflict import turns
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.games.omnirole.combat import arms, defence, wounds
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.powers.state import Fitted
from rules.games.omnirole.sheet import Held
from tests.games.omnirole.fighting import CONFLICT, Duel, armed
from tests.games.omnirole.making import book, person
from tests.games.omnirole.test_powers import psion


def blessed(sheet, slug, **row):
    add_row(sheet.race.blessings, Fitted(slug=slug, **row))
    return sheet


def wired(sheet, slug, **row):
    add_row(sheet.powers.implants, Fitted(slug=slug, **row))
    return sheet


def defence_of(duel, reaction):
    """The hero's, against the foe's first attack."""
    blow = defence.Blow(arms.attacks(Figures(book(), duel.foe.sheet))[0])
    return defence.plan(duel.battle, duel.foe, duel.hero, blow, reaction).tries[0].value


@pytest.mark.parametrize(
    ("sheet", "words", "reach"),
    [
        (blessed(person(strength=14), "bite-attack"), "2d3 cutting", 1),
        (wired(person(strength=14), "cyberjaws"), "2d3 cutting", 1),
        (blessed(person(strength=14), "horn"), "2d8−1 impaling", 1),
        (blessed(person(strength=14), "tail", level=2), "3d3 crushing", 2),
        (blessed(person(), "poisonous-sting", form="reaching-3-m"), "1d4 impaling", 3),
    ],
)
def test_a_body_can_be_a_weapon(sheet, words, reach):
    strike = arms.attacks(Figures(book(), sheet))[-1]
    assert (strike.in_words(), strike.reach, strike.par) == (words, reach, None)
    assert f"attack:{strike.key}" in Duel(sheet).moves()


def test_a_horn_has_a_skill_of_its_own():
    trained = Duel(blessed(person({"boxing": 10}), "horn", skill=4))
    assert trained.value("attack:body:horn") == 30 + 20
    assert Duel(blessed(person(), "horn")).check("attack:body:horn").bias == -1


def test_an_implant_that_is_off_does_nothing():
    sheet = wired(wired(person(), "claws", off=True), "cyberjaws", off=True)
    assert {each.harm for each in arms.attacks(Figures(book(), sheet))} == {"crushing"}


def test_a_weapon_sensor_adds_five_and_a_roll_for_each_level():
    plain, linked = (armed(person(), "rifle-tl-9") for _ in range(2))
    duels = [Duel(each, metres=10) for each in (plain, wired(linked, "weapon-sensor-connection"))]
    key = "attack:1:rifle-tl-9"
    assert (duels[1].value(key) - duels[0].value(key), duels[1].check(key).luck) == (5, 1)


def test_a_reflex_booster_doubles_the_turn_and_then_costs_ten():
    duel = Duel(wired(person(), "reflex-booster"))
    duel.do("boost")
    assert duel.hero.actions == 4
    CONFLICT.begin_turn(duel.battle, duel.hero, ScriptedDice(()))
    assert duel.hero.actions == 4
    duel.do("unboost")
    assert duel.value("attack:fist") == 30 - 10
    assert "10 minutes" in duel.told


def test_regeneration_17_heals_two_dice_a_turn():
    duel = Duel(blessed(person(), "regeneration", level=17))
    duel.hero.sheet.combat.lf_lost = 20
    wounds.upkeep(duel.battle, duel.hero, ScriptedDice([4, 9]))
    assert duel.hero.sheet.combat.lf_lost == 7


def test_night_vision_helps_in_the_dark_but_not_in_fog():
    duel = Duel(blessed(person(), "night-vision"))
    duel.battle.settings |= {"light": "-20", "fog": "-10"}
    assert duel.value("attack:fist") == 30 - 10 - 10


@pytest.mark.parametrize(("handicap", "parry", "dodge"), [("one-eye", 20, 25), ("blind", -70, -20)])
def test_bad_eyes_hinder_a_parry_and_half_as_much_a_dodge(handicap, parry, dodge):
    duel = Duel(person())
    add_row(duel.hero.sheet.handicaps, Held(slug=handicap))
    assert [defence_of(duel, each) for each in ("parry", "dodge")] == [parry, dodge]


def test_a_large_shield_bowls_over_and_then_gives_half_its_cover():
    duel = Duel(armed(person({"shield": 10}), "large-shield"), reaction="none")
    before = defence_of(duel, "dodge")
    duel.do("attack:1:large-shield", 40, 1, 60, 30)
    assert "prone" in duel.foe.conditions
    assert before - defence_of(duel, "dodge") == 25 - 13


@pytest.mark.parametrize(
    ("mine", "theirs", "refusal"),
    [("whip", "two-handed-sword", "two-handed"), ("dagger", "sword", "attack code")],
)
def test_not_every_weapon_can_disarm_every_other(mine, theirs, refusal):
    with pytest.raises(RuleError, match=refusal):
        Duel(armed(person(), mine), armed(person(), theirs)).check("disarm")


def test_a_blow_takes_the_free_step_once():
    duel = Duel(person(), metres=2)
    duel.do("quick-attack", 50)
    assert duel.hero.position == 1
    duel.foe.position = 3
    with pytest.raises(RuleError, match="out of reach"):
        duel.check("quick-attack")


def test_a_defence_with_luck_keeps_the_better_roll_for_one_point():
    duel = Duel(person(), reaction="lucky")
    duel.do("attack:fist", 75, 10, 90, 2)
    assert (duel.foe.sheet.luck_spent, "A light hit." in duel.told) == (1, True)


def test_only_one_psionic_power_is_used_in_a_turn():
    duel = Duel(psion(("mental-blow", 14, {"skill": 1})))
    duel.do("psi:mental-blow", 5)
    assert (duel.hero.actions, bool(duel.moves()["psi:mental-blow"].barred)) == (1, True)
    turns.end_turn(CONFLICT, duel.battle, ScriptedDice(()))
    turns.end_turn(CONFLICT, duel.battle, ScriptedDice(()))
    assert not duel.moves()["psi:mental-blow"].barred


def test_a_boxer_may_strike_with_both_fists_at_ten_less():
    duel = Duel(person({"boxing": 10}))
    assert duel.value("attack:fist", both=1) == 70
    duel.do("attack:fist", 5, both=1)
    assert (duel.moves()["attack:fist"].cost, duel.value("attack:fist")) == (0, 70)
