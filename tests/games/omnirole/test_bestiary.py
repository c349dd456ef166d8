"""The bestiary, against the book's printed values."""

from collections import Counter

import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.generators import Scribe, generators_of
from rules.games.omnirole.bestiary import catalogue, making
from rules.games.omnirole.bestiary.kinds import Creature, WereForm
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.game import GAME
from rules.games.omnirole.sheet import OmniSheet
from tests.games.omnirole.making import book, checking


def made(key, dice=None, **asked):
    return catalogue.sheet_of(book(), key if ":" in key else f"creature:{key}", asked, dice)


def attacks(sheet):
    return {each.name: (each.value, each.damage) for each in sheet.combat.block.attacks.values()}


def generated(slug, **typed):
    generator = generators_of(GAME.features, book())[slug]
    asked = read_answer(generator.fields(book()), {k: str(v) for k, v in typed.items()})
    return generator.make(book(), asked, Scribe(RandomDice(1)))


def test_the_counts():
    assert Counter(each.realm for each in book().all(Creature)) == {"real": 40, "fantasy": 71}
    assert len(book().all(WereForm)) == 5
    assert len({each.description for each in book().all(Creature)}) == 111


def test_the_average_orc_elf_and_dwarf():
    orc = made("orc")
    block = orc.combat.block
    assert attacks(orc)["Battleaxe"] == (93, "3d8+3")
    assert (block.dodge, block.lf, block.ed, block.morale) == (52, 41, 52, 50)
    assert attacks(made("elf"))["Sword"][0] == 88
    assert attacks(made("dwarf"))["Battleaxe"][1] == "3d8+2"


def test_an_individual_is_worked_out_from_its_own_dice():
    # ST 18, DX 11, HT 12, RE 6; IN, CH, AP; LF; ED; dodge 3, axe 15, fist 7.
    dice = ScriptedDice([6, 6, 1, 1, 1, 1, 1, 10, 10, 1, 1, 1, 10, 1])
    orc = made("orc", dice, rolled=True)
    dice.finish()
    block = orc.combat.block
    assert (block.lf, block.ed, block.dodge) == (20 + 24, 2 * (2 + 12), 11 + 12 + 15)
    assert attacks(orc) == {"Battleaxe": (44 + 75, "3d8+4"), "Fist": (44 + 35, "2d3+2")}


def test_an_elemental_goes_by_its_order():
    ice = made("ice-elemental", order=4)
    block = ice.combat.block
    assert (ice.scores["strength"], ice.scores["health"], ice.scores["reaction"]) == (22, 18, 9)
    assert (block.lf, block.ed, block.armor, block.dodge) == (11 + 36, 2 * (11 + 18), 5, 49)
    assert attacks(ice)["Ice arm"] == (75, "4d8+2")


def test_more_heads_bite_and_breathe_more():
    block = made("green-dragon", heads=3).combat.block
    times = {each.name: each.times for each in block.attacks.values()}
    assert times == {"Bite": 3, "Fire breath": 3, "Claw": 2, "Tail": 1}
    assert block.lf == round(261 * 1.2)


def test_a_werewolfs_two_forms():
    true, mixed = made("true-form:werewolf"), made("mixed-form:werewolf")
    assert (true.scores["strength"], true.scores["health"]) == (15 + 2, 14 + 2)
    assert (true.combat.block.lf, true.scores["intelligence"]) == (19 + 32, 11)
    assert [mixed.scores[each] for each in ("strength", "health", "intelligence")] == [17, 14, 6]
    assert (mixed.combat.block.lf, mixed.combat.block.speed) == (11 + 28, 6)
    assert attacks(mixed) == {"Bite": (42 + 55, "2d6+2")}
    assert true.combat.block.regeneration == mixed.combat.block.regeneration == 22


def test_the_undead_never_tire_and_an_innate_power_is_a_check():
    assert not vitals.tires(made("zombie"))
    (gaze,) = (o for o in GAME.checks.subjects(book(), made("medusa")) if "gaze" in o.label)
    assert sum(each.value for each in checking(made("medusa"), gaze.value)[2].modifiers) == 80


def test_every_creature_can_be_rolled_stored_and_drawn():
    for option in catalogue.options(book()):
        sheet = made(option.value, RandomDice(1), rolled=True)
        assert OmniSheet.load(sheet.dump()) == sheet
        assert "creature" in {section.slug for section in GAME.sections(book(), sheet)}


def test_printed_attacks_follow_the_formula():
    for entry in book().all(Creature):
        scores = {each.score: each.average for each in entry.scores}
        strength, deft = scores.get("ST", scores.get("DX", 0)), scores.get("DX", 0)
        for attack in (each for each in entry.attacks if each.level):
            exact = 1.5 * (min(strength, 30) + deft) + 5 * making.usual_level(attack.level)
            assert attack.value == int(exact + 0.5), entry.name


def test_a_demon_has_200_points_an_order_and_pays_for_its_gifts():
    (found,) = generated("demon", order=2, dark=1, **{"gift-no-ed": 1}).findings
    sheet = OmniSheet.load(found.sheet)
    assert sheet.budget == 2 * 250 - 200
    assert not vitals.tires(sheet)
    with pytest.raises(RuleError, match="must leave 50"):
        generated("demon", order=2, **{"gift-life-kept-at-home": 1})


def test_the_generator_rolls_a_pack_one_by_one():
    wolves = generated("creature", creature="creature:wolf", number=6).findings
    assert len({OmniSheet.load(each.sheet).combat.block.lf for each in wolves}) > 1
