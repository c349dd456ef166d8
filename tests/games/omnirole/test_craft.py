"""Vehicle, air, naval, mass and space combat, against the book's own examples."""

import random
from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.engine.conflict import FOES, HEROES, Battle, Deed, Fighter, Pending, turns
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, read_answer
from rules.engine.rulebook import Pack, Rulebook
from rules.games.omnirole.craft import figures, gunnery, hits, upkeep
from rules.games.omnirole.craft.craft import craft_of
from rules.games.omnirole.craft.engagement import Engagement, name_of, salvo_hits
from rules.games.omnirole.craft.kinds import Aircraft, Ship, Spacecraft, Unit, Vehicle
from rules.games.omnirole.craft.people import strike_down
from rules.games.omnirole.craft.units import troops_of
from rules.games.omnirole.game import GAME
from rules.games.omnirole.sheet import OmniSheet
from tests.games.omnirole.making import book, person

FORMS = {each.form: each for each in GAME.features if isinstance(each, Engagement)}
EXAMPLES = {
    "vehicles": "vehicle:armoured-car",
    "air": "aircraft:piston-fighter",
    "naval": "ship:steam-gunboat",
    "space": "spacecraft:patrol-cutter",
    "mass": "unit:town-militia",
}
LASER = {"name": "Gun", "volume": 1, "penetration": 80, "multiplier": "1d3*10", "reach": 50}


def design(kind, systems=(), **fields):
    rows = [dict(zip(("name", "volume", "role"), (*row, "other"), strict=False)) for row in systems]
    more = {"systems": rows} if rows else {}
    return kind(slug="own", name="Own", source="Test", description="Ours.", **more, **fields)


class Fight:
    """Two of one craft or unit, `a` for the heroes and `b` for their foes."""

    def __init__(self, form, entry=None, people=(), apart=10, **settings):
        self.conflict = conflict = FORMS[form]
        rules = Rulebook(book().options, [*book().packs, Pack([entry] if entry else [])])
        asked = read_answer(conflict.settings(rules), {}) | settings
        self.battle = Battle(rules, zones=list(conflict.zones(rules, asked)), settings=asked)
        self.people = [self._join(each.name, each, conflict.state(), HEROES) for each in people]
        foe = name_of(entry) if entry else EXAMPLES[form]
        self.a, self.b = (
            self._join(side, None, conflict.recruit(rules, foe, None).state, side)
            for side in (HEROES, FOES)
        )
        self.b.position = apart
        turns.begin(conflict, self.battle, RandomDice(1))

    def _join(self, name, sheet, state, side):
        key = str(len(self.battle.fighters) + 1)
        fighter = Fighter(key, name, sheet or OmniSheet(), state, side=side, craft=sheet is None)
        self.battle.fighters[key] = fighter
        self.conflict.welcome(self.battle, fighter, {}, RandomDice(1))
        return fighter

    def plan(self, actor, move, **typed):
        if isinstance(move, str):
            move = next(m for m in self.conflict.moves(self.battle, actor) if m.key == move)
        deed = Deed(self.battle, actor, (move.targets or [])[:1])
        deed.values = read_answer(move.fields(deed), {k: str(v) for k, v in typed.items()})
        return move, deed, move.check(deed)

    def do(self, actor, move, faces=(), **typed):
        dice = faces if hasattr(faces, "roll") else ScriptedDice(faces)
        move, deed, check = self.plan(actor, move, **typed)
        turns.make(self.conflict, move, deed, check and check.roll(dice), dice)
        if isinstance(dice, ScriptedDice):
            dice.finish()

    def confirm(self, faces=()):
        pending = self.battle.pending.pop(next(iter(self.battle.pending)))
        fighter = self.battle.fighters[pending.fighter]
        self.do(fighter, self.conflict.answer(self.battle, pending), faces)
        return pending

    def craft(self, fighter):
        return craft_of(self.battle, fighter)


def spans(table):
    return {place.part.name: place.high - place.low + 1 for place in table}


def test_each_sort_has_one_example_marked_as_ours():
    for kind in (Vehicle, Aircraft, Ship, Spacecraft, Unit):
        assert [each.origin for each in book().all(kind)] == ["ours"]


def test_the_books_ship_has_the_books_hit_table():
    tons = {"Hull": 50, "Rudder": 50, "Engines": 100, "Turrets": 50, "Tanks": 100, "Bridge": 50}
    tons |= {"Cabins": 50, "Radar": 5, "Magazines": 50}
    table = figures.hit_table(design(Ship, tons.items(), volume=1000, speed=0))
    assert [place.high for place in table] == [5, 10, 20, 25, 35, 40, 45, 46, 51, 100]


