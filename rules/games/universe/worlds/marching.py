"""Journeys over a world's surface (26.3 to 26.5)."""

from dataclasses import replace
from math import floor

from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number, Values
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.time import DAY, HOUR, counted
from rules.games.universe.gear.kinds import Attire, Vehicle
from rules.games.universe.gear.load import HINDERED, borne, stride
from rules.games.universe.kinds import Environ
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MOST_RATING
from rules.games.universe.ships.travel import duration
from rules.games.universe.worlds.kinds import WorldSize
from rules.games.universe.worlds.tables import choice_of, size_choice

TOPIC = "On the ground"
IDEAL_KM, GRAIN_KM = 50, 5
LEAST_G = 0.4
HOURS_A_DAY, HOURS_A_CHECK = 12, 8
SLOWEST = "The slowest walker"


def daily_km(terrain: float, g: float) -> int:
    exact = IDEAL_KM / (max(terrain, 1) * max(g, LEAST_G))
    return max(floor(exact / GRAIN_KM + 0.5), 1) * GRAIN_KM


def _fields(rules: Rules) -> list[Field]:
    suits = (each for each in rules.all(Attire) if each.encumbrance)
    return [
        Number("km", "Kilometers", 1, 100_000, default=100),
        choice_of(rules, Environ, "environ", "Terrain", "light-vegetation-hills"),
        size_choice(rules),
        entry_choice("vehicle", "By", rules.all(Vehicle), "Foot"),
        Number("strength", "Strength", 1, MOST_RATING, default=6, group=SLOWEST),
        Number("load", "Kilograms, without the suit", 0, 1000, group=SLOWEST),
        replace(entry_choice("suit", "Suit", suits, "None"), group=SLOWEST),
        Number("eva", "EVA", 0, 9, group=SLOWEST),
        Number("body_armor", "Body Armor", 0, 9, group=SLOWEST),
    ]


def _on_foot(rules: Rules, environ: Environ, asked: Values, scribe: Scribe) -> float:
    size = rules.get(WorldSize, asked["size"])
    if environ.contour == "water":
        raise RuleError("Nobody marches over open water. Choose the terrain of some land.")
    suit, drill = rules.find(Attire, asked["suit"]), asked["body_armor"]
    level = max(asked["eva"], drill)
    kilograms = asked["load"] + (suit.weight if suit else 0)
    load = borne(kilograms, asked["strength"], size.g, suit, level, drill)
    limits = "Nothing has weight here."
    if load.free is not None:
        limits = (
            f"Unhindered to {load.free:.1f} kg, and at half pace to {HINDERED * load.free:.1f}."
        )
    if load.burden == "Cannot move":
        raise RuleError(f"A load of {load.kilograms:g} kg is too heavy to walk with. {limits}")
    scribe.note("Load", load.burden, detail=f"It counts as {load.kilograms:g} kg. {limits}")
    rate = daily_km(environ.terrain, size.g) / (2 if load.burden == "Hindered" else 1)
    reason = f"Terrain Value {environ.terrain:g} at {max(size.g, LEAST_G):g}G."
    if (factor := stride(suit, level, drill)) != 1:
        rate, reason = round(rate * factor, 1), f"{reason} The suit multiplies it by {factor}."
    scribe.note("A day's march", f"{rate:g} km", detail=reason)
    return rate


def _driven(environ: Environ, vehicle: Vehicle, asked: Values, scribe: Scribe) -> float:
    if not (speed := vehicle.over(environ, vehicle.speed)):
        raise RuleError(f"{vehicle.name}: it cannot cross {environ.name.lower()}.")
    short = vehicle.range_km is not None and vehicle.range_km < asked["km"]
    fuel = f"It must refuel every {vehicle.range_km:,} km." if short else ""
    scribe.note(vehicle.name, f"{speed:,} km an hour", detail=fuel)
    return speed * HOURS_A_DAY


def _journey(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    environ = rules.get(Environ, asked["environ"])
    if asked["vehicle"]:
        rate = _driven(environ, rules.get(Vehicle, asked["vehicle"]), asked, scribe)
    else:
        rate = _on_foot(rules, environ, asked, scribe)
    days, rest = divmod(asked["km"], rate)
    if not rest:
        days, rest = days - 1, rate
    seconds = round(days * DAY + rest / rate * HOURS_A_DAY * HOUR)
    scribe.note(
        "Time", duration(seconds / HOUR), detail="A day is 12 hours of travel and 12 of rest."
    )
    checks = seconds // (HOURS_A_CHECK * HOUR)
    scribe.note("Encounters", counted(checks, "roll"), detail="One every 8 hours, day and night.")
    return scribe.result(f"{asked['km']:,} km of {environ.name.lower()}", seconds=seconds)


JOURNEY = Generator(
    "journey",
    "Journey",
    "How long a march, a drive, a sail or a flight takes, by terrain, gravity and load.",
    _journey,
    topic=TOPIC,
    fields=_fields,
    reference=Environ,
)
