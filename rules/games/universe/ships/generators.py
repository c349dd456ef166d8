"""Voyages for the referee: a jump by an NPC, a run under power, and booked passage."""

from itertools import groupby

from rules.engine import notation
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Choice, Field, Number, Option, Values
from rules.engine.generators import Generated, Generator, Scribe
from rules.engine.time import DAY, HOUR, counted
from rules.games.universe.backlash import TABLE
from rules.games.universe.kinds import Backlash, BacklashTable
from rules.games.universe.options import Rules
from rules.games.universe.rolling import SIDES
from rules.games.universe.sheet import MOST_MENTAL_POWER, PURSE
from rules.games.universe.ships import jumping, travel
from rules.games.universe.ships.kinds import (
    MOST_PODS,
    Acceleration,
    Hull,
    JumpEngine,
    JumpTable,
    Pod,
    RouteColour,
)
from rules.games.universe.worlds.kinds import LARGEST, Orbit, StarClass
from rules.games.universe.worlds.tables import choice_of, orbit_choice, port_choice, star_choice

TOPIC = "Space travel"
LINER_NAVIGATION, LINER_MIND = 7, 6
AU_PLACES, FURTHEST_AU = 4, 10_000
FROM, TO = "From", "To"


def _jump(rules: Rules, level: int, mind: int, voyage: Values, scribe: Scribe) -> int | None:
    """Gives the AU beyond the jump point, or None for a ship that misses its system."""
    check, rows = jumping.jump(rules, level, mind, voyage), jumping.arrivals(rules)
    names = [band_for(rows, roll - check.chance).outcome for roll in range(1, SIDES + 1)]
    odds = ", ".join(f"{name.lower()} {len(list(run))}%" for name, run in groupby(names))
    scribe.note("Chance", str(check.chance).replace("-", "−"), detail=f"The odds: {odds}.")
    row = band_for(rows, -check.roll(scribe.dice).margin)
    beyond = jumping.overshoot(row, scribe.dice)
    detail = " ".join([row.text, *jumping.consequences(rules, row, beyond, scribe.dice)])
    scribe.note("Jump", row.outcome, detail=detail)
    if row.astray:
        scribe.note("Light years astray", secret=jumping.offsets(row, scribe.dice))
    if row.backlash is not None:
        total = scribe.dice.roll(SIDES) + row.backlash
        _backlash(band_for(rules.get(BacklashTable, TABLE).rows, total), scribe)
    return beyond if row.arrives else None


def _backlash(row: Backlash, scribe: Scribe) -> None:
    """An NPC navigator has no sheet to take the harm, so the figures are spelled out."""
    check = "A shock check: d10 at or under Mental Power." * (row.shock == "check")
    loss = f"Mental Power falls by {row.mind}." * bool(row.mind)
    effect = row.effect[:1].upper() + row.effect[1:].removesuffix(".")
    scribe.note("Backlash", effect, detail=f"{check} {loss}".strip())


def _jump_fields(rules: Rules) -> list[Field]:
    return [
        Number("level", "Navigation", 1, 9, default=LINER_NAVIGATION),
        Number("mind", "Mental Power", 0, MOST_MENTAL_POWER, default=LINER_MIND),
        choice_of(rules, JumpEngine, "engine", "Engine", "standard"),
        *jumping.VOYAGE,
        star_choice(rules, "star", "Star", TO),
        orbit_choice(rules, "orbit", "Planet", TO),
    ]


