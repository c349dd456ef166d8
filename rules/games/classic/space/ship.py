"""A ship as it stands in a fight: its design, less its damage, with whoever is aboard."""

from dataclasses import dataclass
from functools import cached_property

from rules.engine import conflict
from rules.engine.rulebook import per_rulebook
from rules.games.classic.combat import wounds
from rules.games.classic.combat.kinds import RadiationLevel
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.kinds import ShipAmmunition, ShipWeapon
from rules.games.classic.shipyard.vessel import Vessel, vessel_of
from rules.games.classic.space.damage import DISABLED, Damage, system_name
from rules.games.classic.space.kinds import SpaceRange, on_scale, range_at
from rules.games.classic.space.state import Bearing

Battle = conflict.Battle[ClassicOptions, ClassicSheet, Bearing]
Fighter = conflict.Fighter[ClassicSheet, Bearing]
Move = conflict.Move[ClassicOptions, ClassicSheet, Bearing]
Deed = conflict.Deed[ClassicOptions, ClassicSheet, Bearing]

ROUND_SECONDS = 1000
ADJACENT, CLOSE, SHORT, DISTANT = 0, 1, 2, 6
AVERAGE_SCORE = 7
HASTE = 2
_MOST_KEPT = 200


@per_rulebook
def _vessels(rules: Rules) -> dict[Design, Vessel]:
    return {}


def vessel(rules: Rules, design: Design) -> Vessel:
    """Drawing the tracker asks for each ship's figures many times over."""
    kept = _vessels(rules)
    if (found := kept.get(design)) is None:
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        found = kept[design] = vessel_of(rules, design)
    return found


@dataclass(frozen=True)
class Mount:
    """A turret or a bay. `system` is its key among the ship's hits."""

    system: str
    weapons: tuple[ShipWeapon, ...]

    @property
    def sort(self) -> str:
        return self.system.partition("-")[0]

    @property
    def name(self) -> str:
        return system_name(self.system)

    def slot(self, weapon: ShipWeapon) -> str:
        return f"{self.system}:{weapon.slug}"


