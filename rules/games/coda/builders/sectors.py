"""Sectors and their star systems."""

from typing import NamedTuple

from rules.engine import notation, tables
from rules.engine.entries import band_for
from rules.engine.fields import Values
from rules.engine.generators import Generated, Scribe
from rules.engine.tables import RandomTable
from rules.games.coda.builders import planets
from rules.games.coda.builders.drawing import result
from rules.games.coda.options import Rules

BARRIER, CORE, DESERT = "Barrier", "Core-ward", "Star desert"
ANOMALY = "interstellar-anomaly"
_BRIGHTER = {"O": -3, "B": -3, "A": -1, "F": -1, "M": 3, "D": 3}
_CROWDING = (
    ("sparse", "1d6-2"),
    *[("moderate", "1d6+2")] * 2,
    *[("average", "1d6+4")] * 2,
    ("dense", "2d6+4"),
)
_AT_THE_BARRIER = (0.5, 0.5, 1, 1, 2, 3)


class Region(NamedTuple):
    """How many phenomena a location has, and what it adds to their roll and to an anomaly's."""

    phenomena: int = 2
    strange: int = 0
    anomalous: int = 0


_REGIONS = {
    BARRIER: Region(3, 1, 4),
    CORE: Region(2, 1, 4),
    "Deep space": Region(3),
    "Within an arm": Region(anomalous=2),
    "Edge of an arm": Region(anomalous=1),
    DESERT: Region(1),
}


def _systems(scribe: Scribe, location: str) -> int:
    crowding = 1 if location == DESERT else scribe.roll("1d6")
    while location == CORE and crowding == 1:
        crowding = scribe.roll("1d6")
    kind, dice = _CROWDING[crowding - 1]
    systems = max(scribe.roll(dice), 0)
    if location == BARRIER:
        systems = int(systems * _AT_THE_BARRIER[scribe.roll("1d6") - 1])
    scribe.note("Systems", f"{systems} ({kind})")
    return systems


def _follow(rules: Rules, scribe: Scribe, slug: str, region: Region) -> str:
    if slug != ANOMALY or not region.anomalous:
        return tables.draw(rules, slug, scribe.dice).words
    drawn = tables.draw(rules, slug, scribe.dice, region.anomalous)
    past_the_end = drawn.total > max(row.high for row in drawn.table.rows)
    return (tables.draw(rules, slug, scribe.dice) if past_the_end else drawn).words


def _phenomenon(rules: Rules, scribe: Scribe, label: str, region: Region) -> None:
    """The first table is read here, because the region also modifies one that it leads to."""
    table = rules.get(RandomTable, "unusual-phenomena")
    total = notation.roll(table.dice, scribe.dice)
    row = band_for(table.rows, total + region.strange)
    text, detail = (tables.fill(each, scribe.dice)[0] for each in (row.text, row.detail))
    further = [_follow(rules, scribe, slug, region) for slug in row.then]
    scribe.note(label, ": ".join([text, *further]), detail=detail)


def sector(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    location = scribe.draw(rules, "sector-location", "Location").text
    systems, region = _systems(scribe, location), _REGIONS.get(location, Region())
    for number in range(1, region.phenomena + 1):
        _phenomenon(rules, scribe, f"Phenomenon {number}", region)
    for number in range(1, systems + 1):
        stars = tables.draw(rules, "system-type", scribe.dice).text
        star, count = _star(rules, scribe), scribe.roll("2d6+2")
        power = tables.draw(rules, "system-affiliation", scribe.dice).words
        scribe.note(f"System {number}", f"{stars}, {star}, {count} planets. {power}.")
    return result(scribe, "A sector")


def _star(rules: Rules, scribe: Scribe) -> str:
    *_, star = tables.draw(rules, "stellar-size", scribe.dice).chain()
    shift = _BRIGHTER.get(star.text.removeprefix("Type ")[:1], 0)
    return f"{star.text} (brightness {tables.draw(rules, 'brightness', scribe.dice, shift).text})"


def system(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    scribe.draw(rules, "system-type", "Stars")
    scribe.note("Primary", _star(rules, scribe))
    scribe.draw(rules, "system-affiliation", "Affiliation")
    for number in range(1, scribe.roll("2d6+2") + 1):
        *_, planet = tables.draw(rules, "planet-class", scribe.dice).chain()
        life = planets.roll_life(scribe, planet.text.removeprefix("Class "))
        text = f"{planet.text}, with {life}" if life else planet.text
        scribe.note(f"Planet {number}", text, detail=planet.detail)
    return result(scribe, "A star system")
