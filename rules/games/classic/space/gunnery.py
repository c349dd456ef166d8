"""Firing turrets and bays, and reloading them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.engine import notation
from rules.engine.checks import Modifier, Result, nonzero
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option
from rules.engine.time import counted
from rules.engine.wording import first_of
from rules.games.classic import tasks
from rules.games.classic.shipyard.kinds import ShipAmmunition, ShipWeapon
from rules.games.classic.skills.kinds import Difficulty
from rules.games.classic.space import helm, hits, missiles
from rules.games.classic.space.damage import DAMAGED_DM
from rules.games.classic.space.orders import PILOT, Hand, Order, target_of
from rules.games.classic.space.ship import ADJACENT, Deed, Mount, Ship
from rules.games.classic.throws import Task, effect_of, succeeded


def mount_dm(ship: Ship, mount: Mount) -> list[Modifier]:
    return [
        Modifier(f"Damaged {mount.sort}", DAMAGED_DM * bool(ship.hits(mount.system))),
        Modifier("Bridge out of action", DAMAGED_DM * (not ship.works("bridge"))),
    ]


def mans(hand: Hand, mount: Mount) -> bool:
    """The pilot of a small craft works its weapons too."""
    station = hand.fighter.station
    flies = station == PILOT and hand.ship.vessel.small_craft
    return hand.nameless or flies or station == f"{mount.sort}-gunner"


@dataclass(frozen=True)
class Battery:
    """The weapons of one kind in mounts that are all alike. The computer fires only one."""

    hand: Hand
    weapon: ShipWeapon
    mounts: Sequence[Mount]
    automatic: bool = False

    @property
    def barrels(self) -> int:
        return 1 if self.automatic else self.hand.ship.loaded(self.mounts[0], self.weapon)

    def check(self, deed: Deed) -> Task:
        ship, weapon, target = self.hand.ship, self.weapon, target_of(deed)
        band = ship.range_to(target)
        difficulty = band.difficulty(weapon.family)
        assert difficulty
        if band.step > ADJACENT and not ship.works("sensors"):
            raise RuleError("With its sensors out, the ship can fire only at Adjacent range.")
        modifiers = [*self._edge(deed, target), *mount_dm(ship, self.mounts[0])]
        if not self.automatic:
            skill = f"{self.mounts[0].sort}-weapons"
            return self.hand.throw(deed, *modifiers, skill=skill, difficulty=difficulty)
        stated = ship.rules.get(Difficulty, difficulty)
        modifiers += [
            Modifier(stated.name, stated.dm),
            Modifier("Other DM", deed.values.get("modifier", 0)),
        ]
        return tasks.throw(ship.rules, nonzero(modifiers))

    def _edge(self, deed: Deed, target: Ship) -> Iterator[Modifier]:
        ship, turn = self.hand.ship, self.hand.ship.state.turn
        load = ship.rules.find(ShipAmmunition, deed.values.get("ammunition", ""))
        yield Modifier(self.weapon.name, self.weapon.attack_dm)
        yield Modifier("Lined up", turn.lined_up)
        yield Modifier("Sensor lock", 0 if load and load.smart else turn.locks.get(target.key, 0))
        yield Modifier("In pursuit", helm.pursuit_dm(ship, target))
        yield Modifier("Fire control", deed.values.get("computer", 0))
        yield Modifier("Evading", -target.state.evasion)
        yield Modifier("Evade program", -target.vessel.design.level("evade"))

    def fields(self) -> Iterator[Field]:
        ship = self.hand.ship
        if self.weapon.salvo and (rounds := ship.rounds(self.weapon.family)):
            loads = [
                Option(slug, f"{ship.rules.name(ShipAmmunition, slug)}: {count:,} left")
                for slug, count in rounds.items()
            ]
            yield Choice.among("ammunition", "Load", loads)
        if self.hand.nameless and not self.automatic and (most := self._most()) > 1:
            how = "Each throws at the odds shown."
            yield Number(
                "mounts", f"{self.mounts[0].sort.title()}s", 1, most, default=most, help=how
            )
        if (spare := _spare_control(ship) - self.automatic) > 0:
            yield Number("computer", f"Fire control’s help, of {spare}", 0, spare)

    def _most(self) -> int:
        ship = self.hand.ship
        return min(len(self.mounts), len(ship.hands) - len(ship.state.turn.done))

    def fire(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        """Fire control's help goes to the first mount alone."""
        ship, turn, barrels = self.hand.ship, self.hand.ship.state.turn, self.barrels
        unaided = self.check(replace(deed, values={**deed.values, **_UNAIDED}))
        turn.fire_control += deed.values.get("computer", 0) + self.automatic
        for number, mount in enumerate(self.mounts[: deed.values.get("mounts", 1)]):
            thrown = unaided.roll(dice) if number else result
            turn.fired.append(mount.slot(self.weapon))
            if not self.automatic:
                turn.manned[self.hand.fighter.key] = mount.system
            load = deed.values.get("ammunition", "")
            shots = ship.discharge(mount, self.weapon, barrels, load) if load else barrels
            if shots and self.weapon.family == "missile":
                missiles.launch(ship, target_of(deed), load, shots, effect_of(thrown))
            elif shots and succeeded(thrown):
                hits.strike(target_of(deed), self._blow(shots, effect_of(thrown), dice))
            elif shots:
                ship.battle.tell(f"{mount.name} of {ship.name} misses.")

    def _blow(self, shots: int, effect: int, dice: Dice) -> hits.Blow:
        weapon = self.weapon
        return hits.Blow(
            cause=f"{self.hand.ship.name}’s {weapon.name.lower()}{'s' * (shots > 1)}",
            damage=[notation.roll(weapon.damage or "1", dice) for _ in range(shots)],
            family=weapon.family,
            effect=effect,
            internal=weapon.family == "meson",
            radiation=weapon.radiation,
        )

    def order(self) -> Order:
        hand, weapon, first = self.hand, self.weapon, self.mounts[0]
        ship, verb = hand.ship, "Launch" if weapon.family == "missile" else "Fire"
        name = f"{weapon.name.lower()}{'s' * (self.barrels > 1)}"
        several = hand.nameless and not self.automatic and len(self.mounts) > 1
        where = counted(len(self.mounts), first.sort) if several else first.name
        harm = f", {weapon.damage.upper()} each" if weapon.damage else ""
        # A gunner's one action fires everything in their turret.
        paid = not hand.nameless and ship.state.turn.manned.get(hand.fighter.key) == first.system
        targets = [each for each in ship.others() if ship.range_to(each).difficulty(weapon.family)]
        hindrances = {
            "The magazine is empty.": weapon.salvo and not ship.rounds(weapon.family),
            "Needs reloading.": not self.barrels,
            "No ship is within its range.": not targets,
        }
        return Order(
            self.fire,
            variant=f"{'computer:' * self.automatic}{first.slot(weapon)}",
            label=f"Computer: {verb.lower()} a {name}" if self.automatic else f"{verb} {name}",
            hint=f"{where}{' (damaged)' * bool(ship.hits(first.system))}{harm}",
            barred=first_of(hindrances),
            targets=targets,
            fields=list(self.fields()),
            check=self.check,
            cost=0 if paid or self.automatic else None,
            automatic=self.automatic,
        )


