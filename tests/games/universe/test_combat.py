from contextlib import suppress

import pytest

from campaigns.conflict.scene import Scene
from rules.engine.conflict import turns
from rules.engine.dice import RandomDice, pick
from rules.engine.errors import RuleError
from rules.games.universe.combat import fray, initiative
from rules.games.universe.combat.foes import sheet_of
from rules.games.universe.combat.kinds import Creature, Opponent
from rules.games.universe.combat.state import Footing
from rules.games.universe.gear import robots
from rules.games.universe.gear.kinds import Attire, Weapon
from rules.games.universe.gear.state import Item
from tests.games.universe.outfits import CONFLICT, Duel, book, chance, equipped
from tests.house.desk import Form
from tests.support.tables import Table


def beast(**figures):
    return sheet_of(book().get(Creature, "ridge-courser").model_copy(update=figures))


def rifleman(**more):
    return equipped("rifle", skills={"longarms": 3}, dexterity=8, **more)


def test_movement_adds_terrain_world_and_gravity_skill():
    hero = equipped(agility=7)
    hero.gravities["light"] = 1
    assert Duel(hero, environ="woods-hills", size="size-4").hero.actions == 6
    assert Duel(hero, environ="forest-peaks").hero.actions == 1


def test_a_city_gives_cover_and_its_own_level_but_slows_nobody():
    duel = Duel(rifleman(), hexes=6, environ="urban")
    duel.hero.sheet.urban = 4
    assert duel.check("fire:rifle").chance == 20 - 3 * 4 + 8 + 9
    assert (duel.hero.actions, initiative.value(duel.battle, duel.hero)) == (5, 5 + 4)


def test_terrain_and_darkness_limit_sight():
    assert fray.ground(Duel(equipped(), environ="forest-mountains").battle).sight() == 10
    with pytest.raises(RuleError, match="ends at 10 hexes"):
        Duel(rifleman(), hexes=11, dark=1).check("fire:rifle")


def test_the_chance_to_hit_counts_range_terrain_recoil_and_posture():
    duel = Duel(rifleman(), hexes=6, environ="woods-hills")
    assert duel.check("fire:rifle").chance == 20 - 2 * 4 + 8 + 9
    fray.fall_prone(duel.foe)
    assert duel.check("fire:rifle", shots=3, roving=1).chance == 20 - 16 + 17 - 10 - 20
    assert chance(rifleman(), "fire:rifle", hexes=6, environ="woods-hills") == 29


def test_the_unskilled_fire_once_at_the_base_chance_and_standing_still():
    duel = Duel(equipped("rifle"), hexes=3)
    assert duel.check("fire:rifle", shots=3).chance == 35
    duel.do("move", hexes=1)
    with pytest.raises(RuleError, match="unskilled"):
        duel.check("fire:rifle")


def test_a_volley_is_one_hit_earns_once_and_empties_the_gun():
    duel = Duel(equipped("paint-gun-civ-8", skills={"paint-gun": 2}), hexes=2)
    duel.do("fire:paint-gun-civ-8", 10, 20, 99, 5, 2, shots=4)
    assert duel.waiting == [("2", 3 * 8 + 2)]
    assert duel.hero.sheet.experience == {"paint-gun": 1}
    assert "reloaded" in duel.move("fire:paint-gun-civ-8").barred


def test_shock_costs_this_round_and_the_next():
    duel = Duel(rifleman(), equipped(endurance=12), hexes=2)
    duel.do("fire:rifle", 15, 1)
    duel.confirm(3)
    assert duel.foe.sheet.harm.lost == {"endurance": 4}
    duel.end_turn(1, 9)
    assert (duel.battle.round, duel.battle.turn) == (2, "1")
    duel.end_turn(1, 9)
    assert (duel.battle.round, duel.battle.turn) == (3, "2")
    assert "Get up" in duel.move("move", duel.foe).barred


