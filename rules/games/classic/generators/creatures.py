"""Monsters and animals, met singly or laid out as a terrain's encounter table."""

from collections.abc import Sequence
from typing import Any, get_args

from rules.engine.dice import pick
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.games.classic import profile
from rules.games.classic.bestiary import wording
from rules.games.classic.bestiary.animals import Animal, charts_of, make_animal
from rules.games.classic.bestiary.kinds import Diet, Monster, Temper, Terrain
from rules.games.classic.bestiary.monsters import monster_sheet, monsters, nature, number_appearing
from rules.games.classic.bestiary.state import HARMS
from rules.games.classic.generators import treasure
from rules.games.classic.generators.kinds import TreasureGrade
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet

TOPIC = "Creatures"
EVENTS = "wilderness-events"
MOST_APPEARING = 99


def _note_creatures(
    rules: Rules, scribe: Scribe, label: str, sheet: ClassicSheet, count: int, *more: str
) -> None:
    numbers = wording.stat_block(rules, sheet, sheet.beast) if sheet.beast else []
    scribe.note(
        label,
        sheet.name,
        detail=sheet.story,
        secret="\n".join(filter(None, (*numbers, *more))),
        quantity=count,
        sheet=sheet.dump(),
    )


def mood(temper: Temper, total: int) -> str:
    """What a disturbed creature does on this 2D6 total."""
    if temper.attacks_on and total >= temper.attacks_on:
        return "It attacks."
    if temper.flees_on and total <= temper.flees_on:
        return f"{temper.note} Failing that, it flees." if temper.note else "It flees."
    waits = "It stands its ground until provoked again."
    return f"{temper.note} Failing that, it waits." if temper.note else waits


def _note_mood(scribe: Scribe, temper: Temper) -> None:
    thrown = temper.attacks_on or temper.flees_on
    if told := mood(temper, scribe.roll("2d6")) if thrown else temper.note:
        scribe.note("If disturbed", secret=told)


def meet_monster(rules: Rules, scribe: Scribe, monster: Monster, count: int | None = None) -> None:
    sheet = monster_sheet(rules, monster, scribe.unseen)
    abilities = [ability.name for ability in sheet.beast.abilities.values()] if sheet.beast else []
    if monster.harmed_by != "anything":
        abilities.append(f"{HARMS[monster.harmed_by]} harms it")
    count = count or number_appearing(monster, scribe.dice)
    _note_creatures(rules, scribe, "Met", sheet, count, ", ".join(abilities))
    _note_mood(scribe, monster.temper)


def meet_animal(rules: Rules, scribe: Scribe, terrain: Terrain, diet: Diet) -> Animal:
    animal = _note_animal(rules, scribe, "Met", terrain, diet)
    _note_mood(scribe, animal.subtype.temper)
    return animal


def _note_animal(rules: Rules, scribe: Scribe, label: str, terrain: Terrain, diet: Diet) -> Animal:
    animal = make_animal(rules, terrain, diet, scribe.dice)
    count = max(scribe.roll(animal.appearing), 1)
    habits = f"Number appearing {animal.appearing.upper()}. {animal.beast.behaviour}"
    _note_creatures(rules, scribe, label, animal.sheet, count, habits)
    return animal


def meet_in_the_wild(rules: Rules, scribe: Scribe, terrain: Terrain) -> None:
    """An event, or a creature: from the bestiary under the fantasy rules, and else a new one."""
    slot = band_for(charts_of(rules).long_table, scribe.roll("2d6"))
    natives = [m for m in monsters(rules) if any(word in m.habitat for word in terrain.habitats)]
    if slot.holds == "event":
        scribe.draw(rules, EVENTS, "Event")
    elif rules.options.fantasy_rules and natives:
        meet_monster(rules, scribe, pick(scribe.dice, natives))
    else:
        meet_animal(rules, scribe, terrain, slot.holds)


def matching(rules: Rules, words: str) -> list[Monster]:
    """The monster of that name, or all in whose name, type or habitat each word is found."""
    listed, sought = monsters(rules), words.casefold()
    named = [monster for monster in listed if monster.name.casefold() == sought]
    return named or [
        monster
        for monster in listed
        if all(
            word in f"{monster.name} {nature(monster)} {monster.habitat}".casefold()
            for word in sought.split()
        )
    ]


