"""Craft and units. The book gives only the formulas, so a referee enters their own."""

from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import DiceText, Entry, Row, slugify

Medium = Literal["ground", "air", "sea", "space"]
Role = Literal[
    "hull",
    "engine",
    "generator",
    "controls",
    "undercarriage",
    "cockpit",
    "bridge",
    "fire-control",
    "quarters",
    "cargo",
    "fuel",
    "flammable-fuel",
    "magazine",
    "wings",
    "tail",
    "rigging",
    "rowers",
    "protection-field",
    "other",
]

MOST_SYSTEMS = 30
MOST_WEAPONS = 20
LARGEST_SALVO = 50
MOST_VOLUME = 10_000_000
MOST_SKILL = 1000


class System(Row):
    name: str = Field(min_length=1, max_length=40)
    role: Role
    volume: float = Field(ge=0.01, le=MOST_VOLUME)
    crew: int = Field(default=0, ge=0, le=100_000)
    protection: int | None = Field(default=None, ge=0, le=1_000_000, title="Own protection")


class Mount(Row):
    """Its `barrels` fire as one salvo and are damaged as one system."""

    name: str = Field(min_length=1, max_length=40)
    mounting: Literal["turret", "fixed", "broadside"] = "turret"
    volume: float = Field(ge=0.01, le=MOST_VOLUME)
    penetration: int = Field(ge=1, le=1_000_000, title="P factor")
    multiplier: DiceText = Field(default="1d3", title="Damage multiplier")
    reach: int = Field(ge=1, le=1_000_000, title="Range")
    sight: int = Field(default=1, ge=1, le=1000, title="Scope level")
    attack_dm: int = Field(default=0, ge=-MOST_SKILL, le=MOST_SKILL, title="Attack DM")
    dodge_dm: int = Field(default=0, ge=-MOST_SKILL, le=MOST_SKILL, title="Dodge DM")
    barrels: int = Field(default=1, ge=1, le=LARGEST_SALVO)
    burst: int = Field(default=1, ge=1, le=10, title="Shots in a burst")
    reload: int = Field(default=0, ge=0, le=100, title="Turns to reload")
    burden: DiceText | None = Field(default=None, title="Field burden multiplier")


class Design(Entry):
    """Whatever its systems and weapons do not fill is empty space."""

    medium: ClassVar[Medium]

    volume: float = Field(
        ge=0.1,
        le=MOST_VOLUME,
        title="Volume in m³ or tons",
    )
    material: int = Field(default=100, ge=1, le=1000, title="Sturdiness in percent")
    protection: int = Field(default=0, ge=0, le=1_000_000)
    defence_dm: int = Field(default=0, ge=-MOST_SKILL, le=MOST_SKILL, title="Defence DM")
    pilot: int = Field(default=70, ge=0, le=MOST_SKILL, title="Crew’s piloting value")
    gunner: int = Field(default=70, ge=0, le=MOST_SKILL, title="Crew’s gunnery value")
    systems: tuple[System, ...] = Field(default=(), max_length=MOST_SYSTEMS)
    weapons: tuple[Mount, ...] = Field(
        default=(),
        max_length=MOST_WEAPONS,
        title="Weapons, with ranges in metres",
    )

    @model_validator(mode="after")
    def _fits(self) -> Self:
        parts: list[System | Mount] = [*self.systems, *self.weapons]
        if (used := sum(part.volume for part in parts)) > self.volume * 1.000001:
            raise ValueError(f"Its systems and weapons fill {used:g}, more than its volume.")
        _named_apart([part.name for part in parts])
        return self


def key_of(name: str) -> str:
    return slugify(name) or name.encode().hex()


def _named_apart(names: list[str]) -> None:
    keys = [key_of(name) for name in names]
    for name in names:
        if keys.count(key_of(name)) > 1:
            raise ValueError(f"Two rows are called “{name}”. Number them.")


class Vehicle(Design):
    kind = "vehicle"
    plural = "Ground vehicles"
    medium = "ground"

    speed: int = Field(ge=0, le=2000, title="Top speed in km/h")
    reaction: int = Field(default=10, ge=1, le=100, title="Driver’s RE")
    hovers: bool = Field(default=False, title="Hovers over bad ground")