def test_a_hit_confirmed_late_costs_no_extra_round():
    duel = Duel(rifleman(), equipped(endurance=12), hexes=2)
    duel.do("fire:rifle", 15, 1)
    duel.end_turn()
    duel.end_turn(9, 1)
    duel.confirm(3)
    assert duel.foe.conditions[fray.SHOCKED].rounds == 1


def test_ready_made_people_come_armed():
    for foe in book().all(Opponent):
        sheet = CONFLICT.recruit(book(), f"person:{foe.slug}", RandomDice(1)).sheet
        duel = Duel(sheet, hexes=2)
        assert duel.hero.actions > 1
        assert CONFLICT.moves(duel.battle, duel.hero)[0].key.startswith("fire:")


@pytest.mark.parametrize(
    ("skills", "passes"), [({}, [5, 6, 7, 8, 9]), ({"battlefield": 3}, [4, 5, 6, 7, 8, 9, 10])]
)
def test_willpower_is_a_die_near_aggression(skills, passes):
    for face in range(1, 11):
        duel = Duel(rifleman(), equipped(aggression=7, skills=skills), hexes=8)
        duel.do("fire:rifle", 99)
        duel.end_turn(face)
        nerve = "" if face in passes else "rash" if face < 7 else "cowering"
        assert duel.foe.state.round.nerve == nerve
        assert duel.foe.position == (3 if nerve == "rash" else 8)


def test_initiative_is_the_leaders_value_and_a_die_and_ties_are_rolled_again():
    hero = equipped(leadership=4, intelligence=8, skills={"battlefield": 2})
    duel = Duel(hero, beast(initiative=9), faces=[2, 3, 10, 4], opening="")
    assert (duel.hero.initiative, duel.foe.initiative) == (8 + 2 + 10, 9 + 4)
    assert hero.experience == {"battlefield": 1}
    assert initiative.value(Duel(hero).battle, duel.hero) == 4 + 2 * 2


def test_an_unaware_party_is_pounced_on_and_slow_to_recover():
    hero = equipped("neuroscanner", skills={"battlefield": 2, "life-sense": 2})
    hero.environs["forest-hills"] = 3
    duel = Duel(hero, beast(initiative=14), 9, [20, 1], environ="forest-hills", unaware="roll")
    assert initiative.awareness_chance(duel.battle) == 14 * 3 - 6 - 2 - 10 - 4
    assert (duel.battle.turn, duel.foe.position, duel.hero.surprised) == ("2", 0, True)
    duel.end_turn(5, 5)
    assert duel.hero.initiative == 5 + 3 + 2 + 5 - 3


def test_close_combat_hurts_whoever_is_weaker():
    duel = Duel(equipped(agility=9), beast(combat=6, agility=7))
    assert [each.value for each in duel.check("close-attack").modifiers] == [5, -18]
    duel.do("close-attack", 3)
    assert duel.waiting == [("1", 5)]


