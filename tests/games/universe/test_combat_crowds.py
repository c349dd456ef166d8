"""Fights of more than two: shared volleys, grenades, and vehicles with their riders."""

import pytest

from rules.engine.conflict import HEROES
from rules.engine.errors import RuleError
from rules.games.universe.combat.state import Footing
from rules.games.universe.gear.state import Item
from tests.games.universe.outfits import Duel, equipped, play


def rifleman():
    return equipped("rifle", skills={"longarms": 3}, dexterity=8)


def driving(vehicle="Rover", station="driver", **ground):
    duel = Duel(rifleman(), hexes=30, **ground)
    craft = duel.join(vehicle=vehicle, side=HEROES)
    duel.hero.aboard, duel.hero.station = craft.key, station
    return duel, craft


def test_a_second_target_and_recoil_hinder_every_shot_of_a_volley():
    duel = Duel(rifleman(), hexes=2)
    duel.join(hexes=6)
    # With 8 + 9 − 10 − 10, the near foe is hit on 32 and the far one on 17.
    assert duel.check("fire:rifle", shots=3, targets=2).chance == 32
    duel.do("fire:rifle", 32, 17, 31, 4, 6, shots=3, targets=2)
    assert duel.waiting == [("2", 2 * 7 + 4), ("3", 7 + 6)]


def test_each_target_gets_a_shot_at_its_own_range():
    duel = Duel(rifleman(), hexes=2)
    far = duel.join(hexes=6)
    duel.do("fire:rifle", 23, 23, 1, targets=2)
    assert duel.waiting == [("2", 7 + 1)]
    assert far.state.round.fired_on_by == duel.hero.key


def test_a_volley_is_refused_if_any_target_is_out_of_range():
    duel = Duel(equipped("pistol", skills={"handguns": 1}), hexes=2)
    duel.join(hexes=14)
    with pytest.raises(RuleError, match="14 hexes"):
        duel.check("fire:pistol", targets=2)


def test_a_laser_pistol_uses_up_a_boost_to_handguns():
    duel = Duel(equipped("laser-pistol-civ-6", skills={"handguns": 1}), hexes=2)
    duel.hero.sheet.boosts["handguns"] = 2
    assert duel.check("fire:laser-pistol-civ-6").chance == 40 + 5 + 9
    duel.do("fire:laser-pistol-civ-6", 90)
    assert (duel.hero.sheet.boosts, duel.hero.sheet.experience) == ({}, {})


def test_gas_fills_a_hex_and_its_neighbors_but_spares_those_with_their_own_air():
    duel = Duel(equipped("gas-grenade"), equipped("respirator"), hexes=3)
    beside = duel.join(hexes=4)
    duel.join(hexes=5)
    duel.do("fire:gas-grenade", 45, 1, toxin="knock-out")
    assert duel.waiting == [("2", 4 + 1), ("3", None)]
    assert not duel.hero.sheet.kit.items
    del duel.battle.pending[next(iter(duel.battle.pending))]
    duel.confirm(3, 1)
    # 15 + 3 against Endurance 5 and Mental Power 2, after the round of the hit.
    assert beside.conditions["stunned"].rounds == 11 + 1


def test_gas_that_lands_wide_catches_whoever_is_there():
    duel = Duel(equipped("gas-grenade"), hexes=3)
    duel.do("fire:gas-grenade", 61, 1, toxin="poison")
    assert duel.waiting == [("1", None)]
    duel.confirm(1, 1)
    assert duel.hero.sheet.harm.poisoned


def test_a_driver_moves_the_vehicle_once_at_its_rate_for_the_terrain():
    duel, rover = driving(environ="woods-peaks")
    assert duel.move("move").hint == "Up to 22 hexes."
    duel.do("move", hexes=22)
    assert (rover.position, duel.battle.distance(duel.hero, duel.foe)) == (22, 8)
    assert duel.check("fire:rifle").chance == 20 - 4 * 4 + 17 - 30
    duel.hero.station = "passenger"
    assert duel.check("fire:rifle").chance == 20 - 4 * 4 + 17 - 5
    relief = duel.join(side=HEROES)
    relief.aboard, relief.station = rover.key, "driver"
    assert "has moved" in duel.move("move", relief).barred


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"station": "passenger"}, "Only the driver"),
        ({"environ": "forest-peaks"}, "cannot cross"),
        ({"environ": "water-surface"}, "cannot cross"),
        ({"vehicle": "Flexicraft"}, "cannot cross"),
    ],
)
def test_a_vehicle_that_cannot_move_says_why(asked, reason):
    assert reason in driving(**asked)[0].move("move").barred


def test_a_blast_wrecks_a_car_and_the_wreck_hurts_its_rider():
    duel = Duel(equipped("fragmentation-grenade"), hexes=3, state=Footing(vehicle=Item(name="Car")))
    rider = duel.join(equipped(agility=6, endurance=12))
    rider.aboard = duel.foe.key
    duel.do("fire:fragmentation-grenade", 45, 6)
    assert duel.waiting == [("2", 25 + 6)]
    # Partially destroyed: 8 − 6 + 10 is 12 on the Hit Table. Then comes the shock check.
    duel.confirm(8, 1)
    assert rider.sheet.harm.lost == {"endurance": 6}


def test_a_crash_is_taken_on_the_sheet():
    sheet = equipped("car", agility=7, strength=12)
    assert "Everyone aboard" in play("damage-gear", sheet, {"result": 38}, about="item:1")
    play("take-a-hit", sheet, {"wreck": "total"}, faces=[4, 1])
    assert sheet.harm.lost == {"strength": 8}
