import pytest

from rules.engine.errors import RuleError
from rules.games.coda.combat import fray, targeting
from tests.games.coda.duelling import Duel, armed
from tests.games.coda.making import person

THROWER = {"Ranged Combat: Thrown": 2}


def grenadier(kind, yards=20, *gear):
    return Duel(armed(f"{kind} Grenade", *gear, ranks=THROWER), yards=yards)


def test_a_grenade_does_six_dice_and_six_less_a_die_for_a_dodge():
    duel = grenadier("Standard")
    duel.do("grenade:standard-grenade", 5, 5, *[2] * 6, 5, 5, 4)
    assert duel.waiting == [12 + 6 - 4]
    assert "grenade:standard-grenade" not in duel.moves()


def test_shrapnel_fades_by_a_die_and_three_a_ring_and_catches_the_thrower():
    duel = grenadier("Shrapnel", yards=10)
    duel.do("grenade:shrapnel-grenade", 5, 5, *[1] * 4, 1, 1, *[1] * 6, 1, 1)
    assert duel.waiting == [4 + 18 - 6, 6 + 18]


def test_a_missed_grenade_overshoots():
    duel = grenadier("Concussion")
    duel.do("grenade:concussion-grenade", 3, 3, 5, 6)
    assert duel.foe.conditions["unconscious"].rounds == 150


@pytest.mark.parametrize(
    ("faces", "penalty"), [((5, 6), -15), ((6, 6, 1), -10), ((6, 6, 6, 1), -5)]
)
def test_a_flash_blinds_by_degrees(faces, penalty):
    duel = grenadier("Flash")
    duel.do("grenade:flash-grenade", 5, 5, *faces)
    assert fray.attempt(duel.battle, duel.foe, "combat:dodge", 10).modifiers[-1].value == penalty


def test_tear_gas_leaves_one_action_to_whoever_passes_stamina():
    duel = grenadier("Tear Gas")
    duel.do("grenade:tear-gas-grenade", 5, 5, 1, 1, 6, 6, 1)
    assert fray.allowance(duel.foe) == 1
    assert fray.overreach(duel.foe, 2)


def test_a_launcher_sends_a_grenade_further():
    assert grenadier("Smoke", 30).check("grenade:smoke-grenade").target == 14
    assert grenadier("Smoke", 30, "Grenade Launcher").check("grenade:smoke-grenade").target == 12


@pytest.mark.parametrize(
    ("mode", "tn", "dice", "bonus", "bullets"),
    [("", 10, 3, 2, 1), ("burst", 12, 3, 4, 3), ("full-automatic", 14, 9, 6, 6)],
)
def test_an_assault_rifle_fires_three_ways(mode, tn, dice, bonus, bullets):
    duel = Duel(armed("Assault Rifle"), yards=30)
    assert duel.check("attack:assault-rifle", mode=mode).target == tn
    duel.do("attack:assault-rifle", 5, 5, *[1] * dice, mode=mode, modifier=6)
    assert (duel.waiting, duel.hero.state.fired) == ([dice + bonus], {"assault-rifle": bullets})


@pytest.mark.parametrize(("yards", "aim"), [(40, 3), (41, 5)])
def test_a_rifle_aims_better_past_short_range(yards, aim):
    duel = Duel(armed("Rifle"), yards=yards)
    duel.do("aim")
    assert duel.check("attack:rifle").modifiers[-1].value == aim


@pytest.mark.parametrize(
    ("armor", "damage"), [("Chain Armor", 6 - 2), ("Breastplate", 6 - 4), ("Hat", 6 + 4)]
)
def test_a_superior_great_axe_cuts_through_all_but_plate(armor, damage):
    duel = Duel(armed("Great Axe"), armed(armor))
    duel.do("attack:great-axe", 5, 5, 1, 1, 1, modifier=8)
    assert duel.waiting == [damage]


@pytest.mark.parametrize(
    ("yards", "tn"), [(2, 0), (3, 2), (7, 4), (18, 6), (19, 9), (80, 12), (160, 15), (320, 20)]
)
def test_a_moving_target_is_harder_to_shoot(yards, tn):
    assert targeting.motion(yards) == tn


def test_a_walk_counts_as_motion():
    duel = Duel(armed("Longbow"), yards=30)
    duel.do("walk", actor=duel.foe)
    assert duel.check("attack:longbow").target == 12


def test_two_hands_on_a_sword_leave_none_for_the_shield():
    duel = Duel(armed("Longsword", "Small Shield"))
    duel.do("attack:longsword", 1, 1, maneuver="two-handed-attack")
    assert targeting.defense(duel.battle, duel.hero) == 10


def test_a_grab_takes_bare_hands():
    with pytest.raises(RuleError, match="offered"):
        Duel(armed("Longsword")).check("attack:longsword", maneuver="grab")


def test_stamina_leaves_the_victim_of_a_coup_de_grace_one_point():
    duel = Duel(armed("Longsword"), person(wounds=22))
    duel.do("attack:longsword", 3, 4, 6, 6, 3, maneuver="coup-de-grace")
    assert duel.waiting == [6 * 7 - 22 - 1]


def test_a_heavy_burden_rules_out_running_but_not_jogging():
    duel = Duel(person(condition={"load": "heavy-burden"}), yards=30)
    assert [bool(duel.moves()[gait].barred) for gait in ("jog", "run")] == [False, True]
