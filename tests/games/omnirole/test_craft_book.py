"""The tables, worked examples and special cases of chapters 10 and 13, one at a time."""

import pytest

from rules.engine.conflict import Pending, turns
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.games.omnirole.craft import figures, hits, upkeep
from rules.games.omnirole.craft.engagement import salvo_hits
from rules.games.omnirole.craft.kinds import Ship, Spacecraft, Unit, Vehicle
from rules.games.omnirole.craft.protection_fields import through_field
from rules.games.omnirole.craft.state import CraftState, Harm
from rules.games.omnirole.craft.units import troops_of
from tests.games.omnirole.making import person
from tests.games.omnirole.test_craft import LASER, Fight, design

SALVO_TABLE = {
    250: (50,),
    200: (45,),
    150: (30, 40),
    100: (20, 25, 35),
    75: (17, 22, 32),
    50: (10, 15, 20, 30),
    35: (8, 13, 18, 28),
    25: (5, 7, 12, 17, 27),
    20: (4, 4, 7, 12, 17, 27),
    15: (3, 3, 4, 6, 11, 16, 26),
    10: (2, 2, 3, 3, 6, 11, 16, 26),
    5: (1, 2, 2, 3, 5, 10, 15, 25),
    0: (1, 1, 2, 2, 5, 10, 15, 25),
    -5: (1, 1, 2, 4, 9, 14, 24),
    -10: (1, 1, 4, 9, 14, 24),
    -15: (1, 3, 8, 13, 23),
    -40: (1, 6, 11, 21),
    -90: (1, 6, 16),
    -140: (1, 11),
    -240: (1,),
}


def modifiers(fight, move, **typed):
    return {m.origin: m.value for m in fight.plan(fight.a, move, **typed)[2].modifiers}


def offered(fight, actor):
    return {move.key: move.barred for move in fight.conflict.moves(fight.battle, actor)}


def strike(fight, part, points, faces=()):
    hits.ask(fight.craft(fight.b), [hits.Blow(part, points)], "test")
    fight.confirm(faces)


def waiting(fight):
    return list(fight.battle.pending.values())


def cutter(**fields):
    return design(Spacecraft, **{"volume": 100, "acceleration": 0, "weapons": [LASER], **fields})


def test_the_salvo_table():
    for margin, row in SALVO_TABLE.items():
        sizes = (2, 3, 4, 5, 10, 20, 30, 50)[-len(row) :]
        assert tuple(salvo_hits(margin, 0, size) for size in sizes) == row


def test_the_edge_rises_by_ten_past_the_end_of_its_table():
    assert [figures.edge(ratio) for ratio in (251, 501, 751, 1001)] == [55, 60, 70, 80]


def test_a_ships_defence_is_half_a_spacecrafts_and_rises_with_its_speed():
    # 50 × 2^−1 = 25, and 32^0.6 = 8 percent.
    assert figures.defence_value(design(Ship, volume=10, speed=32)) == 27


# Vehicles


def test_a_burst_may_hit_below_100_and_counts_half_its_margin():
    car = design(Vehicle, volume=1000, speed=0, pilot=0, weapons=[LASER | {"burst": 2}])
    fight = Fight("vehicles", car)
    # 70 + 1 against 13 + 58: one of two bullets.
    fight.do(fight.a, "fire:gun", [1, 58, 100, 1, 1])
    assert fight.confirm().amount == 800
    # A margin of 120 counts as 60: a quarter more for both, and no roll against the armour.
    fight.do(fight.a, "fire:gun", [64, 1, 100, 1, 1, 100, 1, 1])
    assert fight.confirm().amount == 2 * 1000


def test_losing_its_wheels_at_speed_crashes_a_car():
    car = design(Vehicle, [("Wheels", 1, "undercarriage")], volume=10, speed=40)
    fight = Fight("vehicles", car)
    strike(fight, "wheels", 100, [60, 3])
    assert waiting(fight)[0].amount == 1000 * 2**2 * 3 // 2
    assert fight.b.state.level == 0


