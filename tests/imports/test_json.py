import json

import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.sheet import Connection
from rules.formats import own
from rules.formats.reading import book_of
from rules.games.classic.game import GAME
from rules.games.classic.skills.kinds import Skill
from rules.games.registry import GAMES
from tests.imports.files import actor, actor_file, only, read, sheets

JUGGLING = Skill(
    slug="juggling", name="Fire Juggling", source="House", origin="house", description="Hot."
)


@pytest.mark.parametrize("layout", ["system", "data"])
def test_an_actor_brings_scores_skills_gear_money_and_prose(layout):
    sheet = only(
        actor_file(
            layout=layout,
            gender="Woman",
            homeWorld="Halvard",
            finances={"cash": "Cr1.5k", "debt": "2,000", "pension": "0"},
            financeValues={"cash": 0, "pension": 40},
            bio="<p>Born &amp; bred<br>aloft.</p><script>alert(1)</script>",
            contacts="<ul><li>Old Wen</li></ul>",
        )
    )
    assert (sheet.name, sheet.age, sheet.gender) == ("Odile Marsh", 42, "Woman")
    assert (list(sheet.scores.values()), sheet.current("endurance")) == ([16, 0, 8, 9, 10, 11], 5)
    assert (sheet.psionics.strength, sheet.service.homeworld) == (None, "Halvard")
    assert sheet.skills == {"computer": 2, "zero-g": 0, "juggling": 1}
    assert (sheet.cash, sheet.debt, sheet.service.pension) == (150_000, 200_000, 4000)
    assert [(i.name, i.quantity, i.place, i.grams) for i in sheet.kit.rows.values()] == [
        ("Cloth", 1, "worn", 0),
        ("Tin whistle", 3, "stowed", 250),
    ]
    assert sheet.story == (
        "Born & bred\naloft.\n\nNotes from the import\nContacts: Old Wen\n"
        "Trait: Night owl. Never sleeps."
    )


def test_an_animal_becomes_a_creature_with_attacks():
    weapons = [("Bite", "weapon", {"damage": "2d6"}), ("Shove", "weapon", {"damage": "max(@a, 1)"})]
    kind = {"niche": "carnivore", "subtype": "chaser"}
    sheet = only(
        actor_file(kind="animal", items=weapons, animalType=kind, primaryArmor={"value": 2})
    )
    assert (sheet.beast.nature, sheet.beast.armour) == ("Chaser (Carnivore)", 2)
    assert [(each.name, each.damage) for each in sheet.beast.attacks.values()] == [("Bite", "2d6")]
    assert "Shove. Damage max(@a, 1)." in sheet.story


def test_odd_fields_of_an_actor_are_reported_and_kept():
    items = [("Recon", "skills", {"value": "high"}), ("Rope", "tool", {"quantity": 1.5})]
    reading = read(actor_file(age={"value": "old"}, finances={"cash": "a chest"}, items=items))
    assert len(reading.problems) == 4
    assert all(kept in sheets(reading)[0].story for kept in ("old", "a chest", "high", "Rope"))


def test_a_database_gives_the_last_state_of_each_actor_that_is_left():
    lines = [
        {**actor(name="Before"), "_id": "a"},
        {**actor(name="Gone"), "_id": "b"},
        actor(name="The Wren", kind="ship"),
        {**actor(name="Wizard"), "_stats": {"systemId": "another"}},
        {**actor(name="After"), "_id": "a"},
        {"$$deleted": True, "_id": "b"},
    ]
    reading = read("\n".join([*map(json.dumps, lines), '{"name": "Cut', json.dumps(actor())]))
    assert [sheet.name for sheet in sheets(reading)] == ["After", "Odile Marsh"]
    assert [problem.line for problem in reading.problems] == [3, 4, 7]


def test_our_own_file_loses_nothing_of_any_game():
    dice = RandomDice(2)
    went = [
        own.Portable(game, game.generate(book_of(game), dice))
        for game in GAMES.values()
        for _ in range(5)
    ]
    juggler = GAME.sheet(name="Jo", skills={"juggling": 2})
    went.append(own.Portable(GAME, juggler, [JUGGLING], {"setting": "fantasy"}))
    reading = read(own.write(went))
    assert reading.problems == []
    assert [own.record(each.character) for each in reading.characters] == list(
        map(own.record, went)
    )
    assert sheets(reading) == [each.sheet for each in went]
    assert reading.characters[-1].digest["skills"] == {"Fire Juggling": 2}


def test_a_link_to_an_npc_neither_leaves_nor_arrives():
    sheet = GAME.sheet(connections={"1": Connection(name="Wen", npc=57)})
    text = own.write([own.Portable(GAME, sheet)])
    assert "57" not in text
    assert only(text.replace('"Wen"', '"Wen", "npc": 57')).connections["1"].npc is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "no game called “chess”"),
        ({"sheet_version": 99}, "newer Märchen"),
        ({"sheet": {"scores": {}}}, "lacks a part"),
        ({"sheet": {"age": 10**9}}, "Age is 1,000,000,000"),
        ({"sheet": {"cash": 10**30}}, "15 digits"),
        ({"sheet": {"connections": {"x": {}}}}, "needs a number"),
        ({"options": {"setting": "noir"}}, "Setting"),
    ],
)
def test_an_unsound_character_is_left_out_and_the_rest_come(change, cause):
    file = json.loads(own.write([own.Portable(GAME, GAME.sheet(name=name)) for name in "AB"]))
    file["characters"][0] |= change
    reading = read(json.dumps(file))
    assert [sheet.name for sheet in sheets(reading)] == ["B"]
    assert cause in reading.problems[0].message


def test_a_file_from_a_later_release_is_refused():
    with pytest.raises(RuleError, match="newer Märchen"):
        read('{"format": "marchen-characters", "version": 2, "characters": []}')