def _hyperjump(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    level = asked["level"] + rules.get(JumpEngine, asked["engine"]).levels
    beyond = _jump(rules, level, asked["mind"], asked, scribe)
    au = travel.jump_point(rules.get(StarClass, asked["star"]), rules.get(Orbit, asked["orbit"]))
    if beyond is not None:
        hours = travel.hours_for(rules.get(Acceleration, travel.COMMERCIAL), au + beyond)
        left = f"{travel.duration(hours)} at 1G."
        if beyond:
            left = f"The ship has {au + beyond:g} AU to go: {left}"
        scribe.note("Jump point", f"{au:g} AU out", detail=left)
    return scribe.result(f"A jump of {counted(asked['light_years'], 'light year')}")


def _lost_fields(rules: Rules) -> list[Field]:
    rows = [row for row in jumping.arrivals(rules) if row.astray]
    options = [Option(str(row.low), f"{row.low} to {row.high}") for row in rows]
    return [Choice("missed", "The roll missed by", options, default=str(rows[0].low))]


def _lost(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    row = band_for(jumping.arrivals(rules), int(asked["missed"]))
    scribe.note("Jump", row.outcome, detail=row.text)
    scribe.note("Light years astray", secret=jumping.offsets(row, scribe.dice))
    return scribe.result("Lost in a jump")


def _distance(default: int) -> Amount:
    return Amount(
        "au",
        "Distance, in AU",
        AU_PLACES,
        default=default * 10**AU_PLACES,
        help="Between planets, the outer one's orbit. To a moon, 0.0026.",
    )


def _au(asked: Values) -> float:
    if not 0 < (au := float(asked["au"] / 10**AU_PLACES)) <= FURTHEST_AU:
        raise RuleError(f"Give a distance of more than 0 and up to {FURTHEST_AU:,} AU.")
    return au


def _run_fields(rules: Rules) -> list[Field]:
    return [
        _distance(10),
        choice_of(rules, Acceleration, "acceleration", "Acceleration", travel.COMMERCIAL),
        choice_of(rules, Hull, "hull", "Hull", "corco-gamma"),
        Number("tanks", "Energy pods", 0, 2 * MOST_PODS, default=1),
        Number("lift_off", "Lifts off from a world of size", 0, LARGEST, help="0 from orbit."),
    ]


def _run(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    hull, pace = rules.get(Hull, asked["hull"]), rules.get(Acceleration, asked["acceleration"])
    if hull.velocity < pace.velocity:
        needs = f"a Velocity Rating of {pace.velocity}"
        raise RuleError(f"{pace.name} needs {needs}, and the {hull.name} has {hull.velocity}.")
    hours = travel.hours_for(pace, _au(asked))
    scribe.note("Time", travel.duration(hours), detail=pace.description)
    blocks = travel.blocks_for(pace, hours) + asked["lift_off"]
    units = blocks * hull.burn
    cost = f"{counted(blocks, 'Block')} of {hull.burn}, costing"
    detail = f"{cost} {PURSE.show(units * travel.ENERGY_PRICE)}."
    scribe.note("Energy", counted(units, "Unit"), detail=detail)
    # The second edition lets two share a mount, except on a streamlined hull.
    tanks = min(asked["tanks"], hull.pods if hull.streamlined else 2 * hull.pods)
    held = hull.energy + tanks * rules.get(Pod, "energy").energy
    left = f"{held - units:,} Units left" if held >= units else f"{units - held:,} Units short"
    room = f" The hull has room for {counted(tanks, 'energy pod')}." * (tanks < asked["tanks"])
    scribe.note("Tanks", left, detail=f"They hold {held:,} when full.{room}")
    if asked["lift_off"] and not hull.streamlined:
        scribe.note("Lift-off", "Not streamlined", detail="This hull cannot use a landing strip.")
    return scribe.result(f"{_au(asked):g} AU at {pace.name}", seconds=round(hours * HOUR))


def _booking(title: str, ticket: travel.Ticket | None, scribe: Scribe) -> int:
    """Notes the fare and the wait, and gives the seconds until arrival."""
    if ticket is None:
        scribe.note(title, "No commercial ship makes this voyage")
        return 0
    route = ticket.route
    scribe.note(title, route.name, detail=route.description)
    scribe.note("Fare", ticket.fares)
    wait = notation.roll(route.wait, scribe.dice)
    scribe.note("Wait for a berth", counted(wait, route.unit))
    scribe.note("Voyage", travel.duration(ticket.hours))
    return wait * (DAY if route.unit == "day" else HOUR) + round(ticket.hours * HOUR)


def _liner_fields(rules: Rules) -> list[Field]:
    def end(name: str, group: str) -> list[Field]:
        return [
            port_choice(f"{name}_port", "Best spaceport", "3", group),
            star_choice(rules, f"{name}_star", "Star", group),
            orbit_choice(rules, f"{name}_orbit", "Its world", group),
        ]

    return [jumping.VOYAGE[0], *end("from", FROM), *end("to", TO)]


def _liner(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    def run(end: str) -> float:
        star = rules.get(StarClass, asked[f"{end}_star"])
        return travel.jump_point(star, rules.get(Orbit, asked[f"{end}_orbit"]))

    ports, far = (float(asked["from_port"]), float(asked["to_port"])), asked["light_years"]
    ticket = travel.ticket_between(rules, *ports, far, (run("from"), run("to")))
    seconds = _booking("Route", ticket, scribe)
    if ticket:
        level = LINER_NAVIGATION + rules.get(JumpEngine, "standard").levels
        visits = "often" if ticket.route.slug == "green" else "before"
        voyage = {"light_years": far, "port": asked["to_port"], "visits": visits}
        _jump(rules, level, LINER_MIND, voyage, scribe)
    return scribe.result(f"Passage of {counted(far, 'light year')}", seconds=seconds)


def _shuttle_fields(rules: Rules) -> list[Field]:
    ports = port_choice("from_port", "From a spaceport of", "3"), port_choice("to_port", "To", "2")
    return [_distance(10), *ports]


def _shuttle(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    au = _au(asked)
    ticket = travel.ticket_within(rules, float(asked["from_port"]), float(asked["to_port"]), au)
    return scribe.result(f"Passage of {au:g} AU", seconds=_booking("Route", ticket, scribe))


GENERATORS = (
    Generator(
        "hyperjump",
        "Hyperjump",
        "A jump by an NPC navigator, with its odds. A hero jumps from the sheet.",
        _hyperjump,
        topic=TOPIC,
        fields=_jump_fields,
        reference=JumpTable,
    ),
    Generator(
        "lost-in-a-jump",
        "Lost in a jump",
        "Where a ship is, in secret, after a hero's jump has gone astray.",
        _lost,
        topic=TOPIC,
        fields=_lost_fields,
        reference=JumpTable,
        suits=lambda rules: any(row.astray for row in jumping.arrivals(rules)),
    ),
    Generator(
        "interplanetary-run",
        "Interplanetary run",
        "The time and energy that a ship needs to reach a planet or a jump point.",
        _run,
        topic=TOPIC,
        fields=_run_fields,
        reference=Acceleration,
    ),
    Generator(
        "interstellar-passage",
        "Passage between stars",
        "The route, fare, wait and jump of a commercial voyage.",
        _liner,
        topic=TOPIC,
        fields=_liner_fields,
        reference=RouteColour,
    ),
    Generator(
        "interplanetary-passage",
        "Passage between worlds",
        "The route, fare and wait of a commercial voyage within a system.",
        _shuttle,
        topic=TOPIC,
        fields=_shuttle_fields,
        reference=RouteColour,
    ),
)
