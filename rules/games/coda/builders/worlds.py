"""Sectors, star systems, planets and the cultures that live on them."""

import re

from rules.engine import tables
from rules.engine.dice import pick
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.generators import Generated, Scribe
from rules.engine.tables import Draw
from rules.games.coda.options import Rules

_ASPECTS = ("Energy", "Information", "Transport", "Weapons", "Materials", "Environment")
_SIZES = {"M": 6, "L": 6, "K": 6, "H": 5, "G": 4}
_CLASSES = {"M": "Earthlike", "L": "Plant life only", "K": "Barren", "H": "Desert", "G": "Icy"}
_GRAVITY = (0.4, 0.55, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.65, 1.8)
_DENSITY = {"Rock and ice": 0.5, "Metal-poor": 0.66, "Metal-rich": 1.5}
_BRIGHTER = {"O": -3, "B": -3, "A": -1, "F": -1, "M": 3, "D": 3}


def _draw(rules: Rules, scribe: Scribe, slug: str, label: str, modifier: int = 0) -> Draw:
    drawn = tables.draw(rules, slug, scribe.dice, modifier)
    detail = " ".join(each.detail for each in drawn.chain() if each.detail)
    scribe.note(label, ": ".join(each.text for each in drawn.chain()), detail=detail)
    return drawn


def _result(scribe: Scribe, title: str) -> Generated:
    return scribe.result(title, {each.label: each.text for each in scribe.findings})


