"""A subsector or a sector: its stars, their worlds, and who rules them."""

from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase, ascii_uppercase

from rules.engine import hexes
from rules.engine.dice import Dice, pick
from rules.engine.fields import Choice, Field, Flag, Option, Values
from rules.engine.worlds import Survey
from rules.games.classic.rules import Rules
from rules.games.classic.worlds.rolling import invent_name, name_stock, roll_world
from rules.games.classic.worlds.routes import routes_among
from rules.games.classic.worlds.world import World

STAR_ON = 4
DENSITIES = {"rift": -2, "sparse": -1, "standard": 0, "dense": 1}
CAPITALS_APART = 9
LEAST_CAPITAL_TECH = 9

AMBER = Choice(
    "amber",
    "Amber zones",
    [
        Option("some", "One candidate in three"),
        Option("all", "Every candidate"),
        Option("none", "None: I will choose"),
    ],
    default="some",
)
FIELDS: Sequence[Field] = (
    Choice(
        "density",
        "Stars",
        [
            Option(slug, f"{slug.capitalize()}: {7 - STAR_ON + dm} in 6 hexes")
            for slug, dm in DENSITIES.items()
        ],
        default="standard",
    ),
    AMBER,
    Flag("polities", "Group worlds into polities", default=True),
)


def survey(rules: Rules, dice: Dice, columns: int, rows: int, asked: Values) -> Survey[World]:
    names: set[str] = set()

    def new_name() -> str:
        names.add(name := invent_name(rules, dice, names))
        return name

    places = [hexes.hex_at(*at) for at in product(range(1, columns + 1), range(1, rows + 1))]
    worlds = [
        roll_world(rules, dice, place, new_name(), asked["amber"])
        for place in places
        if dice.roll(6) + DENSITIES[asked["density"]] >= STAR_ON
    ]
    polities: dict[str, str] = {}
    if asked["polities"]:
        worlds, polities = _ruled(rules, dice, worlds)
    letters = sorted(set(map(hexes.subsector_of, places)))
    subsectors = {letter: new_name() for letter in letters} if len(letters) > 1 else {}
    return Survey(worlds, routes_among(rules, worlds), polities, subsectors)


def _capitals(worlds: Sequence[World]) -> list[World]:
    able = [
        world
        for world in worlds
        if world.starport == "A" and (world.tech_level or 0) >= LEAST_CAPITAL_TECH
    ]
    capitals: list[World] = []
    for world in sorted(able, key=lambda w: -(w.population or 0) - (w.tech_level or 0)):
        if all(hexes.distance(world.hex, other.hex) >= CAPITALS_APART for other in capitals):
            capitals.append(world)
    return capitals


def _code_for(name: str, taken: dict[str, str]) -> str:
    """Two letters, from the name if they are free. N would read as non-aligned."""
    own = [letter for letter in name.lower() if letter in ascii_lowercase]
    firsts = [first for first in (*"".join(own).upper(), *ascii_uppercase) if first != "N"]
    codes = map("".join, product(firsts, [*own[1:], *ascii_lowercase]))
    return next(code for code in codes if code not in taken)


def _ruled(rules: Rules, dice: Dice, worlds: list[World]) -> tuple[list[World], dict[str, str]]:
    polities: dict[str, str] = {}
    claims: list[tuple[int, str, str]] = []
    for capital in _capitals(worlds):
        code = _code_for(capital.name, polities)
        polities[code] = f"{capital.name} {pick(dice, name_stock(rules, dice).polities)}"
        reached = (capital.hex, *hexes.within(capital.hex, dice.roll(3) + 2))
        claims += [(hexes.distance(capital.hex, place), place, code) for place in reached]
    nearest = {place: code for _, place, code in sorted(claims, reverse=True)}
    return [
        world.model_copy(update={"allegiance": nearest[world.hex]})
        if world.population and world.hex in nearest
        else world
        for world in worlds
    ], polities
