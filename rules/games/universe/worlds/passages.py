"""Journeys from where the company is, in words for the atlas."""

from collections.abc import Iterator
from math import dist

from rules.engine.time import counted
from rules.engine.worlds import Reading
from rules.games.universe.options import Rules
from rules.games.universe.ships import travel
from rules.games.universe.ships.kinds import Acceleration
from rules.games.universe.worlds.kinds import StarClass
from rules.games.universe.worlds.system import Body, System
from rules.games.universe.worlds.tables import orbit_of, port_mark

NO_SHIP = "No commercial ship"


def light_years(one: System, other: System) -> int:
    return round(dist(one.position, other.position))


def _jump_point(rules: Rules, system: System, body: Body) -> float:
    return travel.jump_point(rules.get(StarClass, system.star), orbit_of(rules, body.orbit))


def _under_power(rules: Rules, label: str, au: float) -> Reading:
    legs = [(pace, travel.hours_for(pace, au)) for pace in rules.all(Acceleration)]
    words = (
        f"{pace.name}: {travel.duration(hours)}, "
        f"{counted(travel.blocks_for(pace, hours), 'Energy Block')}"
        for pace, hours in legs
    )
    return Reading(label, "", f"{au:g} AU", "\n".join(words))


def _booked(label: str, ticket: travel.Ticket | None) -> Reading:
    if ticket is None:
        return Reading(label, "", NO_SHIP, "No route joins these ports.")
    wait = f"The wait for a berth is {ticket.route.wait} {ticket.route.unit}s"
    words = f"{wait}, and the voyage takes {travel.duration(ticket.hours)}."
    return Reading(label, ticket.route.name, ticket.fares, words)


def between_worlds(
    rules: Rules, system: System, start: Body | None, end: Body
) -> Iterator[Reading]:
    if start is None or start.key == end.key:
        return
    au = travel.au_between(orbit_of(rules, start.orbit), orbit_of(rules, end.orbit))
    yield _under_power(rules, f"From {system.name_of(start)}", au)
    yield _booked("Passage", travel.ticket_within(rules, start.port, end.port, au))


def between_stars(rules: Rules, start: System, end: System, key: str) -> Iterator[Reading]:
    far, here, there = light_years(start, end), start.terminal, end.terminal
    port = there.port if there else 0
    jump = f"For the hyperjump, the best spaceport is class {port_mark(port)}."
    yield Reading(f"From {start.label}", "", counted(far, "light year"), jump)
    if origin := start.berth:
        yield _under_power(rules, "Out to the jump point", _jump_point(rules, start, origin))
    goal = end.body(key) if key else there
    if goal:
        yield _under_power(rules, f"In to {end.name_of(goal)}", _jump_point(rules, end, goal))
    if not (here and there):
        yield Reading("Passage", "", NO_SHIP, "Both systems would need a spaceport.")
        return
    runs = _jump_point(rules, start, here), _jump_point(rules, end, there)
    label = f"{start.name_of(here)} to {end.name_of(there)}"
    yield _booked(label, travel.ticket_between(rules, here.port, there.port, far, runs))
    if goal and goal.key != there.key:
        au = travel.au_between(orbit_of(rules, there.orbit), orbit_of(rules, goal.orbit))
        yield _booked(
            f"On to {end.name_of(goal)}", travel.ticket_within(rules, port, goal.port, au)
        )
