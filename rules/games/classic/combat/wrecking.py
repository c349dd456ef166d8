"""Harm to a vehicle: damage becomes hits, and each hit finds a location."""

from collections.abc import Iterator
from functools import partial

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice, pick
from rules.engine.entries import as_words, band_for
from rules.games.classic.combat import blows, wounds
from rules.games.classic.combat.kinds import HitLocations, VehicleDamage
from rules.games.classic.combat.machines import LIMITS, Machine, mountings
from rules.games.classic.combat.poise import DRIVER, Battle, Deed, Fighter, Move, machine
from rules.games.classic.gear.kinds import Conveyance, Vehicle
from rules.games.classic.rules import Rules

EXPLOSION = ((6, "4d6"), (12, "2d6"))
"""Metres and damage, when a vehicle is struck past its last point of Structure."""


def land(
    battle: Battle,
    craft: Fighter,
    damage: int,
    cause: str,
    *,
    force: int | None = None,
    light: bool = False,
    flaming: bool = False,
) -> None:
    """`force` is what a low-tech vehicle's thresholds are measured against, if not the damage.
    A `light` weapon never does critical damage."""
    vehicle = machine(battle, craft)
    entry, data = vehicle.entry, {}
    if isinstance(entry, Conveyance):
        force = damage if force is None else force
        critical = force >= (entry.critical_damage or 0) and not light
        damage = damage if force >= (entry.light_damage or 0) else 0
        data = {"critical": critical, "flaming": flaming}
    damage -= vehicle.left("armour")
    if damage > 0:
        battle.ask(Pending("wreck", craft.key, f"damage from {cause}", damage, data))
    else:
        battle.tell(f"It glances off {craft.name}.")


def hits_for(rules: Rules, damage: int) -> list[int]:
    """The size of each hit: 1 for a single, 2 for a double and 3 for a triple."""
    rows = rules.get(VehicleDamage, "vehicle-damage").rows
    row = band_for(rows, damage)
    doubles, rest = divmod(max(damage - rows[-1].high, 0), 6)
    return [3] * row.triples + [2] * (row.doubles + doubles) + [1] * (row.singles + rest // 3)


def _location(rules: Rules, table: str, roll: int) -> str:
    return band_for(rules.get(HitLocations, table).rows, roll).location


def _spent(rules: Rules, vehicle: Machine, location: str) -> bool:
    """Whether there is nothing left there to break."""
    entry, hits = vehicle.entry, vehicle.hits(location)
    if location == "weapon":
        return hits >= 2 * bool(mountings(rules, vehicle))
    if location == "cargo":
        return hits * 1000 >= (entry.cargo or 0)
    if location in ("hull", "armour"):
        return isinstance(entry, Vehicle) and not vehicle.left(location)
    return hits >= LIMITS.get(location, hits + 1)


def _occupants(battle: Battle, craft: Fighter, location: str) -> list[Fighter]:
    return [
        each
        for each in battle.crew(craft)
        if (each.station == DRIVER) == (location == "cockpit")
        and not wounds.dead(battle.rules, each.sheet)
    ]


def _hit(
    battle: Battle, craft: Fighter, location: str, roll: int, damage: int, dice: Dice
) -> Iterator[str]:
    """Apply one hit, passing it on from a location that can take no more, and say where."""
    rules, vehicle = battle.rules, machine(battle, craft)
    powered = isinstance(vehicle.entry, Vehicle)
    onward = "structure" if powered else "hull"
    if location in ("cockpit", "passengers"):
        if inside := _occupants(battle, craft, location):
            victim = pick(dice, inside) if inside[1:] else inside[0]
            blows.land(battle, victim, damage, f"the hit on {craft.name}", dice)
            yield location
            return
    elif not _spent(rules, vehicle, location):
        vehicle.wear.hits[location] = vehicle.hits(location) + 1
        yield location
        if location == "power-plant":
            craft.state.stalled |= vehicle.hits(location) == 1
            for _ in range(dice.roll(6) if _spent(rules, vehicle, location) else 0):
                yield from _hit(battle, craft, "hull", roll, damage, dice)
        return
    elif location == "hull":
        onward = _location(rules, "internal-hits", roll)
    elif location in ("drive", "weapon", "sensors", "armour"):
        onward = "hull"
    yield from _hit(battle, craft, onward, roll, damage, dice)


def batter(battle: Battle, craft: Fighter, damage: int, dice: Dice, *, critical: bool) -> None:
    rules, vehicle = battle.rules, machine(battle, craft)
    was, places = vehicle.state, []
    if isinstance(vehicle.entry, Vehicle):
        for size in hits_for(rules, damage):
            roll = notation.roll("2d6", dice)
            location = _location(rules, "external-hits", roll)
            for _ in range(size):
                places += list(_hit(battle, craft, location, roll, damage, dice))
    else:
        roll = notation.roll("2d6", dice)
        location = _location(rules, "low-tech-critical-hits" if critical else "low-tech-hits", roll)
        if location == "critical":
            location = _location(rules, "low-tech-critical-hits", notation.roll("2d6", dice))
        places += list(_hit(battle, craft, location, roll, damage, dice))
    counts = {as_words(place).lower(): places.count(place) for place in places}
    listed = ", ".join(place if n == 1 else f"{place} ×{n}" for place, n in counts.items())
    battle.tell(f"Hits on {craft.name}: {listed or 'none'}.")
    if vehicle.disabled and vehicle.state != was:
        battle.tell(f"{craft.name} is {vehicle.state.lower()}.")
        if vehicle.hits("structure") > (getattr(vehicle.entry, "structure", 0) or 0):
            _explode(battle, craft, dice)


def _explode(battle: Battle, craft: Fighter, dice: Dice) -> None:
    battle.tell(f"{craft.name} explodes.")
    rings = [(metres, notation.roll(damage, dice)) for metres, damage in EXPLOSION]
    for each in battle.others(craft):
        within = [damage for metres, damage in rings if battle.distance(craft, each) <= metres]
        if within and not each.craft:
            blows.land(battle, each, within[0], "the explosion", dice, blast=True)


def _take(pending: Pending, deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, craft = deed.battle, deed.actor
    if pending.amount:
        batter(battle, craft, pending.amount, dice, critical=bool(pending.data.get("critical")))
    if pending.data.get("flaming"):
        craft.state.wear.fire += 1
        battle.tell(f"{craft.name} is ablaze.")


def take(pending: Pending) -> Move:
    return Move("take", "Roll the hits", partial(_take, pending), any_time=True)
