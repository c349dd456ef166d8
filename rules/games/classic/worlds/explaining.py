"""A profile in words, and as the book's one line."""

from collections.abc import Iterator

from rules.engine.entries import Entry, as_words
from rules.engine.time import counted
from rules.engine.worlds import ZONES, Reading
from rules.games.classic.gear.kinds import TechLevel
from rules.games.classic.rules import Rules
from rules.games.classic.worlds.tables import tables_of
from rules.games.classic.worlds.world import PLACES, World

EXTREME_LAW = 10
BASES = {
    "C": "pirate base",
    "D": "naval depot",
    "E": "embassy",
    "K": "naval base",
    "M": "military base",
    "N": "naval base",
    "R": "clan base",
    "S": "scout base",
    "T": "Tlaukhu base",
    "V": "exploration base",
    "W": "way station",
}
_BOOK_BASES = {"NS": "A", "CS": "G", "C": "P"}
_WARNINGS = {"A": "Visitors are warned to take care.", "R": "The Navy forbids all travel here."}


def profile_line(world: World) -> str:
    bases = _BOOK_BASES.get(world.bases, world.bases)
    parts = (world.name, world.hex, world.uwp, bases, *world.remarks, world.zone, world.pbg)
    return " ".join(filter(None, (*parts, world.allegiance)))


def _reading(label: str, code: str, known: bool, entry: Entry | None) -> Reading:
    if not known:
        return Reading(label, "?", "Unknown")
    if entry is None:
        return Reading(label, code, "Beyond the book’s table")
    return Reading(label, code, entry.name.rpartition(": ")[2], entry.description)


def _entry(rules: Rules, figure: str, value: int | None) -> Entry | None:
    if figure == "tech_level":
        return next((entry for entry in rules.all(TechLevel) if entry.level == value), None)
    if figure == "law_level" and value:
        value = min(value, EXTREME_LAW)
    return tables_of(rules).digits.get((figure, value))


def explain(rules: Rules, world: World) -> Iterator[Reading]:
    tables, port = tables_of(rules), world.starport
    yield _reading("Starport", world.uwp[0], bool(port), tables.ports.get(port or ""))
    for figure, value in world.figures.items():
        code, entry = world.uwp[PLACES[figure]], _entry(rules, figure, value)
        reading = _reading(as_words(figure), code, value is not None, entry)
        if figure == "population" and value and world.multiplier is not None:
            reading = reading._replace(name=f"About {world.people:,}")
        elif isinstance(entry, TechLevel):
            reading = reading._replace(name=f"{entry.name}, {entry.era.lower()}")
        yield reading
    for code in dict.fromkeys(world.trade_codes):
        if trade := tables.codes.get(code):
            yield Reading("Trade code", code, trade.name, trade.description)
    if others := [remark for remark in world.remarks if remark not in tables.codes]:
        yield Reading("Other remarks", "", " ".join(others))
    yield from _system(world)


def _system(world: World) -> Iterator[Reading]:
    if world.bases:
        named = ", ".join(BASES.get(letter, f"base of type {letter}") for letter in world.bases)
        was = f"Its sector file gave the code {world.base_letter}." if world.base_letter else ""
        yield Reading("Bases", world.bases, named[0].upper() + named[1:], was)
    if world.zone:
        yield Reading("Travel zone", world.zone, ZONES[world.zone], _WARNINGS[world.zone])
    counts = {"gas giant": world.gas_giants, "planetoid belt": world.belts}
    bodies = [
        counted(number, what) if number else f"no {what}s"
        for what, number in counts.items()
        if number is not None
    ]
    if bodies:
        skimming = "A ship with scoops can skim its fuel." if world.gas_giants else ""
        yield Reading("System", "", " and ".join(bodies).capitalize(), skimming)
    if world.stars:
        yield Reading("Stars", "", world.stars)
