"""One world that people could stand on, from its size to its resources."""

import re
from typing import NamedTuple

from rules.engine import tables
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.generators import Generated, Scribe
from rules.games.coda.builders.drawing import MOST_TRIES, result
from rules.games.coda.options import Rules

LIFE = "native life"
LEAST_WATER = 20
_SIZES = {"M": 6, "L": 6, "K": 6, "H": 5, "G": 4}
_CLASSES = {"M": "Earthlike", "L": "Plant life only", "K": "Barren", "H": "Desert", "G": "Icy"}
_LIFE_FROM = {"M": 10, "L": 10, "G": 11, "H": 11, "K": 11, "J": 12, "T": 12, "Y": 12}
_GRAVITY = (0.4, 0.55, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.65, 1.8)
_DENSITY = {"Rock and ice": 0.5, "Metal-poor": 0.66, "Metal-rich": 1.5}


class Sun(NamedTuple):
    """What a star adds to each of its planet's rolls."""

    name: str
    air: int = 0
    water: int = 0
    warmth: int = 0
    land: int = 0
    crops: int = 0
    common: int = 0
    rare: int = 0


_SUNS = {
    "G": Sun("Type G", crops=1),
    "K": Sun("Type K", air=-1),
    "M": Sun("Type M", common=-1),
    "F": Sun("Type F", warmth=1, land=-2, crops=1),
    "A": Sun("Type A", air=1, warmth=-2, land=3, common=1, rare=1),
    "B": Sun("Type B", warmth=1, land=-2, crops=-1),
    "red-giant": Sun("Type M red giant", air=-2, water=-1, common=-1),
    "other": Sun("Another kind"),
}


def fields(rules: Rules) -> list[Field]:
    classes = [Option(letter, f"Class {letter}: {name}") for letter, name in _CLASSES.items()]
    life = [Option("yes", "It has life"), Option("no", "It has none"), Option("roll", "Roll")]
    return [
        Choice("class", "Class", classes, default="M"),
        Choice("star", "Its star", [Option(k, sun.name) for k, sun in _SUNS.items()], default="G"),
        Choice("life", "Native life", life, default="yes"),
    ]


def roll_life(scribe: Scribe, letter: str) -> str:
    """What lives on a planet of this class, or nothing."""
    if letter not in _LIFE_FROM or (roll := scribe.roll("2d6")) < _LIFE_FROM[letter]:
        return ""
    return "native people" if (letter, roll) == ("M", 12) else LIFE


def _air(gravity: float, roll: int) -> int:
    """−1 is thin, 0 standard and 1 thick."""
    thin, standard = (4, 99) if gravity <= 0.8 else (2, 5) if gravity <= 1.2 else (1, 3)
    return (roll > standard) - (roll <= thin)


def _water(scribe: Scribe, modifier: int) -> int:
    """The percentage of the surface."""
    tenths = scribe.roll("2d6") + modifier
    if 1 <= tenths <= 9:
        return 10 * tenths + scribe.roll("2d6-4" if tenths == 9 else "2d6-2")
    return 0 if tenths <= 0 else 99 if tenths < 12 else 100


def terrain_modifier(air: int, water: int, climate: str) -> int:
    wet = 3 if water > 80 else 2 * (water >= 50)
    return wet - 2 * air + {"Very cold": -3, "Cold": -2, "Hot": 2, "Very hot": 3}.get(climate, 0)


def _land(rules: Rules, scribe: Scribe, modifier: int) -> str:
    land = [tables.draw(rules, "planet-terrain", scribe.unseen, modifier).text for _ in range(10)]
    shares = sorted(dict.fromkeys(land), key=land.count, reverse=True)
    return ", ".join(f"{name} {10 * land.count(name)}%" for name in shares)


def _moons(rules: Rules, scribe: Scribe, room: int) -> list[str]:
    moons: list[str] = []
    for _ in range(MOST_TRIES):
        if not room:
            break
        *_earlier, moon = tables.draw(rules, "lunar-class", scribe.dice).chain()
        stated = re.search(r"size ([1-9][0-9]*)", moon.text)
        if (size := int(stated[1]) if stated else 1) <= room:
            room -= size
            moons.append(moon.text)
    return moons


def crop_modifier(density: str, air: int, water: int, climate: str) -> int:
    rain = -3 if water <= 30 or water > 80 else int(water >= 60)
    soil = -2 * (density in ("Metal-rich", "Rock and ice"))
    return rain + soil + (air == 0) + {"Cool": 1, "Hot": 1, "Warm": 2}.get(climate, 0)


def ore_modifiers(density: str, water: int, sun: Sun = _SUNS["other"]) -> dict[str, int]:
    metal, silica = density == "Metal-rich", density == "Metal-poor"
    dry, drowned = water <= 30, water > 90
    common = sun.common + dry - 2 * drowned - (density == "Rock and ice")
    rare = sun.rare + dry - 6 * drowned
    return {
        "Common minerals": common + 2 * (silica - metal),
        "Common metals": common + 2 * (metal - silica),
        "Rare minerals": rare + (2 if silica else -6),
        "Rare metals": rare + (2 if metal else -6),
    }


def planet(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    letter, sun, size = asked["class"], _SUNS[asked["star"]], scribe.roll("2d6")
    scribe.note("Diameter", f"{7000 + 1000 * size:,} miles")
    density = scribe.draw(rules, "planet-density", "Density", -3 * (letter == "G")).text
    gravity = round(_GRAVITY[size - 1] * _DENSITY.get(density, 1), 2)
    scribe.note("Gravity", f"{gravity:g} G")
    air = _air(gravity, scribe.roll("1d6") + (letter == "L") + sun.air)
    scribe.note("Atmosphere", ("Thin", "Standard", "Thick")[air + 1])
    water = _water(scribe, air + sun.water - 10 * (letter == "H"))
    parched = letter in "KLM" and water < LEAST_WATER
    letter = "H" if parched else letter
    scribe.note("Water", f"{water}%", detail="So dry a world is class H." * parched)
    warmth = air + sun.warmth - 9 * (density == "Rock and ice")
    climate = scribe.draw(rules, "planet-temperature", "Temperature", warmth).text
    life = roll_life(scribe, letter) if asked["life"] == "roll" else LIFE * (asked["life"] == "yes")
    scribe.note("Life", life.capitalize() or "None")
    if water < 100:
        shift = terrain_modifier(air, water, climate) + sun.land
        scribe.note("Land", _land(rules, scribe, shift) if life else "Desert 100%")
    hardships = climate.startswith("Very") + (density == "Metal-rich") + (air < 0)
    people = scribe.draw(rules, "planet-population", "Population", -hardships).text
    scribe.note("Moons", "; ".join(_moons(rules, scribe, _SIZES[letter] // 2)) or "None")
    scribe.heading = "Resources"
    crops = crop_modifier(density, air, water, climate) + sun.crops - (people == "Billions")
    goods = {
        **({"Crops": crops} if life else {}),
        "Industrial goods": int(people in ("Millions", "Hundreds of millions")),
        "Medicines": 1 + bool(life),
    }
    for resource, modifier in (goods | ore_modifiers(density, water, sun)).items():
        scribe.draw(rules, "resource-abundance", resource, modifier)
    return result(scribe, f"A class {letter} planet")