def test_the_books_spacecraft_has_the_books_two_hit_tables():
    tons = {"Hull": 50, "STL": 80, "FTL": 100, "Generators": 100, "Tanks": 50, "Bridge": 25}
    tons |= {"Cabins": 60, "Hangars": 100, "Sensors": 5, "Field": 50, "Cargo": 280}
    guns = [LASER | {"name": f"G{n}", "volume": v} for n, v in enumerate((5, 5, 25, 10, 10, 45))]
    craft = design(Spacecraft, tons.items(), volume=1000, acceleration=1, weapons=guns)
    assert list(spans(figures.hit_table(craft)).values()) == [
        5,
        8,
        10,
        10,
        5,
        2,
        6,
        10,
        1,
        5,
        28,
        10,
    ]
    assert list(spans(figures.weapon_table(craft)).values()) == [5, 5, 25, 10, 10, 45]
    assert figures.points_of(craft, craft.volume) == 100_000


def test_masts_take_half_of_all_hits():
    rows = [("Main", 3, "rigging"), ("Fore", 2, "rigging")]
    table = figures.hit_table(design(Ship, rows, volume=500, speed=8))
    assert spans(table) == {"Main": 30, "Fore": 20, "Empty space": 50}


@pytest.mark.parametrize(("tons", "value"), [(1, 100), (5, 62), (20, 41), (400, 16), (1000, 13)])
def test_defence_falls_with_size(tons, value):
    assert figures.defence_value(design(Spacecraft, volume=tons, acceleration=0)) == value


@pytest.mark.parametrize(
    ("ratio", "dm"), [(1, 0), (1.5, 10), (3, 15), (5, 15), (11, 30), (501, 60)]
)
def test_the_edge_of_manoeuvre(ratio, dm):
    assert figures.edge(ratio) == dm


def test_a_design_cannot_hold_more_than_its_volume_or_two_systems_of_one_name():
    with pytest.raises(ValidationError, match="more than its volume"):
        design(Vehicle, [("Engine", 3)], volume=2, speed=50)
    with pytest.raises(ValidationError, match="Two rows are called"):
        design(Vehicle, [("Engine", 1), ("engine", 1)], volume=2, speed=50)


def test_light_and_heavy_hits():
    shares = [gunnery.share_of_damage(margin) for margin in (-100, -50, -4, 0, 1, 55)]
    assert shares == [0, Fraction(1, 4), Fraction(1, 2), Fraction(1, 2), 1, Fraction(5, 4)]


def test_the_books_shot_does_600_and_costs_the_drive_30_percent():
    rows = [("Drive", 9.56, "engine")]
    craft = design(Spacecraft, rows, volume=100, protection=100, acceleration=0, weapons=[LASER])
    fight = Fight("space", craft)
    # 70 + 50 against 25 + 80; the drive; protection halved; a multiplier of 20.
    fight.do(fight.a, "fire:gun", [50, 80, 1, 4, 2])
    assert fight.b.state.hull_lost == 0
    assert fight.confirm().amount == 600
    assert fight.b.state.hull_lost == 600
    assert fight.craft(fight.b).thrust == pytest.approx(0.7)
    assert fight.plan(fight.a, "fire:gun")[0].barred == "Ready again in round 2."


def test_a_field_is_pierced_and_then_collapses_as_in_the_book():
    fight = Fight("space", design(Spacecraft, volume=100, acceleration=1, absorption=1000))
    target = fight.craft(fight.b)
    assert gunnery.through_field(target, 350, 1, ScriptedDice([70])) == 35
    assert target.state.burden == 315
    target.state.burden = 800
    assert gunnery.through_field(target, 400, 1, ScriptedDice([1, 26])) == 200
    assert (target.absorption, target.state.field_broken) == (0, False)


def test_excess_damage_passes_on_and_hull_damage_lowers_protection():
    rows = [("Turret", 0.05), ("Engine", 3, "engine")]
    car = design(Vehicle, rows, volume=10, speed=50, protection=20)
    fight = Fight("vehicles", car, transfer=True, holed=True)
    craft = fight.craft(fight.b)
    hits.ask(craft, [hits.Blow("turret", 200), hits.Blow("", 200)], "test")
    fight.confirm([50, 100, 2])
    assert {key: harm.lost for key, harm in craft.state.systems.items()} == {
        "turret": 25,
        "engine": 175,
    }
    assert craft.state.systems["turret"].destroyed
    assert craft.protection(hits.HULL) == 16


