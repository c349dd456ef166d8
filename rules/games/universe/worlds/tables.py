"""Entries that are looked up by a number, where the rulebook knows them by slug."""

from collections.abc import Callable
from typing import TypeVar

from rules.engine.entries import Entry, band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Option
from rules.games.universe.options import Rules
from rules.games.universe.worlds.kinds import (
    CivLevel,
    LawLevel,
    Orbit,
    Spaceport,
    StarClass,
    WorldSize,
    WorldTable,
)

E = TypeVar("E", bound=Entry)


def offered(rules: Rules, kind: type[E]) -> tuple[E, ...]:
    if not (entries := rules.all(kind)):
        raise RuleError(f"House rules have hidden every entry under {kind.plural}.")
    return entries


def size_of(rules: Rules, size: int) -> WorldSize:
    return rules.get(WorldSize, f"size-{size}")


def orbit_of(rules: Rules, number: int) -> Orbit:
    return rules.get(Orbit, f"orbit-{number}")


def law_of(rules: Rules, level: int) -> LawLevel:
    return rules.get(LawLevel, f"law-level-{level}")


def civ_of(rules: Rules, level: int) -> CivLevel:
    return rules.get(CivLevel, f"civ-level-{level}")


def port_of(rules: Rules, grade: float) -> Spaceport:
    return rules.get(Spaceport, f"class-{'half' if grade == 0.5 else int(grade)}")


def port_mark(grade: float) -> str:
    return "½" if grade == 0.5 else f"{grade:g}"


def look_up(rules: Rules, table: str, total: int) -> int:
    return band_for(rules.get(WorldTable, table).rows, total).value


def choice_of(
    rules: Rules,
    kind: type[E],
    name: str,
    label: str,
    default: str = "",
    *,
    words: Callable[[E], str] = lambda entry: entry.name,
    group: str = "",
) -> Choice:
    """It starts at `default`, or at the first entry where that is not on offer."""
    options = [Option(entry.slug, words(entry)) for entry in rules.all(kind)]
    values = [option.value for option in options] or [""]
    start = default if default in values else values[0]
    return Choice(name, label, options, default=start, group=group)


def port_choice(name: str, label: str, default: str, group: str = "") -> Choice:
    """Its values are classes as numbers."""
    grades = [
        Option(f"{grade:g}", f"Class {port_mark(grade)}") for grade in (0, 0.5, 1, 2, 3, 4, 5)
    ]
    return Choice(name, label, grades, default=default, group=group)


def size_choice(rules: Rules) -> Choice:
    def words(size: WorldSize) -> str:
        return f"{size.name}: {size.g:g}G"

    return choice_of(rules, WorldSize, "size", "World", "size-5", words=words)


def star_choice(rules: Rules, name: str, label: str, group: str = "") -> Choice:
    return choice_of(rules, StarClass, name, label, "g", group=group)


def orbit_choice(rules: Rules, name: str, label: str, group: str = "") -> Choice:
    def words(orbit: Orbit) -> str:
        return f"{orbit.name}: {orbit.au:g} AU"

    return choice_of(rules, Orbit, name, label, "orbit-4", words=words, group=group)
