"""Damage to a ship: the blow that waits to be confirmed, and the hits that it makes."""

from collections.abc import Sequence

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice, pick
from rules.engine.entries import band_for
from rules.engine.sheet import SheetPart
from rules.engine.wording import listed
from rules.games.classic.rules import Rules
from rules.games.classic.space.casualties import crew_hit
from rules.games.classic.space.damage import DESTROYED, system_name
from rules.games.classic.space.kinds import Location, ShipLocations, ShipSystem, SpaceDamage
from rules.games.classic.space.ship import Deed, Move, Ship

BLOW = "blow"
LASERS = ("pulse-laser", "beam-laser")
REFLEC = 3
MOST_DAMAGE = 1000


class Blow(SheetPart):
    """One attack that has struck, with the `damage` of each beam or warhead before armour.

    `effect` is the attack's own, where a dodge could still spoil it. An `internal` blow passes
    armour and Hull alike. `tried` holds the reactions that have been made against it.
    """

    cause: str
    damage: list[int]
    family: str = ""
    effect: int | None = None
    internal: bool = False
    radiation: bool = False
    radiation_dm: int = 0
    tried: list[str] = []

    @classmethod
    def of(cls, pending: Pending) -> "Blow":
        """With the amount that the referee may have put in its place."""
        blow = cls.model_validate(pending.data)
        if pending.amount is not None:
            blow.damage = [pending.amount]
        return blow

    def waiting(self, ship: Ship) -> Pending:
        text = f"damage from {self.cause}{'' if self.internal else ', before armour'}"
        data = self.model_dump(exclude_none=True)
        if len(self.damage) == 1:
            return Pending(BLOW, ship.key, text, self.damage[0], data)
        return Pending(BLOW, ship.key, f"{self.figures} {text}", data=data)

    @property
    def figures(self) -> str:
        return listed(map(str, self.damage))

    def armour(self, ship: Ship) -> int:
        mirrored = self.family in LASERS and ship.vessel.coated("reflec")
        return 0 if self.internal else ship.armour + REFLEC * mirrored

    def harms(self, ship: Ship) -> bool:
        return self.radiation or max(self.damage) > self.armour(ship)


def strike(ship: Ship, blow: Blow) -> None:
    if blow.harms(ship):
        ship.battle.tell(f"{ship.name} faces {blow.figures} damage from {blow.cause}.")
        ship.battle.ask(blow.waiting(ship))
    else:
        ship.battle.tell(f"{ship.name}’s armour shrugs off {blow.cause}.")


def collide(ship: Ship, speed: int, cause: str, dice: Dice) -> None:
    strike(ship, Blow(cause=cause, damage=[sum(dice.roll(6) for _ in range(speed))]))


