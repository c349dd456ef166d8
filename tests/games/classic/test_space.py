"""Space combat by the book. The Swan is a frontier trader: Hull 6, armour 2, thrust 2, two turrets
of pulse lasers and one of sandcasters. The Crow is a raider: Hull 12, armour 8, thrust 4."""

from fractions import Fraction

import pytest

from rules.engine.conflict import turns
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.games.classic.space import hits, kinds
from rules.games.classic.space.damage import Damage
from tests.space.duel import SPACE, Duel, refit

GUNNER, OPERATOR, CROW = "turret-gunner", "sensors-operator", "2"
PULSE, BEAMS = "attack:turret-1:pulse-laser", "attack:turret-1:beam-laser"
RACKS = "attack:turret-1:missile-rack"
DOCKYARD = {"hangars": [{"hangar": "repair-drones"}]}


@pytest.fixture
def duel(book):
    return Duel(book).begin()


def with_missiles(book, ammunition, at="short"):
    design = refit(book, "corvette", ammunition=[{"ammunition": ammunition, "count": 12}])
    return Duel(book, design, "frontier-trader", at).begin([5, 5, 3, 3])


@pytest.mark.parametrize(
    ("stripped", "face", "doses"), [(0, 4, set()), (0, 6, {200}), (2, 4, {400})]
)
def test_armour_takes_400_rads_off_a_solar_flare(duel, stripped, face, doses):
    duel.ours.state.damage.armour = stripped
    duel.do("1", "flare", [face])
    assert {each.amount for each in duel.battle.pending.values()} == doses


def test_the_counts_are_the_books(book):
    summary = [a for a in book.all(kinds.SpaceAction) if a.source.endswith("Action Summary")]
    assert len(book.all(kinds.SpaceRange)) == 7
    assert len([each for each in book.all(kinds.Station) if each.origin == "book"]) == 10
    assert len(summary) == 28
    assert len([each for each in summary if each.takes == "reaction"]) == 4
    assert len(book.get(kinds.SpaceDamage, "space-damage").rows) == 12
    assert len(book.get(kinds.ShipLocations, "ship-hit-locations").rows) == 11


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (0, []),
        (4, [1]),
        (5, [1, 1]),
        (12, [2]),
        (13, [1, 1, 1]),
        (17, [2, 1, 1]),
        (24, [2, 2]),
        (25, [3]),
        (40, [3, 2, 1]),
        (46, [3, 3]),
        (47, [3, 3, 1]),
        (53, [3, 3, 2, 1]),
    ],
)
def test_damage_is_read_as_hits(book, damage, expected):
    assert hits.hits_from(book, damage) == expected


def test_the_faster_ship_adds_one_and_a_crew_acts_together_with_helpers_first(duel):
    assert (duel.ours.initiative, duel.theirs.initiative) == (9, 5)
    assert (duel.ours.reactions_left, duel.theirs.reactions_left) == (3, 2)
    assert [each.key for each in turns.order(SPACE, duel.battle)] == [
        *list(duel.battle.fighters)[2:],
        CROW,
        "1",
    ]


def test_the_side_that_alone_is_aware_has_twelve_and_a_captain_adds_tactics(book):
    duel = Duel(book, aware="heroes")
    duel.battle.fighters["captain"].sheet.skills["tactics"] = 2
    duel.begin([5, 4, 2, 2])
    assert duel.ours.initiative == 12 + 3


@pytest.mark.parametrize(("at", "dm"), [("close", -3), ("short", -1), ("very-long", -5)])
def test_range_sets_the_difficulty_and_a_pulse_laser_aims_badly(book, at, dm):
    assert Duel(book, at=at).begin().dm(GUNNER, PULSE) == dm


def test_a_pulse_laser_cannot_reach_distant_range(book):
    with pytest.raises(RuleError, match="within its range"):
        Duel(book, at="distant").begin().check(GUNNER, PULSE)


def test_the_whole_crew_helps_the_gunner_for_one_round(duel):
    duel.do("captain", "coordinate-crew", [5, 5])
    duel.do(OPERATOR, "sensor-targeting", [4, 3])
    duel.do("pilot", "line-up-the-shot", [6, 6])
    assert duel.dm(GUNNER, PULSE, points=3) == -1 + 3 + 1 + 2
    duel.do(GUNNER, PULSE, [1, 1], points=2)
    assert duel.ours.state.turn.points == 1
    duel.next_round()
    assert duel.dm(GUNNER, PULSE) == -1


