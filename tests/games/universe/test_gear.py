import pytest

from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.games.universe.game import GAME
from rules.games.universe.gear import kinds, kit, load, prices, robots
from rules.games.universe.gear.catalogue import article, on_offer
from rules.games.universe.kinds import Environ
from tests.games.universe.outfits import as_typed, book, chance, equipped, play


def quote(slug, roll=prices.FAIR_ROLL, **place):
    return prices.quote(
        book(), article(book(), slug), read_answer(prices.PLACE, as_typed(place)), roll
    )


def damaged(slug, damage, *more, wear=0, **sheet):
    sheet = equipped(slug, *more, **sheet)
    sheet.kit.items["1"].damage, sheet.kit.items["1"].wear = damage, wear
    return sheet


def test_the_catalogues_are_as_long_as_the_charts():
    # Vehicles: 15 land, 5 marine and 10 air, and the jetpack. Equipment: 50, and 9 from the text.
    counts = {
        kinds.Weapon: 26,
        kinds.Attire: 16,
        kinds.Vehicle: 31,
        kinds.Equipment: 59,
        kinds.Chassis: 15,
        kinds.System: 35,
    }
    assert {kind: len(book().all(kind)) for kind in counts} == counts
    assert sum(system.price is None for system in book().all(kinds.System)) == 1


def test_everything_on_offer_is_found_by_its_name():
    assert all(article(book(), goods.name) is goods for goods in on_offer(book()))


@pytest.mark.parametrize(
    ("slug", "place", "mils"),
    [
        ("binoculars", {"civ_level": 5}, 100),
        ("binoculars", {"civ_level": 4}, 200),
        ("binoculars", {"civ_level": 3}, 1000),
        ("binoculars", {"civ_level": 2, "black_market": 1, "law_level": 4}, 4000),
        ("holographer", {"civ_level": 7, "roll": 0}, 1500),
        ("holographer", {"civ_level": 7, "roll": 85}, 4350),
        ("holographer", {"civ_level": 6, "roll": 25}, 3750),
        ("rifle", {"permit": 1}, 800),
        ("rifle", {"black_market": 1, "law_level": 3}, 2400),
        ("pistol", {"law_level": 0}, 80),
    ],
)
def test_prices_follow_civ_level_law_and_the_roll(slug, place, mils):
    assert (quote(slug, **place).price, quote(slug, **place).barred) == (mils, "")


def test_contraband_and_imports_are_not_sold_everywhere():
    assert "black market" in quote("arc-gun", civ_level=8, permit=1).barred
    assert "cities" in quote("holographer", civ_level=6, urban=0).barred


def test_bargaining_takes_its_margin_off_the_price_roll():
    sheet = equipped(skills={"trading": 3}, empathy=6, money=5000)
    # Chance 35, rolled 25; then 60 − 10 − 20 is 30, which is 85%.
    terms = {"goods": "holographer", "bargain": 1, "supply": "abundant"}
    play("haggle", sheet, terms, {}, "buy", faces=[25, 60])
    assert (sheet.money, sheet.kit.items["1"].name) == (5000 - 2550, "Holographer")


def test_load_is_measured_against_strength_and_gravity():
    sheet = equipped("rifle", "sword", strength=5)
    burdens = [load.load(book(), sheet, g).burden for g in (0, 1, 1.3, 4, 4.5)]
    assert burdens == ["Unhindered", "Unhindered", "Hindered", "Hindered", "Cannot move"]


@pytest.mark.parametrize(("level", "hexes"), [(0, 2), (2, 6), (4, 6), (5, 12), (6, 18)])
def test_augmented_armor_slows_the_novice_and_speeds_the_expert(level, hexes):
    sheet = equipped("impact-armor-civ-7", skills={"body-armor": level})
    assert load.suited(book(), sheet, 6) == hexes
    assert load.load(book(), sheet, 1).kilograms == (0 if level >= 3 else 18)


def test_a_vehicle_is_slowed_or_stopped_by_terrain():
    rover, car = article(book(), "rover"), article(book(), "car")
    slugs = ("barren-flat", "woods-peaks", "forest-peaks", "water-surface")
    flat, woods, peaks, sea = (book().get(Environ, slug) for slug in slugs)
    assert [rover.over(each, 75) for each in (flat, woods, peaks, sea)] == [75, 37, 0, 0]
    assert car.over(book().get(Environ, "barren-hills"), 200) == 133


def test_a_robot_is_built_within_its_capacity_and_costs_its_chassis():
    sheet = equipped(money=300_000)
    with pytest.raises(RuleError, match="Hardware comes to 2, and the Frazette Blue holds 1"):
        play("build-robot", sheet, "frazette-blue", ["bio", "recorder"])
    with pytest.raises(RuleError, match="needs the Weapon Target system"):
        play("build-robot", sheet, "frazette-blue", ["gun-rifle"])
    with pytest.raises(RuleError, match="Civ Level 8 robot"):
        play("build-robot", sheet, "manner-36sd", ["self-activation"])
    with pytest.raises(RuleError, match="military weapon"):
        play("build-robot", sheet, "frazette-blue", ["arc-gun"], {})
    parts = ["medical", "self-activation", "holographer", "wrist-controller"]
    play("build-robot", sheet, "manner-50sd", parts, {"name": "Nurse", "civ_level": 8})
    assert sheet.money == 300_000 - 205_000
    assert kit.aids(book(), sheet, "treatment")[0].levels == 3
    play("refit-robot", sheet, ["medical"], ["pilot"], {}, about="1")
    assert sheet.money == 95_000 - 55_000
    assert chance(sheet, "robot:1:pilot", base=25) == 25 + 36