def test_exploding_fuel_is_shared_among_ten_systems():
    rows = [("Tank", 1, "flammable-fuel"), ("Engine", 9, "engine")]
    fight = Fight("vehicles", design(Vehicle, rows, volume=10, speed=40))
    strike(fight, "tank", 1, [75, 2, 3, *[50] * 10])
    assert waiting(fight)[0].data["blows"] == [["engine", 50, 0]] * 10


def test_bad_ground_hinders_hard_braking_too():
    fight = Fight("vehicles", ground="bad")
    fight.a.state.level = 3
    assert modifiers(fight, "steer", level=1) == {
        "Skill": 70,
        "Hard braking": -25,
        "The ground": -25,
    }


def test_a_wrecked_turret_still_passes_damage_on():
    rows = [("Turret", 0.05), ("Engine", 3, "engine")]
    fight = Fight("vehicles", design(Vehicle, rows, volume=10, speed=50), transfer=True)
    fight.b.state.systems["turret"] = Harm(lost=25, disabled=True, destroyed=True)
    strike(fight, "turret", 100, [2])
    assert fight.b.state.systems["engine"].lost == 100


# At sea


def test_the_books_engine_falls_from_30_knots_to_21():
    fight = Fight("naval", design(Ship, [("Engine", 9.56, "engine")], volume=1000, speed=30))
    fight.b.state.level = 4
    strike(fight, "engine", 600)
    assert "Holding the range at 21 knots" in fight.conflict.status(fight.battle, fight.b).marks


def test_a_system_that_loses_58_percent_loses_up_to_40_of_its_crew():
    room = {"name": "Room", "role": "other", "volume": 1, "crew": 50}
    bare = design(Ship, volume=1000, speed=0).model_dump()
    fight = Fight("naval", Ship(**bare | {"systems": [room]}))
    strike(fight, "room", 58, [3])
    fight.conflict.end(fight.battle, ScriptedDice([6, 6, 10, 5, 5]))
    assert "2 dead, 4 gravely hurt and 14 otherwise" in fight.battle.said[-1].text


def test_a_gale_spares_only_the_main_weapons_of_a_large_ship():
    guns = [LASER, LASER | {"name": "Small", "penetration": 10}]
    ship = design(Ship, volume=1000, speed=9, capital=True, weapons=guns)
    fight = Fight("naval", ship, wind=8)
    assert [modifiers(fight, f"fire:{gun}")["Wind"] for gun in ("gun", "small")] == [-25, -50]
    fight.battle.settings["wind"] = 9
    assert modifiers(fight, "fire:gun")["Wind"] == -50
    assert "too high" in offered(fight, fight.a)["fire:small"]


@pytest.mark.parametrize(("form", "kind", "dm"), [("naval", Ship, -21), ("space", Spacecraft, -20)])
def test_the_main_bridge_stands_in_for_the_fire_control(form, kind, dm):
    rows = [("Main", 1, "bridge"), ("Director", 1, "fire-control")]
    drive = {"speed": 9} if kind is Ship else {"acceleration": 0}
    fight = Fight(form, design(kind, rows, volume=100, weapons=[LASER], **drive))
    fight.a.state.systems["director"] = Harm(lost=70)
    assert modifiers(fight, "fire:gun") == {"Skill": 70}
    fight.a.state.systems["main"] = Harm(lost=100, disabled=True)
    assert modifiers(fight, "fire:gun") == {"Skill": 70, "Fire control": dm}
    assert not offered(fight, fight.a)["fire:gun"]


def test_a_ships_magazine_explodes_only_under_the_optional_rule():
    ship = design(Ship, [("Magazine", 10, "magazine")], volume=1000, speed=9)
    strike(Fight("naval", ship), "magazine", 1)
    strike(fight := Fight("naval", ship, explosions=True), "magazine", 1, [10])
    assert fight.b.state.fate == "Destroyed"


def test_the_books_boiler_explodes_at_once_for_500():
    ship = design(Ship, [("Boiler", 1, "engine")], volume=1000, speed=9)
    fight = Fight("naval", ship, explosions=True)
    strike(fight, "boiler", 250, [50, 63, 13, 1, 5, *[100] * 10])
    assert waiting(fight)[0].amount == 500


