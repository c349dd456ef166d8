"""Stars, with their planets and moons (23.0), and maps of them."""

from collections.abc import Collection, Sequence
from math import dist
from typing import Literal

from rules.engine import hexes
from rules.engine.dice import Dice, RandomDice, pick
from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.games.universe.options import Rules
from rules.games.universe.worlds import geography, settling
from rules.games.universe.worlds.kinds import (
    FURTHEST,
    LARGEST,
    ORBITS,
    Binaries,
    BodyTable,
    Orbit,
    StarClass,
    StarNames,
)
from rules.games.universe.worlds.system import COLUMNS, MOONS, ROWS, Body, System, hex_over
from rules.games.universe.worlds.tables import look_up, offered, orbit_of, size_of

Zone = Literal["biosphere", "neutral zone", "hostile zone"]

HIGHEST_SEED = 999_999_999
NEAREST = 4
NAMING_TRIES = 20
AXES = "xyz"

_TYPES = {"E": "earth-like", "T": "tolerable", "H": "hostile", "O": "hostile"}

SURVEY = (
    Number("stars", "Stars", 1, 80, default=30, help="They lie within 30 light years of Sol."),
    Flag("sol", "Include Sol and Earth", default=True),
)


def zone_of(orbit: Orbit, star: str) -> Zone:
    if star in orbit.biosphere:
        return "biosphere"
    return "neutral zone" if star in orbit.neutral else "hostile zone"


def _colder(rules: Rules, orbit: Orbit, star: str) -> int:
    if star in orbit.biosphere:
        return 0
    is_inside = any(star in each.biosphere and each.au > orbit.au for each in rules.all(Orbit))
    return -6 if is_inside else 6


def _cell(rules: Rules, dice: Dice, table: str, column: int, zone: Zone) -> str:
    row = 10 if zone == "hostile zone" else dice.roll(10) + (-2 if zone == "biosphere" else 2)
    cells = rules.get(BodyTable, table).rows[min(max(row, 1), 10) - 1].cells.split()
    return cells[min(max(column, 1), len(cells)) - 1]


def _finished(rules: Rules, dice: Dice, system: System, body: Body, size: int) -> Body:
    colder = _colder(rules, orbit_of(rules, body.orbit), system.star)
    body = geography.with_environs(rules, dice, geography.with_climate(rules, dice, body, colder))
    body = settling.housed(rules, settling.with_colony(rules, dice, body, system.from_sol))
    return settling.with_resources(rules, dice, body, size)


def roll_planet(rules: Rules, dice: Dice, system: System, number: int) -> Body:
    orbit = orbit_of(rules, number)
    column, zone = dice.roll(10) + orbit.size, zone_of(orbit, system.star)
    written, _, code = _cell(rules, dice, "planet-size-and-type", column, zone).rpartition(":")
    size = int(written) if written.isdigit() else 0
    body = Body(
        orbit=number,
        form="globe" if written.isdigit() else "belt",
        size=size,
        type=_TYPES[code[0]],
        rich=code[1] == "r",
    )
    return _finished(rules, dice, system, body, size if written.isdigit() else settling.BELT_SIZE)


def roll_moon(rules: Rules, dice: Dice, system: System, planet: Body, number: int) -> Body:
    size = min(max(look_up(rules, "moon-size", dice.roll(10) + planet.size), 0), LARGEST)
    zone = zone_of(orbit_of(rules, planet.orbit), system.star)
    code = _cell(rules, dice, "moon-type", size, zone)
    letter, wealth = code[-2], code[-1]
    body = Body(
        orbit=planet.orbit,
        moon=number,
        form="ring" if letter == "O" else "globe",
        size=0 if letter == "O" else size,
        type=_TYPES[letter],
        rich=wealth == "r",
    )
    return _finished(rules, dice, system, body, size)


def roll_family(rules: Rules, dice: Dice, system: System, orbit: int) -> list[Body]:
    """A planet and its moons."""
    planet = roll_planet(rules, dice, system, orbit)
    column = size_of(rules, planet.size).moons
    count = min(column[dice.roll(10) - 1], len(MOONS)) if column else 0
    return [planet, *(roll_moon(rules, dice, system, planet, n + 1) for n in range(count))]