@pytest.mark.parametrize(
    ("system", "reason"), [("learning", "Civ Level 8"), ("aquatic", "too big")]
)
def test_a_system_that_could_never_fit_is_barred(system, reason):
    with pytest.raises(RuleError, match=reason):
        play("build-robot", equipped(), "frazette-blue", [system])


def test_a_robots_gun_is_two_levels_under_the_maximum():
    robot = robots.assembled(book(), "manner-36sd", ["weapon-target"], ["paint-gun-civ-6"])
    assert [level for _, level in robots.arms(book(), robot)] == [5]


def test_a_repair_service_charges_by_the_hour():
    sheet = damaged("car", "heavy", money=3000)
    assert "after 1 day" in play("repair", sheet, "service", about="item:1")
    assert (sheet.money, sheet.kit.items["1"].damage) == (600, "")


def test_a_repair_is_shortened_by_its_margin():
    # 50 + 4 + (2 + 2)² is 70. A roll of 30 leaves 60% of 24 hours.
    sheet = damaged(
        "rover", "superficial", "vehicle-kit-civ-8", skills={"vehicle-tech": 2}, intelligence=4
    )
    assert "14 hours 24 minutes" in play("repair", sheet, "self", {}, faces=[30], about="item:1")
    assert sheet.experience == {"vehicle-tech": 1}


def test_the_unskilled_and_the_ill_equipped_cannot_repair():
    with pytest.raises(RuleError, match="unskilled"):
        play("repair", damaged("rifle", "heavy", "weapon-kit-civ-8"), "self", about="item:1")
    sheet = damaged("rifle", "partial", "weapon-kit-civ-6", skills={"weapon-tech": 4})
    with pytest.raises(RuleError, match="No kit"):
        play("repair", sheet, "self", about="item:1")


@pytest.mark.parametrize(("tool", "wear"), [("suit-kit", 1), ("armor-kit-civ-7", 0)])
def test_only_an_armor_kit_gives_back_defense(tool, wear):
    sheet = damaged("impact-armor-civ-7", "light", tool, wear=1, skills={"suit-tech": 4})
    play("repair", sheet, "self", {}, faces=[5], about="item:1")
    assert (sheet.kit.items["1"].damage, sheet.kit.items["1"].wear) == ("", wear)


@pytest.mark.parametrize(
    ("tool", "highest"), [("suit-kit", 20 + 5 + 16), ("armor-kit-civ-7", 20 + 5 + 9)]
)
def test_punctures_alone_are_mended_at_the_full_level(tool, highest):
    for roll, left in ((highest, ""), (highest + 1, "light")):
        sheet = damaged("impact-armor-civ-7", "light", tool, skills={"suit-tech": 4})
        play("repair", sheet, "self", {}, faces=[roll], about="item:1")
        assert sheet.kit.items["1"].damage == left


def test_a_force_field_is_mended_with_the_lower_of_energy_tech_and_physics():
    sheet = damaged("force-field", "light", "electrokit-civ-7", skills={"energy-tech": 6})
    with pytest.raises(RuleError, match="Physics"):
        play("repair", sheet, "self", about="item:1")
    sheet.skills["physics"] = 1
    assert "given up" in play("repair", sheet, "self", {}, faces=[20 + 5 + 4 + 1], about="item:1")


def test_a_robot_with_more_than_a_scratch_needs_a_robot_kit():
    sheet = equipped("electrokit-civ-8", skills={"compu-robot-tech": 4})
    robots.give_robot(book(), sheet, "manner-36sd", [])
    sheet.kit.robots["1"].damage = "light"
    with pytest.raises(RuleError, match="No kit"):
        play("repair", sheet, "self", about="robot:1")
    kit.give(book(), sheet, "robot-kit")
    assert "is repaired" in play("repair", sheet, "self", {}, faces=[34], about="robot:1")


def test_the_printed_repair_formula_is_an_option():
    sheet, checks = equipped(skills={"weapon-tech": 2}, intelligence=6), GAME.checks
    rules = book().with_options(GAME.options(repair_squares_intelligence=True))
    assert chance(sheet, "repair:weapon-tech", grade="light") == 20 + 4 + 6
    subject = checks.subject(rules, sheet, "repair:weapon-tech")
    assert checks.check(rules, subject, {"grade": "light"}).chance == 20 + 4 + 36


def test_damage_travels_with_a_gift():
    giver, taker, goods = damaged("armor-vest", "light", wear=1), equipped(), kit.Possessions()
    (lot,) = goods.lots(giver)
    goods.take(giver, lot)
    goods.give(book(), taker, lot)
    assert not giver.kit.items
    assert (taker.kit.items["1"].damage, taker.kit.items["1"].wear) == ("light", 1)