@dataclass(frozen=True)
class Ship:
    battle: Battle
    fighter: Fighter

    @property
    def rules(self) -> Rules:
        return self.battle.rules

    @property
    def key(self) -> str:
        return self.fighter.key

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def state(self) -> Bearing:
        return self.fighter.state

    @cached_property
    def vessel(self) -> Vessel:
        assert self.state.design
        return vessel(self.rules, self.state.design)

    @cached_property
    def mounts(self) -> list[Mount]:
        turrets = enumerate((turret.weapons for turret in self.vessel.turrets), 1)
        return [
            *(Mount(f"turret-{number}", weapons) for number, weapons in turrets),
            *(Mount(f"bay-{number}", (bay,)) for number, bay in enumerate(self.vessel.bays, 1)),
        ]

    def hits(self, system: str) -> int:
        return self.state.damage.on(system) - self.state.patched.get(system, 0)

    def works(self, system: str) -> bool:
        return self.hits(system) < DISABLED

    @property
    def felt(self) -> Damage:
        """The damage that battlefield repairs have not hidden."""
        hits = {system: self.hits(system) for system in sorted(self.state.damage.hits)}
        return Damage(hits={system: count for system, count in hits.items() if count})

    @property
    def thrust(self) -> int:
        return self.felt.thrust(self.vessel.thrust)

    @property
    def hull(self) -> int:
        return max(self.vessel.hull - self.state.damage.hull, 0)

    @property
    def structure(self) -> int:
        return max(self.vessel.structure - self.state.damage.structure, 0)

    @property
    def armour(self) -> int:
        return max(self.vessel.armour - self.state.damage.armour, 0)

    def rounds(self, family: str) -> dict[str, int]:
        """What is left in the magazines, by the slug of the ammunition."""
        left = {
            slug: count - self.state.damage.spent.get(slug, 0)
            for slug, count in self.vessel.ammunition.items()
            if self.rules.get(ShipAmmunition, slug).family == family
        }
        return {slug: count for slug, count in left.items() if count > 0}

    def loaded(self, mount: Mount, weapon: ShipWeapon) -> int:
        return mount.weapons.count(weapon) - self.state.empty.get(mount.slot(weapon), 0)

    def discharge(self, mount: Mount, weapon: ShipWeapon, launchers: int, ammunition: str) -> int:
        """Empty some launchers, and give the rounds that left them."""
        fired = min(launchers * weapon.salvo, self.rounds(weapon.family).get(ammunition, 0))
        state, slot = self.state, mount.slot(weapon)
        state.empty[slot] = state.empty.get(slot, 0) + launchers
        state.damage.spent[ammunition] = state.damage.spent.get(ammunition, 0) + fired
        return fired

    @property
    def people(self) -> list[Fighter]:
        """Those aboard who have a sheet and can act."""
        crew = self.battle.crew(self.fighter)
        return [each for each in crew if not wounds.down(self.rules, each.sheet)]

    @property
    def hands(self) -> list[str]:
        """The numbers of the nameless crew who can act. Two characteristics gone fells one."""
        hands = self.state.hands
        levels = self.rules.all(RadiationLevel)
        doses = [level.rads for level in levels if level.endurance > AVERAGE_SCORE]
        return [
            number
            for number in map(str, range(1, hands.count + 1))
            if hands.wounds.get(number, 0) < 2 * AVERAGE_SCORE
            and not any(hands.rads.get(number, 0) >= dose for dose in doses)
        ]

    @property
    def present(self) -> bool:
        """Still there to be shot at, docked with or boarded."""
        return bool(self.structure) and self.state.fate not in ("Jumped away", "Escaped")

    @property
    def fighting(self) -> bool:
        crewed = bool(self.people or self.hands)
        return self.present and not self.state.fate and self.felt.powered and crewed

    @property
    def initiative(self) -> int:
        """Allies who are in touch share the best of their captains' plans."""
        fleet = [each for each in ships(self.battle) if each.fighter.side == self.fighter.side]
        in_touch = [] if self.state.cut_off else [s for s in fleet if not s.state.cut_off]
        plans = [each.state.tactics for each in in_touch if each.state.tactics]
        turn = self.state.turn
        plan = max(plans, default=self.state.tactics)
        return self.fighter.initiative + plan + turn.urged + HASTE * turn.hasty

    @property
    def reactions_left(self) -> int:
        if self.state.turn.overrun:
            return 0
        allowed = on_scale(self.rules, "reactions", self.initiative)
        return max(allowed - self.state.turn.reactions, 0)

    def range_to(self, other: "Ship") -> SpaceRange:
        return range_at(self.rules, self.battle.distance(self.fighter, other.fighter))

    def others(self, within: int = DISTANT) -> list["Ship"]:
        """Enemies first, and the nearest of them first."""
        rest = (Ship(self.battle, each) for each in self.battle.others(self.fighter) if each.craft)
        return [each for each in rest if each.present and self.range_to(each).step <= within]

    def tell(self, text: str) -> None:
        """Say something that gives away this ship's numbers."""
        ours = any(each.player for each in self.battle.crew(self.fighter))
        self.battle.tell(text, secret=not ours)


def ships(battle: Battle) -> list[Ship]:
    return [Ship(battle, each) for each in battle.fighters.values() if each.craft]


def ship_at(battle: Battle, key: str) -> Ship | None:
    fighter = battle.fighters.get(key)
    return Ship(battle, fighter) if fighter and fighter.craft else None


def ship_of(battle: Battle, fighter: Fighter) -> Ship | None:
    """The ship that a fighter is, or is aboard."""
    return ship_at(battle, fighter.key if fighter.craft else fighter.aboard)
