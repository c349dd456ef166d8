"""Time, energy and fares, between planets and between stars (32.4 and 33.0). Money is in Mils."""

from dataclasses import dataclass
from math import ceil, sqrt

from rules.engine.time import DAY, HOUR, MINUTE, span
from rules.games.universe.options import Rules
from rules.games.universe.sheet import PURSE
from rules.games.universe.ships.kinds import Acceleration, RouteColour
from rules.games.universe.worlds.kinds import Colour, Lane, Orbit, StarClass
from rules.games.universe.worlds.tables import port_of

ENERGY_PRICE = 300
TO_A_MOON = 0.0026
LANDING_STRIP = 0.5
A_LIGHT_YEAR, AN_AU_TO_JUMP, AN_AU = 100, 20, 40
LEAST_FARE = 250
LIFT_OFF_SURCHARGE = 50
LUXURY = 2.5
COMMERCIAL = "1g"


@dataclass(frozen=True)
class Ticket:
    route: RouteColour
    fare: int
    has_luxury: bool
    hours: float

    @property
    def luxury_fare(self) -> int:
        return round(self.fare * LUXURY)

    @property
    def fares(self) -> str:
        luxury = f", or {PURSE.show(self.luxury_fare)} in luxury" if self.has_luxury else ""
        return PURSE.show(self.fare) + luxury


def duration(hours: float) -> str:
    grain = HOUR if hours * HOUR >= DAY else MINUTE
    return span(round(hours * HOUR / grain) * grain)


def jump_point(star: StarClass, orbit: Orbit) -> float:
    """Its distance from the planet, in AU."""
    return max(star.jump - orbit.au, 0)


def au_between(one: Orbit, other: Orbit) -> float:
    return TO_A_MOON if one.number == other.number else max(one.au, other.au)


def hours_for(pace: Acceleration, au: float) -> float:
    return pace.hours * sqrt(au)


def blocks_for(pace: Acceleration, hours: float) -> int:
    return ceil(round(hours / pace.block, 9))


def _lane(rules: Rules, start: float, end: float) -> Lane | None:
    return next((lane for lane in port_of(rules, start).lanes if lane.to == end), None)


def jump_route(rules: Rules, start: float, end: float, light_years: int) -> Colour | None:
    """`start` and `end` are the classes of the two systems' best spaceports."""
    if lane := _lane(rules, start, end):
        limits: dict[Colour, int] = {"green": lane.green, "amber": lane.amber, "red": lane.red}
        return next(
            (colour for colour, most in limits.items() if most and light_years <= most), None
        )
    return None


def ticket_between(
    rules: Rules, start: float, end: float, light_years: int, runs: tuple[float, float]
) -> Ticket | None:
    """`runs` are the AU from each terminal to its jump point."""
    if (colour := jump_route(rules, start, end, light_years)) is None:
        return None
    route, pace = rules.get(RouteColour, colour), rules.get(Acceleration, COMMERCIAL)
    fare = (light_years * A_LIGHT_YEAR + sum(runs) * AN_AU_TO_JUMP) * (100 + route.surcharge) / 100
    return Ticket(route, round(fare), route.luxury, sum(hours_for(pace, au) for au in runs))


def ticket_within(rules: Rules, start: float, end: float, au: float) -> Ticket | None:
    lane = _lane(rules, start, end)
    if lane is None or lane.within is None:
        return None
    route, pace = rules.get(RouteColour, lane.within), rules.get(Acceleration, COMMERCIAL)
    surcharge = max(route.surcharge, LIFT_OFF_SURCHARGE * (start == LANDING_STRIP))
    fare = max(round(au * AN_AU * (100 + surcharge) / 100), LEAST_FARE)
    return Ticket(route, fare, route.luxury and au >= 1, hours_for(pace, au))