def with_planets(rules: Rules, dice: Dice, system: System, orbits: range) -> System:
    star = rules.get(StarClass, system.star)
    totals = star.early if system.subclass < 5 else star.late
    filled = [orbit for orbit in orbits if dice.roll(10) + dice.roll(10) in totals]
    return system.holding(*(b for orbit in filled for b in roll_family(rules, dice, system, orbit)))


def roll_star(rules: Rules, dice: Dice, taken: Collection[str] = ()) -> System:
    """With no planets yet, and a name that is not `taken` unless house rules leave too few."""
    names = pick(dice, offered(rules, StarNames))
    for _ in range(NAMING_TRIES):
        if (name := pick(dice, names.beginnings) + pick(dice, names.endings)) not in taken:
            break
    star = pick(dice, [each.slug for each in offered(rules, StarClass) for _ in range(each.share)])
    x = y = z = 0
    while not NEAREST <= dist((x, y, z), (0, 0, 0)) <= FURTHEST:
        x, y, z = (dice.roll(2 * FURTHEST + 1) - FURTHEST - 1 for _ in AXES)
    subclass = dice.roll(10) - 1
    return System(hex=hex_over(x, y), name=name, star=star, subclass=subclass, x=x, y=y, z=z)


def founding_fields(rules: Rules) -> list[Field]:
    stars = [Option(each.slug, each.name) for each in rules.all(StarClass)]
    binaries = [star.name for entry in rules.all(Binaries) for star in entry.stars]
    place = "Light years from Sol (blank to roll)"
    return [
        Choice("star", "Spectral class", [Option("", "Roll it"), *stars]),
        Number("subclass", "Subclass", 0, 9, default=None, optional=True),
        *(
            Number(
                axis, axis.upper(), -FURTHEST, FURTHEST, default=None, optional=True, group=place
            )
            for axis in AXES
        ),
        Choice(
            "binary",
            "One of the book's binary stars",
            [Option("", "No"), *(Option(slugify(name), name) for name in binaries)],
            help="It sets the name, the position and the orbits that can hold planets.",
            folded=True,
        ),
        Number(
            "seed",
            "Seed",
            0,
            HIGHEST_SEED,
            default=None,
            optional=True,
            folded=True,
            help="The same seed and answers give the same system. Leave it blank for a new one.",
        ),
    ]


def seed_for(asked: Values, dice: Dice) -> int:
    return dice.roll(HIGHEST_SEED) if asked["seed"] is None else int(asked["seed"])


def found(rules: Rules, seed: int, asked: Values) -> System:
    """One system, from the answers to `founding_fields`."""
    dice, orbits = RandomDice(seed), range(1, ORBITS + 1)
    given = {key: asked[key] for key in ("star", "subclass", *AXES) if asked[key] not in (None, "")}
    for star in (star for entry in rules.all(Binaries) for star in entry.stars):
        if asked["binary"] and slugify(star.name) == asked["binary"]:
            given |= {"name": star.name, "x": star.x, "y": star.y, "z": star.z}
            orbits = range(star.first, star.last + 1)
    system = roll_star(rules, dice).but(**given)
    return with_planets(rules, dice, system.but(hex=hex_over(system.x, system.y)), orbits)


def sol() -> System:
    """Earth is not rolled, so it has no environs until the referee asks for them."""
    earth = Body(
        orbit=4,
        name="Earth",
        size=5,
        type="earth-like",
        atmosphere="normal",
        temperature=50,
        water=80,
        day=24,
        status="major-state",
        population=3 * 10**9,
        law=5,
        port=5,
        civ=8,
    )
    return System(
        hex=hex_over(0, 0), name="Sol", star="g", subclass=2, x=0, y=0, z=0, bodies=(earth,)
    )


def survey(rules: Rules, dice: Dice, asked: Values) -> Sequence[System]:
    systems = [sol()] * asked["sol"]
    while len(systems) < asked["stars"]:
        star = roll_star(rules, dice, {system.name for system in systems})
        place = hexes.nearest_free(star.hex, {system.hex for system in systems}, COLUMNS, ROWS)
        if place is None:
            raise RuleError("A map has no room for so many stars.")
        systems.append(with_planets(rules, dice, star.but(hex=place), range(1, ORBITS + 1)))
    return systems