def sector(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    location = _draw(rules, scribe, "sector-location", "Location").text
    density = scribe.roll("1d6")
    kind, dice = (
        ("Sparse", "1d6-2"),
        *[("Moderate", "1d6+2")] * 2,
        *[("Average", "1d6+4")] * 2,
        ("Dense", "2d6+4"),
    )[density - 1]
    systems = max(scribe.roll(dice), 0)
    scribe.note("Systems", f"{systems} ({kind.lower()})")
    _draw(rules, scribe, "unusual-phenomena", "Phenomenon", location in ("Barrier", "Core-ward"))
    for number in range(1, systems + 1):
        stars = tables.draw(rules, "system-type", scribe.dice).text
        star, planets = _star(rules, scribe), scribe.roll("2d6+2")
        power = tables.draw(rules, "system-affiliation", scribe.dice).text
        scribe.note(f"System {number}", f"{stars}, {star}, {planets} planets. {power}.")
    return _result(scribe, "A sector")


def _star(rules: Rules, scribe: Scribe) -> str:
    *_, star = tables.draw(rules, "stellar-size", scribe.dice).chain()
    shift = _BRIGHTER.get(star.text.removeprefix("Type ")[:1], 0)
    return f"{star.text} (brightness {tables.draw(rules, 'brightness', scribe.dice, shift).text})"


def system(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    _draw(rules, scribe, "system-type", "Stars")
    scribe.note("Primary", _star(rules, scribe))
    _draw(rules, scribe, "system-affiliation", "Affiliation")
    for number in range(1, scribe.roll("2d6+2") + 1):
        *_, planet = tables.draw(rules, "planet-class", scribe.dice).chain()
        scribe.note(f"Planet {number}", planet.text, detail=planet.detail)
    return _result(scribe, "A star system")


def planet_fields(rules: Rules) -> list[Field]:
    options = [Option(letter, f"Class {letter}: {name}") for letter, name in _CLASSES.items()]
    return [Choice("class", "Class", options, default="M")]


def _air(gravity: float, roll: int) -> int:
    """−1 is thin, 0 standard and 1 thick."""
    thin, standard = (4, 99) if gravity <= 0.8 else (2, 5) if gravity <= 1.2 else (1, 3)
    return (roll > standard) - (roll <= thin)


def _moons(rules: Rules, scribe: Scribe, room: int) -> list[str]:
    """Moons are rolled until one is too large for the room that is left."""
    moons = []
    while room:
        *_, moon = tables.draw(rules, "lunar-class", scribe.dice).chain()
        stated = re.search(r"size ([1-9][0-9]*)", moon.text)
        if (size := int(stated[1]) if stated else 1) > room:
            break
        room -= size
        moons.append(moon.text)
    return moons


def crop_modifier(density: str, air: int, water: int, climate: str) -> int:
    rain = -3 if water <= 30 or water > 80 else int(water >= 60)
    soil = -2 * (density in ("Metal-rich", "Rock and ice"))
    return rain + soil + (air == 0) + {"Cool": 1, "Hot": 1, "Warm": 2}.get(climate, 0)


def ore_modifiers(density: str, water: int) -> dict[str, int]:
    metal, silica = density == "Metal-rich", density == "Metal-poor"
    dry, drowned = water <= 30, water > 90
    common, rare = dry - 2 * drowned - (density == "Rock and ice"), dry - 6 * drowned
    return {
        "Common minerals": common + 2 * (silica - metal),
        "Common metals": common + 2 * (metal - silica),
        "Rare minerals": rare + (2 if silica else -6),
        "Rare metals": rare + (2 if metal else -6),
    }


def planet(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    letter, size = asked["class"], scribe.roll("2d6")
    scribe.note("Diameter", f"{7000 + 1000 * size:,} miles")
    density = _draw(rules, scribe, "planet-density", "Density", -3 * (letter == "G")).text
    gravity = round(_GRAVITY[size - 1] * _DENSITY.get(density, 1), 2)
    scribe.note("Gravity", f"{gravity:g} G")
    air = _air(gravity, scribe.roll("1d6") + (letter == "L"))
    scribe.note("Atmosphere", ("Thin", "Standard", "Thick")[air + 1])
    water = scribe.roll("2d6") + air - 10 * (letter == "H")
    share = 100 if water >= 12 else min(max(water, 0) * 10, 99)
    scribe.note("Water", f"{share}%")
    chill = -9 * (density == "Rock and ice")
    climate = _draw(rules, scribe, "planet-temperature", "Temperature", air + chill).text
    if letter in "ML" and share < 100:
        shift = {"Very cold": -3, "Cold": -2, "Hot": 2}.get(climate, 0) - 2 * air
        land = [tables.draw(rules, "planet-terrain", scribe.unseen, shift).text for _ in range(10)]
        shares = sorted(dict.fromkeys(land), key=land.count, reverse=True)
        scribe.note("Land", ", ".join(f"{name} {10 * land.count(name)}%" for name in shares))
    hardships = climate.startswith("Very") + (density == "Metal-rich") + (air < 0)
    people = _draw(rules, scribe, "planet-population", "Population", -hardships).text
    scribe.note("Moons", "; ".join(_moons(rules, scribe, _SIZES[letter] // 2)) or "None")
    scribe.heading = "Resources"
    goods = {
        "Crops": crop_modifier(density, air, share, climate) - (people == "Billions"),
        "Industrial goods": int(people in ("Millions", "Hundreds of millions")),
        "Medicines": 1 + (letter in "ML"),
    }
    for resource, modifier in (goods | ore_modifiers(density, share)).items():
        _draw(rules, scribe, "resource-abundance", resource, modifier)
    return _result(scribe, f"A class {letter} planet")


def culture(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    for column in ("a", "b"):
        _draw(rules, scribe, f"personality-{column}", "Temper" if column == "a" else "And also")
    for label in ("First motive", "Second motive"):
        pair = tables.draw(rules, "cultural-motive", scribe.dice).text.split(" or ")
        weight = tables.draw(rules, "motive-importance", scribe.dice).text
        scribe.note(label, f"{pick(scribe.dice, pair)} ({weight})")
    for slug in ("government", "leadership", "power"):
        _draw(rules, scribe, f"culture-{slug}", slug.capitalize())
    scribe.heading = "Technology"
    base = _draw(rules, scribe, "technology-level", "Base").total - 2
    for aspect in _ASPECTS:
        shift = (-2, -1, 0, 0, 1, 2)[scribe.roll("1d6") - 1]
        scribe.note(aspect, f"TL {min(max(base + shift, 0), 10)}")
    return _result(scribe, "A culture")


def toxin(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    for aspect in ("type", "onset", "potency", "treatment", "effect", "stages"):
        _draw(rules, scribe, f"toxin-{aspect}", aspect.capitalize())
    return _result(scribe, "A toxin")
