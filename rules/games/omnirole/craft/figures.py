"""What follows from a design (OMNIROLE, 10.2.3, 10.2.6, 10.3.6, 10.4.4, 13.4, 13.5 and 13.8)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log10, sqrt

from rules.engine.dice import Dice
from rules.games.omnirole.craft.kinds import Aircraft, Design, Mount, Ship, Spacecraft, key_of
from rules.games.omnirole.prices import half_up

POINTS_PER_VOLUME = 100
WEAPON = "weapon"

_EXPOSED = ("rigging", "rowers")


@dataclass(frozen=True)
class Part:
    """A system or a weapon. The hull and empty space have no `points` of their own."""

    key: str
    name: str
    role: str
    volume: float
    points: int = 0
    crew: int = 0
    protection: int | None = None
    mount: Mount | None = None


@dataclass(frozen=True)
class Place:
    low: int
    high: int
    part: Part

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def points_of(design: Design, volume: float) -> int:
    return max(half_up(volume * POINTS_PER_VOLUME * design.material / 100), 1)


@lru_cache(maxsize=256)
def parts_of(design: Design) -> dict[str, Part]:
    parts = [
        Part(
            key_of(each.name),
            each.name,
            each.role,
            each.volume,
            0 if each.role == "hull" else points_of(design, each.volume),
            each.crew,
            each.protection,
        )
        for each in design.systems
    ]
    parts += [
        Part(key_of(g.name), g.name, WEAPON, g.volume, points_of(design, g.volume), 1, mount=g)
        for g in design.weapons
    ]
    return {part.key: part for part in parts}


def _shares(parts: Sequence[Part], whole: int) -> list[int]:
    """Nothing is too small to hit, and the largest makes up for the rounding."""
    volume = sum(part.volume for part in parts)
    shares = [max(round(whole * part.volume / volume), 1) for part in parts]
    while parts and (over := sum(shares) - whole):
        shares[shares.index(max(shares))] -= 1 if over > 0 else -1
    return shares


def _table(parts: Sequence[Part]) -> list[Place]:
    exposed = [part for part in parts if part.role in _EXPOSED]
    rest = [part for part in parts if part.role not in _EXPOSED]
    whole = 50 if exposed and rest else 100
    places, low = [], 1
    for group in (exposed, rest):
        for part, share in zip(group, _shares(group, whole), strict=True):
            places.append(Place(low, low + share - 1, part))
            low += share
    return places


def hit_table(design: Design) -> list[Place]:
    """All weapons share one row, which leads to the `weapon_table`."""
    parts = [part for part in parts_of(design).values() if not part.mount]
    if design.weapons:
        parts.append(Part("", "Weapons", WEAPON, sum(each.volume for each in design.weapons)))
    if (spare := design.volume - sum(part.volume for part in parts)) >= design.volume / 200:
        parts.append(Part("", "Empty space", "hull", spare))
    return _table(parts)


def weapon_table(design: Design) -> list[Place]:
    return _table([part for part in parts_of(design).values() if part.mount])


def locate(design: Design, dice: Dice) -> Part:
    def on(table: Sequence[Place]) -> Part:
        face = dice.roll(100)
        return next(place.part for place in table if face <= place.high)

    part = on(hit_table(design))
    return on(weapon_table(design)) if part.role == WEAPON else part


def defence_value(design: Design, power: float = 1) -> int:
    """By size, and at sea and in space by what is left of its speed."""
    value = 100 * 2 ** -log10(design.volume)
    if isinstance(design, Ship):
        value *= (1 + (design.speed * power) ** 0.6 / 100) / 2
    elif isinstance(design, Spacecraft):
        value *= 1 + (design.acceleration * power) ** 0.6 / 100
    return half_up(value)


def manoeuvre_capacity(design: Design, power: float = 1) -> float:
    """0 for a craft that takes no part in duels of manoeuvre."""
    if isinstance(design, Spacecraft):
        return max(design.acceleration * power / sqrt(design.volume), 1)
    return max(design.manoeuvre * power, 1) if isinstance(design, Aircraft) else 0


def edge(ratio: float) -> int:
    """The DM for having this many times the other's manoeuvre points.

    The table rises by 5 a row, and by 10 after its eleventh and last.
    """
    steps = (each * 10**power for power in range(9) for each in (1, 2.5, 5, 7.5))
    passed = sum(ratio > step for step in steps)
    return 5 + 5 * passed + 5 * max(passed - 11, 0) if passed else 0