def hits_from(rules: Rules, damage: int) -> list[int]:
    """How many hits fall on each location that is struck, the heaviest first."""
    rows = rules.get(SpaceDamage, "space-damage").rows
    row = band_for(rows, damage)
    sixes, rest = divmod(max(min(damage, MOST_DAMAGE) - rows[-1].high, 0), 6)
    return [3] * row.triples + [2] * (row.doubles + sixes) + [1] * (row.singles + rest // 3)


def suffer(ship: Ship, blow: Blow, dice: Dice) -> None:
    table = ship.rules.get(ShipLocations, "ship-hit-locations")
    for damage in blow.damage:
        for count in hits_from(ship.rules, damage - blow.armour(ship)):
            if ship.structure:
                _hit(ship, band_for(table.rows, notation.roll("2d6", dice)), count, blow, dice)
        if blow.radiation and ship.structure:
            crew_hit(ship, dice, radiation=True, dm=blow.radiation_dm - blow.armour(ship))
    if ship.structure:
        ship.tell(f"{ship.name} has Hull {ship.hull} and Structure {ship.structure}.")


def _hit(ship: Ship, row: Location, count: int, blow: Blow, dice: Dice) -> None:
    if ship.vessel.small_craft and not blow.internal:
        place = row.small_craft
    else:
        place = row.external if ship.hull and not blow.internal else row.internal
    system = _system_at(ship, place, dice)
    for _ in range(count):
        if ship.structure:
            _damage(ship, row, place, system, dice)


def _system_at(ship: Ship, place: str, dice: Dice) -> str | None:
    """Which turret or bay, say. None is something that this ship does not have."""
    if place in ("turret", "bay"):
        mounts = [mount.system for mount in ship.mounts if mount.sort == place]
        return pick(dice, mounts) if len(mounts) > 1 else next(iter(mounts), None)
    return None if place == "j-drive" and not ship.vessel.design.jump_drive else place


def _damage(ship: Ship, row: Location, place: str, system: str | None, dice: Dice) -> None:
    battle, lost = ship.battle, ship.state.damage
    if place == "crew":
        crew_hit(ship, dice)
    elif place == "structure":
        lost.structure += 1
        battle.tell(f"{ship.name} {'buckles' if ship.structure else 'breaks up'}.")
    elif place == "armour" and ship.armour:
        lost.armour += 1
        battle.tell(f"Armour is torn from {ship.name}.")
    elif place in ("hull", "armour") and ship.hull:
        lost.hull += 1
        battle.tell(f"{ship.name}’s hull is {'holed' if ship.hull else 'laid open'}.")
    elif place in ("hull", "armour"):
        inner = "structure" if row.internal in ("hull", "armour") else row.internal
        inside = _system_at(ship, inner, dice)
        # What cannot take the hit within has no hull left to pass it to.
        spent = inside is None or ship.hits(inside) >= DESTROYED
        _damage(ship, row, "structure" if spent else inner, inside, dice)
    elif system is None or ship.hits(system) >= DESTROYED:
        overflow = ship.rules.get(ShipSystem, place).overflow
        _damage(ship, row, overflow, overflow, dice)
    else:
        _break(ship, system, dice)


def stage_of(rules: Rules, system: str, hits: int) -> str:
    """What so many hits have done: "Turret 2 disabled"."""
    entry = rules.find(ShipSystem, system) or rules.get(ShipSystem, system.rpartition("-")[0])
    stages = entry.stages[:hits] or ("hit",)
    return f"{system_name(system)} {stages[-1]}"


def _break(ship: Ship, system: str, dice: Dice) -> None:
    state = ship.state
    if state.damage.on(system) < DESTROYED:
        state.damage.hits[system] = state.damage.on(system) + 1
    else:
        state.patched[system] -= 1
    hits = ship.hits(system)
    ship.battle.tell(f"{ship.name}: {stage_of(ship.rules, system, hits)}.")
    if (system, hits) in (("power-plant", 2), ("bridge", 1)):
        crew_hit(ship, dice, radiation=system == "power-plant")
    elif (system, hits) == ("fuel", 1):
        state.leak = dice.roll(6)
        ship.tell(f"{ship.name} is losing fuel, at {state.leak} t an hour.")
    elif system in ("fuel", "hold"):
        store = "fuel" if system == "fuel" else "cargo"
        share = 100 if hits == DESTROYED else 10 * dice.roll(6)
        setattr(state, store, getattr(state, store) * (100 - share) // 100)
        ship.tell(f"{ship.name} loses {share}% of its {store}.")


def take(pending: Pending) -> Move:
    def confirm(deed: Deed, result: Result | None, dice: Dice) -> None:
        suffer(Ship(deed.battle, deed.actor), Blow.of(pending), dice)

    return Move("take", "Take the damage", confirm, any_time=True)


def blows_on(ship: Ship) -> Sequence[str]:
    waiting = ship.battle.pending.items()
    return [key for key, each in waiting if each.kind == BLOW and each.fighter == ship.key]


def take_all(ship: Ship) -> Move:
    def confirm(deed: Deed, result: Result | None, dice: Dice) -> None:
        for key in blows_on(ship):
            suffer(ship, Blow.of(ship.battle.pending.pop(key)), dice)

    return Move(
        "take-all",
        "Take every blow",
        confirm,
        group="Referee",
        hint="Confirm all the damage that waits for this ship.",
        any_time=True,
        referee=True,
    )