def test_a_galley_slows_with_its_rowers_and_needs_no_mast():
    rows = [("Oars", 10, "rowers"), ("Mast", 1, "rigging")]
    fight = Fight("naval", design(Ship, rows, volume=100, speed=8))
    fight.b.state.systems["mast"] = Harm(lost=100, disabled=True)
    strike(fight, "oars", 150)
    assert fight.craft(fight.b).thrust == pytest.approx(0.7)


def test_a_faster_ship_overhauls_one_that_runs():
    fight = Fight("naval", apart=1)
    fight.do(fight.a, "steer", course="close", level=3)
    fight.do(fight.b, "steer", course="open", level=1)
    fight.conflict.end_round(fight.battle, ScriptedDice([]))
    assert fight.battle.distance(fight.a, fight.b) == 0


def test_more_hands_shorten_a_repair_or_help_its_check():
    fight = Fight("naval")
    fight.a.state.leaks = 1
    assert modifiers(fight, "repair", party=2, effect="check")["Repair party"] == 40
    fight.a.state.systems["engines"] = Harm(crew_lost=24)
    with pytest.raises(RuleError, match="56 hands, and the crew has 38"):
        fight.plan(fight.a, "repair", party=3)
    fight.do(fight.a, "repair", [30], party=2)
    assert fight.a.state.repair.done == 5


def test_a_second_party_seals_a_leak_while_the_first_is_busy():
    fight = Fight("naval")
    fight.a.state.hull_lost, fight.a.state.leaks = 1000, 1
    fight.do(fight.a, "repair", [30], job="hull:")
    fight.battle.round, fight.a.state.did = 2, []
    fight.do(fight.a, "repair", [30], party=2)
    assert [each.done for each in fight.a.state.repairs] == [20, 6]
    fight.battle.round = 6
    upkeep.end_round(fight.craft(fight.a), 100, ScriptedDice([4]))
    assert (fight.a.state.leaks, fight.a.state.repair.job) == (0, "hull:")


def test_a_repair_is_dangerous_and_harder_on_a_system_patched_before():
    fight = Fight("naval")
    fight.a.state.systems["engines"] = Harm(lost=1000)
    fight.a.state.repaired["restart:engines"] = 1
    # 70 − 30 + 45 risks 15%. A 9 is two levels, of 3% and 2% of 16,000.
    fight.do(fight.a, "repair", [45, 15, 9, 3, 2])
    assert fight.a.state.systems["engines"].lost == 1000 + 800


def test_a_commander_gives_the_crew_its_orders_and_a_passenger_has_no_turn():
    fight = Fight("naval", people=[person(), person()])
    captain, guest = fight.people
    captain.station, guest.station = "commander", "passenger"
    assert {"fire:twin-turret", "steer", "repair"} <= set(offered(fight, captain))
    seen = set()
    for _ in range(9):
        turns.end_turn(fight.conflict, fight.battle, RandomDice(1))
        seen |= {fight.battle.turn} if fight.battle.round > 1 else set()
    assert seen == {captain.key, fight.a.key, fight.b.key}


# In space


def test_the_books_laser_burdens_a_field_with_250():
    fight = Fight("space", cutter(absorption=5000, weapons=[LASER | {"penetration": 10}]))
    fight.do(fight.a, "fire:gun", [60, 50, 2])
    assert fight.b.state.burden == 250


def test_focused_hits_are_added_up_for_each_penetration_check():
    gun = LASER | {"penetration": 10, "multiplier": "1d10", "barrels": 3}
    fight = Fight("space", cutter(absorption=1000, weapons=[gun]))
    # Burdens of 50, 60 and 70 give +10. Only the second check reaches 100.
    fight.do(fight.a, "fire:gun", [60, 1, 5, 6, 7, 89, 90, 89, 100, 1, 4], **{"focus-fire": 1})
    assert (fight.b.state.burden, waiting(fight)[0].amount) == (174, 4)


def test_one_shot_can_be_focused_only_on_a_weak_spot():
    fight = Fight("space", cutter(absorption=1000))
    with pytest.raises(RuleError, match="only on a craft that is firing"):
        fight.plan(fight.a, "fire:gun", **{"focus-fire": 1})
    fight.do(fight.b, "fire:gun", [1])
    assert modifiers(fight, "fire:gun", **{"focus-fire": 1})["Focused"] == -30