def test_each_beam_meets_armour_by_itself_and_waits_to_be_confirmed(duel):
    duel.do(GUNNER, PULSE, [5, 5, 6, 6, 4, 4, 6, 6])
    assert duel.waiting[0].text.startswith("12, 8 and 12 damage")
    assert duel.theirs.hull == 12
    duel.confirm([3, 3, 3, 4])
    assert (duel.theirs.hull, duel.theirs.armour) == (11, 7)
    assert PULSE not in duel.moves(GUNNER)


def test_a_blow_that_armour_stops_needs_no_confirming(duel):
    duel.do(GUNNER, PULSE, [5, 5, 4, 4, 1, 1, 1, 1])
    assert duel.waiting == []


def test_a_nameless_crew_fires_many_turrets_but_acts_once_at_the_helm(duel):
    duel.do(CROW, BEAMS, [6, 6, 6, 6, 6, 1, 1, 5, 5, 3, 3, 3], mounts=3)
    assert [each.data["damage"] for each in duel.waiting] == [[6, 6, 6], [3, 3, 3]]
    duel.do(CROW, "evasive-manoeuvres", [4, 4])
    with pytest.raises(RuleError, match="station has acted"):
        duel.do(CROW, "line-up-the-shot")


def test_evasion_lasts_until_the_ships_next_turn(duel):
    turns.give_turn(SPACE, duel.battle, duel.theirs.fighter, ScriptedDice([]))
    duel.do(CROW, "evasive-manoeuvres", [4, 4])
    duel.next_round()
    assert duel.dm(GUNNER, PULSE) == -2
    duel.next_round()
    assert duel.dm(GUNNER, PULSE) == -1


def test_a_dodge_spoils_a_narrow_hit_and_is_not_offered_against_a_clean_one(duel):
    duel.do(CROW, BEAMS, [6, 5, 6, 6, 6], mounts=1)
    duel.react("pilot", "dodge", [3, 3])
    assert (duel.waiting, duel.ours.reactions_left) == ([], 2)
    duel.do(CROW, "attack:turret-2:beam-laser", [6, 6, 6, 6, 6], mounts=1)
    offered = SPACE.responses(duel.battle, next(iter(duel.battle.pending)))
    assert [(who.key, move.label) for who, move in offered] == [(GUNNER, "Fire sand")]


def test_sand_dims_each_beam_and_spends_a_barrel_and_a_reaction(duel):
    duel.do(CROW, BEAMS, [6, 6, 6, 5, 4], mounts=1)
    duel.react(GUNNER, "fire-sand", [4, 3, 1, 2, 6])
    assert duel.waiting[0].data["damage"] == [5, 3, 0]
    assert duel.ours.rounds("sand") == {"sand-barrel": 99}
    duel.ours.state.turn.reactions = 3
    with pytest.raises(RuleError, match="no reactions left"):
        duel.react(GUNNER, "fire-sand")


@pytest.mark.parametrize(("faces", "needs"), [([1, 1], 10), ([4, 3], 8), ([6, 6], 7)])
def test_the_launch_sets_what_missiles_need(book, faces, needs):
    duel = with_missiles(book, "standard-missile")
    duel.do(GUNNER, RACKS, faces)
    assert [(each.count, each.needs) for each in duel.theirs.state.inbound] == [(3, needs)]


def test_missiles_take_two_rounds_from_afar_and_racks_must_be_reloaded(book):
    duel = with_missiles(book, "standard-missile", "very-long")
    duel.do(GUNNER, RACKS, [4, 3])
    duel.next_round()
    assert duel.waiting == []
    assert duel.moves(GUNNER)[RACKS].barred == "Needs reloading."
    duel.do("marine", "reload")
    assert not duel.moves(GUNNER)[RACKS].barred
    duel.next_round()
    duel.react(CROW, "point-defence", [4, 4, 4, 4])
    duel.react(CROW, "dodge", [4, 4])
    assert duel.waiting[0].text == "2 standard missiles closing, to hit on 10+"
    duel.confirm([5, 5, 5, 4, 6])
    assert duel.waiting[0].amount == 6
    assert duel.ours.state.damage.spent == {"standard-missile": 3}


