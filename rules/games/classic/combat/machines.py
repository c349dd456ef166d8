"""A vehicle as one thing, whichever catalogue it is from, and what its hits have done to it."""

from dataclasses import dataclass

from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.games.classic.combat.kinds import Mounting
from rules.games.classic.combat.state import Wear
from rules.games.classic.gear.kinds import Conveyance, Vehicle, Weapon
from rules.games.classic.rules import Rules

LIMITS = {"drive": 3, "sensors": 2, "power-plant": 3, "computer": 2, "locomotion": 2}
"""The hits that destroy a system."""

HOURS_UNDER_WAY = 8
HAULED = ("cart", "wagon")


@dataclass(frozen=True)
class Machine:
    entry: Vehicle | Conveyance
    wear: Wear

    def hits(self, location: str) -> int:
        return self.wear.hits.get(location, 0)

    def left(self, part: str) -> int:
        """Hull, Structure or Armour. A low-tech vehicle has none of them."""
        whole = getattr(self.entry, part) if isinstance(self.entry, Vehicle) else 0
        return max((whole or 0) - self.hits(part), 0)

    @property
    def skill(self) -> str:
        if isinstance(self.entry, Vehicle):
            return self.entry.skill
        return "riding" if self.entry.slug in HAULED else "sailing-ships"

    @property
    def closed(self) -> bool:
        return isinstance(self.entry, Vehicle) and self.entry.closed

    @property
    def military(self) -> bool:
        return isinstance(self.entry, Vehicle) and bool(self.entry.weapons)

    @property
    def handling(self) -> int:
        return -min(self.hits("drive"), 2)

    @property
    def wrecked(self) -> bool:
        framed = isinstance(self.entry, Vehicle) and self.hits("structure")
        return bool(self.hits("destroyed") or (framed and not self.left("structure")))

    @property
    def disabled(self) -> bool:
        stopped = any(self.hits(s) >= LIMITS[s] for s in ("drive", "power-plant", "locomotion"))
        return stopped or self.wrecked or bool(self.hits("knocked-out"))

    @property
    def speed(self) -> int:
        """Kilometres an hour, at best."""
        entry = self.entry
        speed = entry.speed if isinstance(entry, Vehicle) else entry.daily_km / HOURS_UNDER_WAY
        speed *= (1, 0.9, 0.75)[min(self.hits("drive"), 2)]
        halved = self.hits("power-plant") >= 2 or self.hits("locomotion")
        return 0 if self.disabled else max(round(speed / 2 if halved else speed), 1)

    @property
    def state(self) -> str:
        if self.disabled:
            return "Wrecked" if self.wrecked else "Disabled"
        return "Damaged" if any(self.wear.hits.values()) else "Sound"

    @property
    def damage(self) -> str:
        return ", ".join(f"{as_words(at)} {n}" for at, n in sorted(self.wear.hits.items()) if n)


def vehicles(rules: Rules) -> list[Vehicle | Conveyance]:
    """Mounts are left out, since they fight as the animals that they are."""
    powered = [vehicle for vehicle in rules.all(Vehicle) if vehicle.structure]
    low_tech = [each for each in rules.all(Conveyance) if each.light_damage]
    options = rules.options
    return [
        *(powered if options.has_science_fiction else ()),
        *(low_tech if options.has_fantasy else ()),
    ]


def machine_of(rules: Rules, slug: str, wear: Wear) -> Machine:
    entry = rules.find(Vehicle, slug) or rules.find(Conveyance, slug)
    if entry is None:
        raise RuleError("These rules have no such vehicle.")
    return Machine(entry, wear)


def mountings(rules: Rules, machine: Machine) -> list[Mounting]:
    """A ship with room for artillery is taken to carry whichever engine is fired."""
    entry = machine.entry
    if isinstance(entry, Vehicle):
        return [mount for mount in rules.all(Mounting) if mount.vehicle == entry.slug]
    header = {"slug", "name", "source", "description"}
    return [
        Mounting(**weapon.model_dump(include=header), vehicle=entry.slug, weapon=weapon.slug)
        for weapon in rules.all(Weapon)
        if entry.artillery and weapon.use == "heavy" and not weapon.portable
    ]