def test_the_books_weakened_field_is_pierced_at_plus_30():
    fight = Fight("space", cutter(absorption=1000), weakened=True)
    target = fight.craft(fight.b)
    target.state.burden = 200
    assert through_field(target, 80, 1, ScriptedDice([])) == 0
    assert through_field(target, 110, 1, ScriptedDice([70])) == 11


def test_a_disaster_befalls_one_barrel_of_a_salvo():
    fight = Fight("space", cutter(weapons=[LASER | {"barrels": 3}]))
    fight.do(fight.a, "fire:gun", [1, 81], modifier=-100)
    fight.battle.round += 1
    assert fight.plan(fight.a, "fire:gun")[2].shots == 2


def test_a_burn_covers_half_its_speed_and_only_as_the_round_ends():
    fight = Fight("space", apart=100)
    fight.do(fight.a, "steer", course="close")
    assert fight.battle.distance(fight.a, fight.b) == 100
    # 2 km/s² for 100 s is 10,000 km, and coasting then covers 20,000.
    for left in (90, 70):
        upkeep.end_round(fight.craft(fight.a), 100, ScriptedDice([]))
        assert fight.battle.distance(fight.a, fight.b) == left


def test_the_books_ram_meets_the_fields():
    fight = Fight("space", cutter(acceleration=10, absorption=4000), apart=3)
    assert offered(fight, fight.a)["ram"]
    fight.a.state.velocity = 3
    # 155 against 103, then a d4 of 1 for each, and both fields fall.
    fight.do(fight.a, "ram", [85, 33, 1, 1, 1, 99, 1, 99], speed=1)
    assert [each.amount for each in waiting(fight)] == [10_000 - 4000, 5905 - 4000]


def test_simplified_damage_at_and_below_zero():
    fight = Fight("space", cutter(acceleration=4000), simple=True)
    strike(fight, "", 10_000)
    assert fight.craft(fight.b).capacity == 100
    strike(fight, "", 1, [1])
    assert fight.craft(fight.b).capacity == 1
    strike(fight, "", 10_000, [50])
    assert fight.b.state.fate == "Destroyed"


def test_a_craft_stored_without_the_newer_fields_fights_on():
    fight = Fight("space", apart=100)
    stored = {"entry": fight.a.state.entry, "velocity": 20, "systems": {"twin-laser": {"lost": 9}}}
    fight.a.state = CraftState.model_validate(stored)
    fight.conflict.end_round(fight.battle, ScriptedDice([]))
    assert fight.a.position == 20
    assert fight.plan(fight.a, "fire:twin-laser")[2].shots == 2


# Mass combat


def test_focused_fire_moves_a_line_up_the_table_of_fields():
    fight = Fight("mass", design(Unit, members=100, absorption=100))
    troops = troops_of(fight.battle, fight.b)
    assert troops.past_field(60, 50, ScriptedDice([])) == 10
    troops.state.burden = 0
    assert troops.past_field(60, 50, ScriptedDice([]), focused=True) == 20


def test_a_unit_that_stands_its_leaders_loss_names_another():
    fight = Fight("mass", design(Unit, members=20, morale=100))
    fight.b.state.lf_lost = 30
    fight.battle.ask(Pending("losses", fight.b.key, "test", 30))
    fight.confirm([90])
    fight.confirm([50, 2, 1])
    fight.battle.round += 1
    fight.conflict.end_round(fight.battle, ScriptedDice([]))
    assert (fight.b.state.leaderless, fight.b.state.morale) == (False, 60)


def test_a_hero_who_takes_over_runs_the_leaders_risk_and_shares_the_units_fate():
    fight = Fight("mass", people=[person()])
    fight.a.state.leaderless = True
    fight.do(fight.people[0], "post", post=f"{fight.a.key}:commander")
    fight.battle.ask(Pending("losses", fight.a.key, "test", 3 * 6000 + 1))
    fight.confirm([90])
    fight.confirm([100])
    assert fight.battle.said[-1].text.endswith("is killed.")
