from collections.abc import Sequence
from itertools import combinations
from math import dist

from rules.engine.dice import Dice
from rules.engine.fields import Answer, Field, Number, Values, signed
from rules.engine.systems import Deed, Part, Register, StarSystems
from rules.engine.time import counted
from rules.engine.worlds import Body as Symbol
from rules.engine.worlds import Cartography, Mark, Reading, Route, Sign, Survey
from rules.games.universe.options import Rules
from rules.games.universe.ships import travel
from rules.games.universe.worlds import deeds, explaining, passages, rolling, tables
from rules.games.universe.worlds.kinds import FURTHEST, KINDS
from rules.games.universe.worlds.system import COLUMNS, ROWS, System, hex_over

BILLION = 10**9
NAVAL_PORT = 3

_LINES = {"green": "communications", "amber": "trade"}
"""The line that draws a route. Red ones would join nearly everything, and are not drawn."""

STARS = Cartography(
    noun="star system",
    by_hex=False,
    extents={"federation": (COLUMNS, ROWS)},
    unit="light year",
    near=15,
    reaches=(5, 10, 15, 20, 30),
    symbols={
        "wet": "Has an Earth-like world",
        "dry": "Has other worlds",
        "unknown": "No world known",
        "naval": "Fleet base and psionic institute",
    },
    routes={_LINES["green"]: "Green route", _LINES["amber"]: "Amber route"},
    caption=(
        "Seen from above, with Sol in the middle and about 5 light years to a hex. Over a star is "
        "its best spaceport's class; under it, its spectral class and height. A name in capitals "
        "has a billion people or more. Red routes are not drawn."
    ),
)


class UniverseSystems(StarSystems[System]):
    world = System
    kinds = KINDS
    cartography = STARS
    homeworlds = False

    def distance(self, one: System, other: System) -> float:
        return dist(one.position, other.position)

    def as_known(self, world: System) -> System:
        return world.as_known()

    def survey_fields(self, rules: Rules) -> Sequence[Field]:
        return rolling.SURVEY

    def survey(
        self, rules: Rules, dice: Dice, columns: int, rows: int, asked: Values
    ) -> Survey[System]:
        return Survey(rolling.survey(rules, dice, asked))

    def adding_fields(self, rules: Rules) -> Sequence[Field]:
        return rolling.founding_fields(rules)

    def roll(self, rules: Rules, dice: Dice, asked: Values) -> System:
        return rolling.found(rules, rolling.seed_for(asked, dice), asked)

    def routes(self, rules: Rules, worlds: Sequence[System]) -> list[Route]:
        ports = [(system, body.port) for system in worlds if (body := system.terminal)]
        return [
            Route.between(one.hex, other.hex, _LINES[colour])
            for (one, here), (other, there) in combinations(ports, 2)
            if (colour := travel.jump_route(rules, here, there, passages.light_years(one, other)))
            in _LINES
        ]

    def mark(self, rules: Rules, world: System) -> Mark:
        port = world.terminal.port if world.terminal else 0
        symbol: Symbol = "dry" if world.bodies else "unknown"
        if any(body.type == "earth-like" for body in world.bodies):
            symbol = "wet"
        signs: list[Sign] = ["naval"] if port >= NAVAL_PORT else []
        return Mark(
            symbol,
            tables.port_mark(port) if port else "",
            f"{world.spectrum} Z{signed(world.z)}",
            counted(len(world.bodies), "world"),
            signs,
            populous=sum(body.population for body in world.bodies) >= BILLION,
            fuel=port >= NAVAL_PORT,
            address=explaining.address(world),
        )

    def explain(self, rules: Rules, world: System) -> list[Reading]:
        return list(explaining.explain_system(rules, world))

    def form_fields(self, rules: Rules) -> Sequence[Field]:
        place = "Light years from Sol"
        return [
            tables.star_choice(rules, "star", "Spectral class"),
            Number("subclass", "Subclass", 0, 9, help="Its worlds stay as they are."),
            *(Number(axis, axis.upper(), -FURTHEST, FURTHEST, group=place) for axis in "xyz"),
        ]

    def form_values(self, world: System) -> Values:
        return world.model_dump(include={"star", "subclass", "x", "y", "z"})

    def revised(self, rules: Rules, world: System, values: Values) -> System:
        new = world.but(**{name: values[name] for name in self.form_values(world)})
        return new if (new.x, new.y) == (world.x, world.y) else new.but(hex=hex_over(new.x, new.y))

    def market(self, world: System) -> Answer:
        body = world.berth
        return {"civ_level": str(max(body.civ, 1)), "law_level": str(body.law)} if body else {}

    def officialdom(self, world: System) -> Answer:
        return {"law_level": str(world.berth.law)} if world.berth else {}

    def parts(self, rules: Rules, world: System) -> list[Part]:
        berth = world.berth
        return [
            Part(
                key=body.key,
                name=world.name_of(body),
                place="moon" if body.moon else f"{tables.orbit_of(rules, body.orbit).au:g} AU",
                summary=explaining.summary(rules, body),
                known=not body.hidden,
                here=body is berth,
                minor=bool(body.moon),
            )
            for body in world.bodies
        ]

    def explain_part(self, rules: Rules, world: System, key: str) -> list[Reading]:
        return list(explaining.explain_body(rules, world, world.body(key)))

    def registers(self, rules: Rules, world: System, key: str, secrets: bool) -> list[Register]:
        body = world.body(key)
        environs = [explaining.environs(rules, body)] if body.form == "globe" else []
        return [explaining.resources(rules, body, secrets), *environs]

    def deeds(self, rules: Rules, world: System, key: str) -> list[Deed[System]]:
        if key:
            return list(deeds.for_body(rules, world, world.body(key)))
        return list(deeds.for_system(rules, world))

    def passage(self, rules: Rules, start: System, end: System, key: str) -> list[Reading]:
        if start.hex != end.hex:
            return list(passages.between_stars(rules, start, end, key))
        return list(passages.between_worlds(rules, end, start.berth, end.body(key))) if key else []