_UNAIDED = {"computer": 0, "points": 0, "insight": False}


def _spare_control(ship: Ship) -> int:
    return ship.vessel.design.level("fire-control") - ship.state.turn.fire_control


def _alike(hand: Hand, mounts: Sequence[Mount]) -> Iterator[Battery]:
    ship, turn = hand.ship, hand.ship.state.turn
    groups: dict[tuple[object, ...], Battery] = {}
    for mount in mounts:
        own = not hand.nameless and turn.manned.get(hand.fighter.key) == mount.system
        for weapon in {each.slug: each for each in mount.weapons}.values():
            if mount.slot(weapon) in turn.fired or not ship.works(mount.system):
                continue
            fitted = tuple(each.slug for each in mount.weapons)
            key = (weapon.slug, fitted, ship.loaded(mount, weapon), ship.hits(mount.system), own)
            before = groups[key].mounts if key in groups else ()
            groups[key] = Battery(hand, weapon, (*before, mount))
    return iter(groups.values())


def attacks(hand: Hand) -> Iterator[Order]:
    ship, manned = hand.ship, hand.ship.state.turn.manned
    taken = {mount for gunner, mount in manned.items() if gunner != hand.fighter.key}
    free = [mount for mount in ship.mounts if mount.system not in taken]
    for battery in _alike(hand, [mount for mount in free if mans(hand, mount)]):
        yield battery.order()
    if _spare_control(ship) > 0:
        for battery in _alike(hand, free):
            if battery.barrels:
                yield replace(battery, automatic=True).order()


def _reload(ship: Ship, spent: list[str], deed: Deed, result: Result | None, dice: Dice) -> None:
    chosen = [deed.values["mount"]] if "mount" in deed.values else spent[: deed.values["mounts"]]
    empty = ship.state.empty
    ship.state.empty = {s: n for s, n in empty.items() if s.partition(":")[0] not in chosen}


def reloading(hand: Hand) -> Iterator[Order]:
    ship = hand.ship
    empty = {slot.partition(":")[0] for slot in ship.state.empty}
    spent = [Option(mount.system, mount.name) for mount in ship.mounts if mount.system in empty]
    if not spent:
        return
    field: Field = Choice.among("mount", "Which", spent)
    if hand.nameless:
        most = max(min(len(spent), len(ship.hands) - len(ship.state.turn.done)), 1)
        field = Number("mounts", "Turrets and bays", 1, most, default=most)
    yield Order(partial(_reload, ship, [each.value for each in spent]), fields=[field])