def test_a_hold_spares_three_points_and_stops_everything():
    duel = Duel(equipped(agility=9, skills={"unarmed-combat": 3}))
    duel.do("close-attack", 9, restrain=1)
    assert duel.waiting == [("2", (18 - 3 + 9) // 2)]
    duel.confirm(1)
    assert duel.foe.sheet.harm.lost == {"endurance": 3}
    assert duel.hero.sheet.experience == {"unarmed-combat": 1}
    assert "restrained" in duel.move("move", duel.foe).barred


def test_a_grenade_scatters_and_is_used_up():
    duel = Duel(equipped("fragmentation-grenade"), hexes=2)
    duel.do("fire:fragmentation-grenade", 55, 1, 3, 4)
    assert duel.waiting == [("1", 28), ("2", 29)]
    assert not duel.hero.sheet.kit.items


def test_poison_from_a_needle_works_every_round():
    duel = Duel(equipped("needle-pistol"), hexes=1)
    duel.do("fire:needle-pistol", 5, 1, toxin="poison")
    duel.confirm(1, 1, 9)
    duel.end_turn(9, 1)
    assert duel.foe.sheet.harm.lost == {"strength": 1, "endurance": 1}


def test_an_owners_robot_wrecks_a_car_and_takes_their_round():
    hero = equipped()
    robots.give_robot(book(), hero, "manner-36sd", ["weapon-target"], ["rifle"])
    duel = Duel(hero, hexes=3, state=Footing(vehicle=Item(name="Car")))
    assert duel.check("fire:1:rifle", shots=2).chance == 35 + 8 + 16 + 40
    duel.do("fire:1:rifle", 50, 50, 9, 9, 1, shots=2)
    duel.confirm()
    assert (duel.battle.round, CONFLICT.status(duel.battle, duel.foe).words) == (2, "Heavy damage")


@pytest.mark.parametrize("seed", range(12))
def test_any_fight_of_open_moves_runs(seed):
    dice = RandomDice(seed)

    def anyone():
        weapon, attire = pick(dice, book().all(Weapon)), pick(dice, book().all(Attire))
        skills = {weapon.skills[0]: dice.roll(3) - 1}
        return equipped(weapon.slug, attire.slug, "jetpack", skills=skills, strength=99)

    foe = sheet_of(pick(dice, book().all(Creature))) if seed % 2 else anyone()
    duel = Duel(anyone(), foe, hexes=dice.roll(4))
    for _ in range(60):
        actor = duel.battle.fighters.get(duel.battle.turn)
        moves = [m for m in CONFLICT.moves(duel.battle, actor) if not m.barred] if actor else []
        with suppress(RuleError):
            if moves:
                duel.make(moves[0] if dice.roll(2) == 1 else pick(dice, moves), actor, dice, {})
        duel.settle(dice)
        if dice.roll(2) == 1:
            turns.end_turn(CONFLICT, duel.battle, dice)
        assert all(CONFLICT.status(duel.battle, each).words for each in (duel.hero, duel.foe))


def test_a_hero_buys_a_rifle_and_kills_the_referees_creature_through_the_pages(db):
    table = Table("universe")
    referee, player = table.referee.client, table.player.client
    table.write(table.hero, money=1000, skills={"longarms": 3}, kit={"items": {}})
    shop = f"{table.hero.get_absolute_url()}shop/?permit=1"
    player.post(shop, {"ware": "rifle", "quantity": "1", "key": "a"})

    ratings = {"combat": "4", "agility": "8", "aggression": "8", "initiative": "9"}
    Form(table, "house-new", "creature").save(name="Dust Wolf", description="Lean.", **ratings)

    def battle():
        return Scene.running(table.campaign).battle

    referee.post(table.url("conflict-open"), {"name": "The ridge"})
    for foe in ("dust-wolf", "robot:manner-31b", "vehicle:rover"):
        referee.post(table.url("conflict-muster"), {"foe": foe, "gun": "rifle"})
    referee.post(table.url("conflict-begin"))
    hero, wolf = (
        next(key for key, each in battle().fighters.items() if each.name == name)
        for name in (table.hero.name, "Dust Wolf")
    )
    referee.post(table.url("conflict-adjust", hero), {"turn": "1"})
    url = f"{table.url('conflict-move', hero)}?move=fire:rifle"
    assert "d100, at or under" in player.get(url).text
    assert referee.post(url, {"go": "1", "at": wolf, "faces": "10"}).status_code == 302
    (pending,) = battle().pending
    referee.post(table.url("conflict-waive", pending), {"amount": "30"})
    referee.post(table.url("conflict-answer", next(iter(battle().pending))), {"go": "1"})
    log = player.get(table.url("table")).text
    assert "Dust Wolf is dead." in log
    assert "Combat Rating" not in log

    referee.post(table.url("conflict-end"))
    table.hero.refresh_from_db()
    assert (table.hero.sheet().money, table.hero.sheet().experience["longarms"]) == (200, 1)
