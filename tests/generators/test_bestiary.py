from collections import Counter

import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.tables import RandomTable
from rules.games.classic.bestiary.animals import charts_of, make_animal
from rules.games.classic.bestiary.kinds import AnimalSubtype, Monster, Temper, Terrain
from rules.games.classic.bestiary.monsters import monster_sheet, monsters
from rules.games.classic.game import GAME
from rules.games.classic.generators.creatures import matching, mood
from rules.games.classic.sheet import ClassicSheet
from tests.generators.rolls import made


def sheet_of(rules, slug, dice=None):
    return monster_sheet(rules, rules.get(Monster, slug), dice or RandomDice(1))


def test_the_bestiary_has_the_books_95_monsters(book):
    types = Counter(monster.type for monster in monsters(book))
    assert types == {"beast": 71, "undead": 11, "outsider": 11, "humanoid": 2}
    assert len(book.get(RandomTable, "demon-abilities").rows) == 36 - 4  # Possession fills five.


def test_the_animal_rules_have_the_books_counts(book):
    charts = charts_of(book)
    assert (len(book.all(Terrain)), len(book.all(AnimalSubtype))) == (16, 15)
    assert (len(charts.sizes), len(charts.weapons)) == (20, 19)
    assert (len(charts.short_table), len(charts.long_table)) == (6, 11)


def test_the_deinonychus_is_as_the_book_explains_it(fantasy):
    sheet = sheet_of(fantasy, "deinonychus")
    assert list(sheet.scores.values()) == [9, 16, 9, 1, 9, 8]
    assert (sheet.skills["athletics"], sheet.skills["natural-weapons"]) == (2, 2)
    beast = sheet.beast
    assert [(a.name, a.damage) for a in beast.attacks.values()] == [
        ("Claws", "2d6"),
        ("Teeth", "2d6"),
    ]
    assert (beast.armour, beast.speed, beast.morale, beast.kilograms) == (1, 30, 1, 50)


def test_a_monster_keeps_its_pace_against_a_humans_six_metres(book):
    assert sheet_of(book, "deinonychus").beast.speed == 18


@pytest.mark.parametrize(
    ("slug", "upp"),
    [("camel", "J7C09A"), ("giant-centipede", "6A6035"), ("green-slime", "A5B080")],
)
def test_misprinted_profiles_are_mended(book, slug, upp):
    assert book.get(Monster, slug).upp == upp


def test_every_monster_makes_a_sheet_whose_attacks_can_be_rolled(fantasy):
    for monster in monsters(fantasy):
        sheet = ClassicSheet.load(sheet_of(fantasy, monster.slug).dump())
        assert sheet.beast.attacks, monster.name
        for row, attack in sheet.beast.attacks.items():
            subject = GAME.checks.subject(fantasy, sheet, f"weapon:beast:{row}")
            assert subject.title == attack.name


def test_a_beasts_sheet_has_instinct_and_pack_and_no_career(book):
    wolf = sheet_of(book, "wolf")
    sections = {section.slug: section for section in GAME.sections(book, wolf)}
    names = [line.label for line in sections["characteristics"].blocks[0].lines]
    assert names[-2:] == ["Instinct", "Pack"]
    assert "creature" in sections
    assert not {"careers", "species", "psionics"} & set(sections)
    assert GAME.layout.tagline(book, wolf) == "50 kg Beast (Chaser) · 7A7097"


def test_a_vampire_has_education_and_spells(fantasy):
    vampire = sheet_of(fantasy, "vampire")
    assert GAME.layout.digest(fantasy, vampire)["scores"]["Education"] == 9
    assert 1 <= len(vampire.sorcery.known) <= 6
    assert vampire.beast.harmed_by == "silver"


def test_an_imp_rolls_two_demon_abilities(book):
    imp = sheet_of(book, "imp", ScriptedDice([6, 3, 2, 4, 5]))
    names = [ability.name for ability in imp.beast.abilities.values()]
    assert names[-2:] == ["Possession", "Immune to lightning"]


def test_monsters_are_found_by_name_type_and_habitat(book):
    assert [monster.name for monster in matching(book, "wolf")] == ["Wolf"]
    assert len(matching(book, "undead")) == 11
    assert [monster.name for monster in matching(book, "Undead desert")] == ["Mummy"]
    with pytest.raises(RuleError, match="No monster fits"):
        made(book, "monster", RandomDice(1), monster="gazebo")


def test_an_animal_of_size_7_weighs_100_kg_with_3d6_in_each_physical_score(book):
    size = band_for(charts_of(book).sizes, 7)
    assert (size.kilograms, {size.strength, size.dexterity, size.endurance}) == (100, {"3d6"})


def test_a_hill_scavenger_is_built_by_the_five_steps(book):
    walker, hijacker, size_7 = [1], [4, 5], [3, 4]
    scores = [3, 3, 3, 4, 4, 4, 2, 2, 2, 2, 5, 5, 2, 3]
    two_ranks_of_recon, claws_plus_1, armour, speed = [2, 3, 3], [5, 5], [2, 3], [6]
    dice = ScriptedDice(
        walker + hijacker + size_7 + scores + two_ranks_of_recon + claws_plus_1 + armour + speed
    )
    animal = make_animal(book, book.get(Terrain, "hills"), "scavenger", dice)
    dice.finish()
    assert list(animal.sheet.scores.values()) == [9 + 2, 12, 6, 1, 10, 5 + 2]
    assert animal.sheet.skills["recon"] == 2
    attacks = {attack.name: attack.damage for attack in animal.beast.attacks.values()}
    assert attacks == {"Claws": "3d6", "Teeth": "2d6"}
    # Armour is read at 5 − 7 + size 7 + 2 for a scavenger, and speed is (6 − 4) × 6 m.
    assert (animal.beast.armour, animal.beast.speed, animal.appearing) == (2, 12, "2d6")


def test_an_encounter_table_has_ten_animals_and_an_event_on_10(book):
    rows = made(book, "animal-table", RandomDice(1), terrain="hills").findings
    assert [row.label for row in rows] == [str(total) for total in range(2, 13)]
    assert [row.label for row in rows if row.sheet is None] == ["10"]


@pytest.mark.parametrize(("total", "word"), [(6, "flees"), (7, "stands"), (8, "attacks")])
def test_a_grazer_flees_stands_or_attacks(total, word):
    assert word in mood(Temper(attacks_on=8, flees_on=6), total)