def test_a_failed_manoeuvre_leaves_four_points_and_a_good_one_bars_fixed_guns():
    fight = Fight("air")
    fight.do(fight.a, "manoeuvre", [10], daring=50)
    assert fight.a.state.points == 4
    fight.do(fight.b, "manoeuvre", [90], daring=100)
    assert "outflown" in fight.conflict.moves(fight.battle, fight.a)[0].barred
    with pytest.raises(RuleError, match="outflown"):
        fight.plan(fight.a, "fire:wing-cannon")
    edge = {m.origin: m.value for m in fight.plan(fight.b, "fire:wing-cannon")[2].modifiers}
    assert edge["Manoeuvre"] == 35


def test_a_ship_sinks_when_leaks_have_cost_half_its_hull():
    fight = Fight("naval")
    fight.b.state.leaks, fight.b.state.flooded = 1, 46_000
    upkeep.end_round(fight.craft(fight.b), 100, ScriptedDice([5]))
    assert fight.conflict.status(fight.battle, fight.b).words == "Sunk"


def test_heroes_take_the_posts_that_suit_them_and_use_their_own_skill():
    gunner, driver = person({"artillery-weapons": 12}), person({"vehicle": 10})
    fight = Fight("vehicles", people=[gunner, driver])
    assert [each.station for each in fight.people] == ["gunner", "pilot"]
    modifiers = fight.plan(fight.people[0], "fire:cannon")[2].modifiers
    assert sum(each.value for each in modifiers if each.origin != "Range and speed") == 30 + 60
    assert "steer" not in {move.key for move in fight.conflict.moves(fight.battle, fight.a)}


def test_200_riflemen_score_104_hits():
    assert salvo_hits(120, 110, 200) == 104
    assert [salvo_hits(100 + by, 100, 20) for by in (100, 75, 0, -90, -91)] == [20, 17, 10, 1, 0]


def test_the_books_unit_loses_300_points_and_ten_men():
    swords = [{"name": "Swords", "attack": 50, "damage": "3d6+3", "share": 25}]
    unit = design(Unit, members=200, lf=30, ed=30, impact=7, dodge=0, weapons=swords)
    fight = Fight("mass", unit, apart=1)
    fight.do(fight.a, "attack:swords", [50, 10, 3, 3, 4], modifier=200)
    assert fight.confirm().amount == 300
    assert troops_of(fight.battle, fight.b).strength == 190


def test_a_unit_that_loses_its_leader_tests_half_its_morale_and_can_be_rallied():
    fight = Fight("mass", people=[person({"leadership": 10})])
    fight.battle.ask(Pending("losses", fight.a.key, "test", 600))
    fight.confirm([90])
    assert troops_of(fight.battle, fight.a).morale == 35
    fight.confirm([64])
    assert fight.a.state.fate == "In flight"
    fight.do(fight.people[0], "post", post=f"{fight.a.key}:commander")
    fight.do(fight.people[0], "rally", [20, 5, 60])
    assert (fight.a.state.fate, fight.a.state.morale) == ("", 40)


@pytest.mark.parametrize("form", FORMS)
def test_whatever_is_tried_the_fight_goes_on_and_can_be_stored(form):
    for seed in range(3):
        whim, dice = random.Random(seed), RandomDice(seed)
        optional = {"holed": seed % 2, "transfer": seed % 2, "explosions": True}
        optional |= {"ground": "bad"} if form == "vehicles" else {}
        optional |= {"simple": seed == 2} if form == "space" else {}
        fight = Fight(form, people=[person(), person()][: seed % 3], apart=seed * 5, **optional)
        battle, conflict = fight.battle, fight.conflict
        for _ in range(40):
            for _ in range(3 * bool(battle.turn)):
                _try_something(fight, battle.fighters[battle.turn], whim, dice)
            while battle.pending:
                fight.confirm(dice)
            turns.end_turn(conflict, battle, dice)
        for each in battle.fighters.values():
            assert conflict.status(battle, each).words
            assert conflict.state.model_validate(each.state.model_dump(mode="json")) == each.state
        conflict.end(battle, dice)


def _try_something(fight, actor, whim, dice):
    moves = fight.conflict.moves(fight.battle, actor)
    if moves := [each for each in moves if not each.barred and each.targets != []]:
        move = whim.choice(moves)
        fields = move.fields(Deed(fight.battle, actor, (move.targets or [])[:1]))
        typed = {f.name: whim.choice(f.options).value for f in fields if isinstance(f, Choice)}
        try:
            fight.plan(actor, move, **typed)
        except RuleError:
            return
        fight.do(actor, move, dice, **typed)


def test_a_casualty_who_is_dead_already_is_not_told_as_knocked_out():
    fight = Fight("vehicles", people=[person()])
    fight.people[0].sheet.combat.lf_lost = 200
    strike_down(fight.battle, fight.people[0])
    fight.confirm([1, 1, 1, 1, 1, 100])
    assert fight.battle.said[-1].text == "Sam is killed."
