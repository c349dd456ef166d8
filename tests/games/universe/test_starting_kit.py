import pytest

from rules.engine.dice import RandomDice
from rules.games.universe.game import GAME
from rules.games.universe.gear import load
from rules.games.universe.gear.catalogue import at_hand
from rules.games.universe.gear.kinds import Weapon
from tests.games.universe.outfits import book, equipped, play
from tests.games.universe.people import begin


def offered(sheet):
    return [action.procedure for action in GAME.sections(book(), sheet)[0].actions]


def names(sheet):
    return [item.name for item in sheet.kit.items.values()]


@pytest.mark.parametrize(
    ("choice", "weapon", "price"), [("open", "Musket", 300), ("permit", "Rifle", 800)]
)
def test_a_kit_suits_the_skills_and_is_paid_for(choice, weapon, price):
    hero = equipped(skills={"longarms": 2}, money=6000, strength=9)
    assert offered(hero) == ["starting-kit"]
    play("starting-kit", hero, choice)
    assert names(hero) == [weapon, "Armor Vest", "Flashlight", "Headset Radio"]
    assert hero.money == 6000 - price - 1500 - 200 - 100
    assert offered(hero) == []


def test_a_kit_keeps_to_half_the_purse_and_a_free_load():
    poor, weak = equipped(money=100), equipped(money=9000, strength=1)
    for hero in (poor, weak):
        play("starting-kit", hero, "open")
    assert (names(poor), names(weak)) == (["Dagger"], ["Dagger", "Flashlight"])
    assert load.load(book(), weak, 1).burden == "Unhindered"


def test_a_weak_hero_stows_what_would_slow_them_and_keeps_a_weapon_in_hand():
    """Strength 1 carries 1 kg freely and cannot move under more than 4. The scanner weighs 7."""
    hero = equipped("Geoscanner (Civ 8)", "sword", strength=1)
    load.lighten(book(), hero)
    assert [item.place for item in hero.kit.items.values()] == ["stowed", "carried"]


def test_nobody_leaves_a_profession_too_laden_to_move():
    people = (GAME.generate(book(), RandomDice(seed)) for seed in range(150))
    assert "Cannot move" not in {load.load(book(), each, 1).burden for each in people}


def test_no_kit_is_offered_to_the_armed_the_penniless_or_one_who_declined():
    hero = equipped(money=5000)
    play("starting-kit", hero, "none")
    assert (names(hero), hero.money) == ([], 5000)
    assert offered(hero) == offered(equipped("sword", money=5000)) == offered(equipped()) == []


def test_an_npc_is_armed_and_the_wizard_spends_nothing_unasked():
    npc, run = GAME.generate(book(), RandomDice(3)), begin("create")
    run.finish(RandomDice(3))
    assert at_hand(book(), npc, Weapon)
    assert run.tale.sheet.money > npc.money
    assert offered(run.tale.sheet) == ["starting-kit"]


def test_the_fully_laden_are_offered_a_blade_with_a_warning():
    hero = equipped("basic-repair-kit", money=1200)
    assert "fully laden" in begin("starting-kit", hero).prompt.text
    play("starting-kit", hero, "open")
    assert names(hero) == ["Basic Repair Kit", "Dagger"]