def test_missiles_cannot_be_used_at_close_range(book):
    with pytest.raises(RuleError, match="within its range"):
        with_missiles(book, "standard-missile", "close").check(GUNNER, RACKS)


def test_smart_missiles_try_four_times_unless_they_are_jammed(book):
    duel = with_missiles(book, "smart-missile")
    duel.do(GUNNER, RACKS, [1, 1])
    duel.do(CROW, "electronic-warfare:missiles", [6, 6, 6, 6])
    for _ in range(4):
        duel.next_round()
        duel.confirm([4, 3, 4, 3])
    assert duel.theirs.state.inbound == []


def test_a_damper_weakens_a_nuclear_missile_and_stops_its_radiation(book):
    duel = Duel(
        book, refit(book, "frontier-trader", screens=[{"screen": "nuclear-damper"}])
    ).begin()
    hits.strike(duel.ours, hits.Blow(cause="it", damage=[12], family="missile", radiation=True))
    duel.react(GUNNER, "trigger-screens", [2, 3])
    assert (duel.waiting[0].amount, duel.waiting[0].data["radiation"]) == (6, False)


def test_a_meson_gun_passes_armour_and_hull_and_irradiates_the_crew(book):
    duel = Duel(
        book, theirs=refit(book, "raider", bays=[{"weapon": "meson-bay"}]), at="long"
    ).begin()
    duel.do(CROW, "attack:bay-1:meson-bay", [4, 4, 1, 1, 1, 1, 1])
    duel.confirm([3, 3, 4, 4, 3, 3, 4, 2, 3])
    assert (duel.ours.hull, duel.ours.structure) == (6, 4)
    assert [(each.fighter, each.amount) for each in duel.waiting] == [("pilot", 50)]
    duel.confirm()
    assert duel.battle.fighters["pilot"].sheet.condition.rads == 50


def test_armour_is_a_penalty_on_a_particle_beams_radiation(duel):
    duel.hit(duel.theirs, 0, [6, 6], radiation=True)
    assert duel.theirs.state.hands.rads == {}


def test_reflec_adds_three_against_lasers_alone(book):
    duel = Duel(book, refit(book, "frontier-trader", coatings=[{"option": "reflec"}]))
    blows = [hits.Blow(cause="", damage=[5], family=each) for each in ("beam-laser", "missile")]
    assert [blow.harms(duel.ours) for blow in blows] == [False, True]


def test_hits_go_inside_once_the_hull_is_gone_and_the_last_structure_is_the_end(duel):
    duel.ours.state.damage.hull = 5
    duel.hit(duel.ours, 9, [3, 3])
    assert (duel.ours.hull, duel.ours.structure) == (0, 5)
    duel.hit(duel.ours, 1, [2, 2])
    assert duel.ours.state.damage.hits == {"j-drive": 1}
    duel.hit(duel.ours, 41, [4, 4, 4, 4])
    assert (duel.status(duel.ours).words, duel.status(duel.ours).out) == ("Destroyed", True)
    assert duel.moves("pilot") == {}


def test_a_small_craft_has_its_own_column_and_its_pilot_fires(book):
    duel = Duel(book, "fighter").begin()
    assert PULSE in duel.moves("pilot")
    duel.hit(duel.ours, 1, [1, 2])
    assert duel.ours.state.damage.hits == {"power-plant": 1}


def test_drive_hits_cost_one_thrust_then_half_then_all_then_hull(duel):
    left = []
    for _ in range(4):
        duel.hit(duel.theirs, 1, [2, 2])
        left.append((duel.theirs.thrust, duel.theirs.hull))
    assert left == [(3, 12), (2, 12), (0, 12), (0, 11)]


def test_a_turret_is_damaged_and_then_disabled(duel):
    duel.hit(duel.ours, 1, [2, 3, 1])
    assert duel.dm(GUNNER, PULSE) == -3
    duel.hit(duel.ours, 1, [2, 3, 1])
    assert PULSE not in duel.moves(GUNNER)
    assert "Turret 1 disabled" in duel.status(duel.ours).marks


def test_a_hit_on_what_a_ship_lacks_falls_on_its_hull(book):
    duel = Duel(book, "merchant-trader")
    duel.hit(duel.ours, 1, [2, 3])
    assert duel.ours.state.damage == Damage(hull=1)