class Aircraft(Design):
    kind = "aircraft"
    plural = "Aircraft"
    medium = "air"

    speed: int = Field(ge=1, le=20_000, title="Top speed in km/h")
    manoeuvre: int = Field(ge=1, le=100_000, title="Manoeuvre capacity")
    reaction: int = Field(default=10, ge=1, le=100, title="Pilot’s RE")
    hovers: bool = Field(default=False, title="Can hover")


class Vessel(Design):
    engineer: int = Field(default=70, ge=0, le=MOST_SKILL, title="Crew’s repair value")
    tactics: int = Field(default=70, ge=0, le=MOST_SKILL, title="Commander’s tactics value")


class Ship(Vessel):
    kind = "ship"
    plural = "Ships"
    medium = "sea"

    weapons: tuple[Mount, ...] = Field(
        default=(), max_length=MOST_WEAPONS, title="Weapons, with ranges in hundreds of metres"
    )
    speed: int = Field(ge=0, le=200, title="Top speed in knots")
    capital: bool = Field(default=False, title="Large enough to fight in a gale")


class Spacecraft(Vessel):
    kind = "spacecraft"
    plural = "Spacecraft"
    medium = "space"

    weapons: tuple[Mount, ...] = Field(
        default=(), max_length=MOST_WEAPONS, title="Weapons, with ranges in thousands of km"
    )
    acceleration: int = Field(ge=0, le=100_000, title="Acceleration in g")
    absorption: int = Field(default=0, ge=0, le=100_000_000, title="Field’s absorption value")


class Arm(Row):
    """With a `penetration`, the `damage` die multiplies what passes the armour."""

    name: str = Field(min_length=1, max_length=40)
    attack: int = Field(ge=0, le=MOST_SKILL, title="Attack value")
    damage: DiceText
    penetration: int = Field(default=0, ge=0, le=1_000_000, title="P factor")
    against: Literal["impact", "ballistic", "energy"] = Field(default="impact", title="Protection")
    reach: int = Field(default=0, ge=0, le=100_000, title="Range in metres (0: melee)")
    dodge_dm: int = Field(default=0, ge=-MOST_SKILL, le=MOST_SKILL, title="Dodge DM")
    share: int = Field(default=100, ge=1, le=100, title="Percent who carry it")
    shots: int = Field(default=1, ge=1, le=50, title="Shots each (3 for grenades)")
    reload: int = Field(default=0, ge=0, le=100, title="Turns to reload")


class Unit(Entry):
    """Every figure is the average of its members."""

    kind = "unit"
    plural = "Military units"

    members: int = Field(ge=1, le=1_000_000)
    lf: int = Field(default=30, ge=1, le=100_000, title="LF of each")
    ed: int = Field(default=40, ge=0, le=100_000, title="ED of each (0: tireless)")
    morale: int | None = Field(
        default=75, ge=0, le=MOST_SKILL, title="Morale (blank: never breaks)"
    )
    leadership: int = Field(default=70, ge=0, le=MOST_SKILL, title="Leader’s leadership value")
    reaction: int = Field(default=10, ge=1, le=100, title="RE")
    speed: int = Field(default=5, ge=0, le=1000, title="SL")
    dodge: int = Field(default=50, ge=0, le=MOST_SKILL)
    parry: int = Field(default=0, ge=0, le=MOST_SKILL)
    impact: int = Field(default=0, ge=0, le=100_000, title="Impact protection")
    ballistic: int = Field(default=0, ge=0, le=100_000, title="Ballistic protection")
    energy: int = Field(default=0, ge=0, le=100_000, title="Energy protection")
    absorption: int = Field(default=0, ge=0, le=1_000_000, title="Field absorption of each")
    weapons: tuple[Arm, ...] = Field(default=(), max_length=MOST_WEAPONS)

    @model_validator(mode="after")
    def _named(self) -> Self:
        _named_apart([arm.name for arm in self.weapons])
        return self


DESIGNS: tuple[type[Design], ...] = (Vehicle, Aircraft, Ship, Spacecraft)