def _monster_fields(rules: Rules) -> Sequence[Field]:
    return [
        Text(
            "monster",
            "Name, type or habitat",
            suggestions=[monster.name for monster in monsters(rules)],
            help="Such as Wolf, undead or forest. One that fits is picked.",
        ),
        Number(
            "count", "How many", 1, MOST_APPEARING, default=None, optional=True, help="Blank rolls."
        ),
        Flag("lair", "In its lair, with its treasure"),
    ]


def _monster(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    if not (fitting := matching(rules, asked["monster"])):
        raise RuleError(f"No monster fits “{asked['monster']}”. Try fewer words.")
    monster = pick(scribe.unseen, fitting)
    meet_monster(rules, scribe, monster, asked["count"])
    if asked["lair"] and monster.treasure:
        scribe.heading = "In the lair"
        treasure.heap(rules, scribe, rules.get(TreasureGrade, monster.treasure))
    elif asked["lair"]:
        scribe.note("Treasure", secret="It keeps none.")
    return scribe.result(monster.name)


def _terrain_field(rules: Rules) -> Choice:
    return entry_choice("terrain", "Terrain", rules.all(Terrain), "Any")


def _terrain(rules: Rules, asked: Values, scribe: Scribe) -> Terrain:
    if asked["terrain"]:
        return rules.get(Terrain, asked["terrain"])
    if not rules.all(Terrain):
        raise RuleError("These rules hide every terrain.")
    return pick(scribe.unseen, rules.all(Terrain))


def _animal_fields(rules: Rules) -> Sequence[Field]:
    diets = [Option("", "Any"), *(Option(diet, diet.capitalize()) for diet in get_args(Diet))]
    return [_terrain_field(rules), Choice("type", "Type", diets)]


def _record(rules: Rules, terrain: Terrain, animal: Animal) -> dict[str, Any]:
    beast = animal.beast
    return profile.digest(rules, animal.sheet) | {
        "terrain": terrain.name,
        "type": animal.diet,
        "subtype": animal.subtype.name,
        "kilograms": beast.kilograms,
        "appearing": animal.appearing,
        "weapons": [{"name": a.name, "damage": a.damage} for a in beast.attacks.values()],
        "armour": beast.armour,
        "speed": beast.speed,
        "behaviour": beast.behaviour,
    }


def _animal(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    terrain = _terrain(rules, asked, scribe)
    diet = asked["type"] or band_for(charts_of(rules).short_table, scribe.roll("1d6")).holds
    animal = meet_animal(rules, scribe, terrain, "herbivore" if diet == "event" else diet)
    return scribe.result(animal.sheet.name, _record(rules, terrain, animal))


def _table_fields(rules: Rules) -> Sequence[Field]:
    sizes = [Option("2d6", "2D6: ten animals and an event"), Option("1d6", "1D6: six animals")]
    return [_terrain_field(rules), Choice("dice", "Rolled on", sizes, default="2d6")]


def _animal_table(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    terrain, charts = _terrain(rules, asked, scribe), charts_of(rules)
    for slot in charts.long_table if asked["dice"] == "2d6" else charts.short_table:
        if slot.holds == "event":
            scribe.draw(rules, EVENTS, slot.span)
        else:
            _note_animal(rules, scribe, slot.span, terrain, slot.holds)
    return scribe.result(f"{terrain.name} encounters on {asked['dice'].upper()}")


GENERATORS = (
    Generator(
        "monster",
        "Monsters",
        "From the bestiary, ready to fight.",
        _monster,
        topic=TOPIC,
        fields=_monster_fields,
        reference=Monster,
    ),
    Generator(
        "animal",
        "An animal",
        "A new species to suit a terrain.",
        _animal,
        topic=TOPIC,
        fields=_animal_fields,
        reference=Terrain,
    ),
    Generator(
        "animal-table",
        "An encounter table",
        "All the wildlife of one terrain.",
        _animal_table,
        topic=TOPIC,
        fields=_table_fields,
        reference=Terrain,
    ),
)