def test_without_sensors_a_ship_cannot_fire_past_adjacent(duel):
    duel.hit(duel.ours, 1, [1, 2])
    assert duel.dm(OPERATOR, "sensor-targeting") == -1
    duel.hit(duel.ours, 1, [1, 2])
    with pytest.raises(RuleError, match="only at Adjacent"):
        duel.check(GUNNER, PULSE)


def test_a_bridge_hit_wounds_the_crew_and_a_second_stops_the_pilot(duel):
    duel.hit(duel.ours, 9, [6, 6, 3, 3, 1, 2, 3], internal=True)
    duel.confirm()
    assert duel.battle.fighters["captain"].sheet.damage["endurance"] == 5
    assert "bridge" in duel.moves("pilot")["evasive-manoeuvres"].barred
    assert not duel.ours.felt.can_jump


def test_a_nameless_crew_can_be_wiped_out(duel):
    duel.hit(duel.theirs, 1, [3, 4, 6, 6, 4, 4, 3, 3], internal=True)
    assert duel.status(duel.theirs).words == "Nobody at the controls"


def test_fuel_and_cargo_losses_are_taken_home(duel):
    duel.hit(duel.ours, 9, [4, 5, 6, 3])
    duel.hit(duel.ours, 9, [4, 5, 5, 2], internal=True)
    for _ in range(3):
        duel.next_round()
    after = SPACE.aftermath(duel.battle, duel.ours.fighter)
    assert (after.fuel_percent, after.fuel_tons, after.cargo_percent) == (30, 5, 60)


def test_a_battlefield_repair_works_until_the_fight_ends(duel):
    duel.hit(duel.ours, 9, [2, 2])
    duel.do("damage-control", "repair", [4, 4])
    assert duel.ours.thrust == 2
    assert SPACE.aftermath(duel.battle, duel.ours.fighter).damage["hits"] == {"m-drive": 2}


def test_programs_fire_aid_evade_and_repair(book):
    programs = [{"program": each, "level": 2} for each in ("fire-control", "evade", "auto-repair")]
    duel = Duel(book, refit(book, "frontier-trader", software=programs, **DOCKYARD)).begin()
    assert duel.dm(GUNNER, PULSE, computer=2) == 1
    assert duel.dm(CROW, BEAMS) == -2 - 2
    duel.do("pilot", "attack:computer:turret-1:pulse-laser", [5, 5, 6, 6])
    assert duel.waiting[0].amount == 12
    duel.hit(duel.ours, 1, [2, 2])
    duel.do("pilot", "repair:drones", [4, 3])
    assert duel.ours.thrust == 2


def test_the_winner_of_a_range_check_moves_it_one_band(duel):
    assert duel.check("navigator", "range-check").odds().success == Fraction(721, 1296)
    duel.do("navigator", "range-check", [3, 3, 3, 3], way=1)
    assert duel.ours.range_to(duel.theirs).name == "Medium"
    duel.do(CROW, "range-check", [3, 3, 3, 2])
    assert duel.waiting[0].fighter == "navigator"
    duel.confirm(way=1)
    assert duel.ours.range_to(duel.theirs).name == "Long"


def test_pursuit_builds_to_four_and_can_be_broken(duel):
    duel.do("pilot", "pursuit", [3, 3, 3, 3])
    gained = []
    for _ in range(5):
        duel.next_round()
        duel.do("pilot", "pursuit")
        gained.append(duel.dm(GUNNER, PULSE) + 1)
    assert gained == [1, 2, 3, 4, 4]
    duel.do(CROW, "break-pursuit", [6, 6, 1, 1])
    assert duel.dm(GUNNER, PULSE) == -1


def test_a_pursuit_needs_matched_speeds_and_lapses_if_it_is_not_kept_up(duel):
    duel.do("pilot", "pursuit", [3, 3, 3, 3])
    duel.next_round()
    duel.next_round()
    duel.do(CROW, "adjust-speed", speed=4)
    with pytest.raises(RuleError, match="speed of 4"):
        duel.check("pilot", "pursuit")
    with pytest.raises(RuleError, match="from 0 to 2"):
        duel.do("pilot", "adjust-speed", speed=4)


def test_a_ram_hurts_both_ships_by_the_difference_in_speed(book):
    duel = Duel(book, at="close").begin()
    duel.do("pilot", "adjust-speed", speed=2)
    duel.do("pilot", "ram", [3, 3, 3, 3, 6, 5, 2, 2])
    assert [(each.fighter, each.amount) for each in duel.waiting] == [(CROW, 11), ("1", 4)]


def test_a_moving_ship_must_steer_through_asteroids_every_round(book):
    duel = Duel(book, obstacle="asteroids").begin()
    duel.do("pilot", "adjust-speed", speed=2)
    assert duel.dm("pilot", "avoid-collision", gap=1) == 2 - 4 - 2
    duel.do("pilot", "avoid-collision", [5, 5])
    duel.next_round()
    duel.next_round([3, 4])
    assert [each.amount for each in duel.waiting] == [7]


def test_entering_an_atmosphere_depends_on_the_world(book):
    duel = Duel(book, planet="1").begin()
    assert (
        duel.dm("pilot", "atmospheric-entry", size=9, atmosphere=8)
        == duel.dm("pilot", "atmospheric-entry") - 4
    )
    assert duel.check("pilot", "atmospheric-entry", atmosphere=1) is None
    duel.do("pilot", "orbital-insertion", [1, 2])
    assert "Orbit decaying" in duel.status(duel.ours).marks


def test_a_docked_ship_is_boarded_round_by_round_until_it_is_taken(book):
    duel = Duel(book, at="adjacent").begin()
    assert duel.dm("pilot", "dock") == 2 - 2
    duel.do("pilot", "dock", [4, 3, 3, 3])
    duel.do("marine", "boarding-action", [3, 3, 3, 3])
    assert duel.theirs.reactions_left == 0
    duel.confirm([3, 3])
    assert duel.theirs.structure == 11
    duel.next_round()
    duel.do("marine", "boarding-action", [5, 4, 3, 3, 2, 2])
    assert (duel.status(duel.theirs).words, duel.waiting[0].amount) == ("Captured", 4)


def test_sand_can_sweep_away_boarders_who_cross_open_space(book):
    duel = Duel(book, at="adjacent").begin()
    duel.do(CROW, "boarding-action")
    duel.react(GUNNER, "fire-sand", [4, 4, *[2] * 8])
    assert (duel.waiting, duel.theirs.state.boarding) == ([], "")
    duel.next_round()
    duel.do(CROW, "boarding-action")
    duel.confirm()
    duel.next_round()
    duel.do(CROW, "boarding-action", [1, 1, 4, 3])
    assert (duel.waiting, duel.theirs.state.boarding) == ([], "")


def test_jamming_stops_a_lock_and_intercepts_give_four_once(duel):
    duel.do(CROW, "electronic-warfare", [6, 6, 1, 1])
    with pytest.raises(RuleError, match="jamming"):
        duel.check(OPERATOR, "sensor-targeting")
    duel.do(OPERATOR, "maintain-communications", [6, 6, 1, 1])
    assert not duel.ours.state.cut_off
    duel.do(OPERATOR, "intercept-communications", [5, 4])
    duel.do("captain", "study-signals", [4, 3])
    assert duel.dm(GUNNER, PULSE, insight=1) == 3
    duel.do(GUNNER, PULSE, [1, 1], insight=1)
    assert not duel.ours.state.insight


def test_a_captain_can_urge_hasten_and_delay(duel):
    duel.do("captain", "delay")
    assert (duel.ours.initiative, duel.battle.turn) == (4, CROW)
    duel.do("captain", "act-hastily")
    assert (duel.ours.initiative, duel.dm(GUNNER, PULSE)) == (6, -2)
    duel.do("captain", "increase-initiative", [6, 5])
    duel.next_round()
    assert duel.ours.initiative == 7
    duel.next_round()
    assert duel.ours.initiative == 4


def test_a_ship_jumps_out_only_with_a_plot(duel):
    with pytest.raises(RuleError, match="No jump is plotted"):
        duel.do("pilot", "break-off", way="Jumped away")
    assert duel.dm("navigator", "calculate-jump-plot") == 1 + 4 - 1
    duel.do("navigator", "calculate-jump-plot", [2, 2])
    duel.do("pilot", "break-off")
    assert (duel.status(duel.ours).words, duel.theirs.others()) == ("Jumped away", [])


def test_a_ship_has_only_one_pilot(duel):
    with pytest.raises(RuleError, match="pilot already"):
        duel.do("marine", "change-positions", station="pilot")
    duel.do("marine", "change-positions", station=GUNNER)
    assert duel.dm("marine", PULSE) == -3 - 2
