"""The catalogues. Prices are in Mils, and weights in kilograms."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.engine.entries import Band, Covers, Entry, Ref, check_bands
from rules.games.universe.kinds import Environ, SkillSlug

Legality = Literal["open", "restricted", "military"]
Grade = Literal["superficial", "light", "heavy", "partial"]
Face = Annotated[int, Field(ge=1, le=10)]

HIGHEST_CIV = 8


class Goods(Entry):
    civ: int = Field(ge=1, le=HIGHEST_CIV, title="Civ Level")
    price: int = Field(ge=0, le=10**12, title="Price in Mils")
    weight: float = Field(0, ge=0, le=10**6, title="Weight in kg")
    legality: Legality = Field("open", title="Availability")
    repair_hours: float = Field(1, gt=0, le=10_000, title="Base repair time in hours")
    tech: SkillSlug | None = Field(None, title="Repaired with")


class Reach(Band):
    """A span of hexes that a weapon can fire across."""

    chance: int = Field(ge=-200, le=200, title="Base hit chance")
    terrain: int = Field(ge=0, le=100, title="Terrain Multiplier")
    strength: bool = Field(False, title="Adds Strength")


def _in_order(ranges: tuple[Reach, ...]) -> tuple[Reach, ...]:
    if ranges:
        check_bands(ranges, None)
    return ranges


class Weapon(Goods):
    kind = "weapon"
    plural = "Weapons"

    skills: tuple[SkillSlug, ...] = Field(
        min_length=1, title="Skills (the first earns the experience)"
    )
    rate: int = Field(1, ge=1, le=30, title="Fire Rate")
    strength: int = Field(ge=0, le=100, title="Hit Strength")
    blade: int = Field(0, ge=0, le=100, title="Hit Strength in close combat")
    harm: Literal["projectile", "beam", "stun", "needle", "blast", "gas", "cloud"] = Field(
        "projectile", title="What it delivers"
    )
    ranges: Annotated[tuple[Reach, ...], AfterValidator(_in_order)] = Field(
        (), max_length=10, title="Ranges in hexes"
    )
    recoil: bool = Field(False, title="Recoil")
    emplaced: bool = Field(False, title="Must be emplaced")
    standing: bool = Field(False, title="Cannot be used prone")
    thrown: bool = Field(False, title="Thrown")

    def reach(self, hexes: int) -> Reach | None:
        return next((each for each in self.ranges if each.low <= hexes <= each.high), None)


class Attire(Goods):
    kind = "attire"
    plural = "Protective attire"

    projectile: int = Field(0, ge=0, le=10, title="Projectile Defense")
    beam: int = Field(0, ge=0, le=10, title="Beam Defense")
    covers: tuple[Face, ...] = Field((), title="Protects only on these faces of the hit die")
    encumbrance: int = Field(0, ge=0, le=20, title="Encumbrance")
    augmented: bool = Field(False, title="Augmented")
    strength: int = Field(0, ge=0, le=100, title="Hit Strength in close combat")
    air_hours: int = Field(0, ge=0, le=10_000, title="Hours of air")
    suit: bool = Field(False, title="A whole suit")
    field: bool = Field(False, title="A force field")
    fitting_days: int = Field(0, ge=0, le=365, title="Days to fit")


class Vehicle(Goods):
    kind = "vehicle"
    plural = "Vehicles"

    medium: Literal["land", "marine", "air"] = Field(title="Travels by")
    amphibious: bool = Field(False, title="Goes by both land and water")
    driven_with: str = Field("", max_length=60, title="Sub-skill")
    range_km: int | None = Field(None, ge=0, title="Range in km (blank for unlimited)")
    speed: int = Field(ge=0, le=100_000, title="Speed in km/h")
    hexes: int | None = Field(None, ge=0, le=10_000, title="Hexes a round")
    terrain_limit: float | None = Field(None, ge=1, le=6, title="Terrain Value limit")
    terrain_modifier: int | None = Field(None, ge=-6, le=6, title="Terrain Value modifier")
    size_airless: int | None = Field(None, ge=0, le=9, title="Largest world, without air")
    size_thin: int | None = Field(None, ge=0, le=9, title="Largest world, in thin air")
    size_other: int | None = Field(None, ge=0, le=9, title="Largest world, in other air")
    passengers: int = Field(ge=0, le=10_000, title="Passengers")
    cargo: int = Field(0, ge=0, le=10**7, title="Cargo in kg")
    performance: int = Field(0, ge=-100, le=100, title="Performance")
    projectile: int = Field(0, ge=0, le=10, title="Projectile armor")
    beam: int = Field(0, ge=0, le=10, title="Beam armor")
    length: int = Field(1, ge=1, le=10_000, title="Length in meters")
    military: bool = Field(False, title="Military")

    def over(self, environ: Environ, speed: int) -> int:
        """What is left of a speed, in km/h or hexes, in this environ. 0 where it is closed."""
        if self.medium == "air":
            return speed
        if environ.contour == "water":
            return speed * (self.medium == "marine" or self.amphibious)
        too_rough = self.terrain_limit is not None and environ.terrain > self.terrain_limit
        if too_rough or (self.medium == "marine" and not self.amphibious):
            return 0
        if self.terrain_modifier is None:
            return speed
        return int(speed / max(environ.terrain + self.terrain_modifier, 1))


class Equipment(Goods):
    kind = "equipment"
    plural = "Personal equipment"

    shelf: str = Field("Miscellaneous", min_length=1, max_length=40, title="Shelf")
    serves: tuple[SkillSlug, ...] = Field((), title="A tool for")
    levels: int = Field(0, ge=0, le=9, title="Skill Levels added")
    extends: tuple[SkillSlug, ...] = Field((), title="Also serves, adding no level")
    hours: float | None = Field(None, ge=0, le=10_000, title="Hours to use")
    mends: Grade | None = Field(None, title="Worst damage that it repairs")
    plates: bool = Field(False, title="Restores Defense Ratings")


class Chassis(Goods):
    kind = "robot-chassis"
    plural = "Robot chassis"

    strength: int = Field(ge=0, le=100, title="Strength")
    dexterity: int = Field(ge=0, le=100, title="Dexterity")
    agility: int = Field(ge=0, le=100, title="Agility")
    carries: int = Field(ge=0, le=10**6, title="Carries, in kg")
    projectile: int = Field(ge=0, le=10, title="Projectile armor")
    beam: int = Field(ge=0, le=10, title="Beam armor")
    hardware: int = Field(ge=0, le=100, title="Hardware Points")
    software: int = Field(ge=0, le=100, title="Software Capacity")


SystemSlug = Annotated[str, Ref("robot-system")]


class System(Entry):
    kind = "robot-system"
    plural = "Robot systems"

    price: int | None = Field(None, ge=0, le=10**12, title="Price in Mils (blank if banned)")
    hardware: int = Field(0, ge=0, le=100, title="Hardware Points")
    software: int = Field(0, ge=0, le=100, title="Software Size")
    civ: int = Field(1, ge=1, le=HIGHEST_CIV, title="Least Civ Level of the robot")
    includes: tuple[SystemSlug, ...] = Field((), title="Includes")
    needs: tuple[SystemSlug, ...] = Field((), title="Needs")
    free_with: SystemSlug | None = Field(None, title="Takes no software beside")
    serves: tuple[SkillSlug, ...] = Field((), title="Skills")
    levels: int = Field(0, ge=0, le=9, title="Skill Levels added to a character’s")
    own_level: int = Field(0, ge=0, le=9, title="The robot’s own Skill Level")
    arms: tuple[Annotated[str, Ref("weapon")], ...] = Field((), title="Built-in weapons")
    mounts: tuple[Annotated[str, Ref("weapon")], ...] = Field((), title="Weapons to choose from")


class PriceBand(Band):
    percent: int = Field(ge=1, le=10_000, title="Percent of the list price")


class PriceTable(Entry):
    kind = "price-table"
    plural = "Price tables"

    rows: Annotated[tuple[PriceBand, ...], Covers()] = Field(title="Results")
    supply: int = Field(
        ge=0, le=100, title="Added where a resource is absent, or taken if abundant"
    )
    advanced: int = Field(ge=0, le=100, title="Added for one Civ Level above the world")


class DamageGrade(Entry):
    kind = "damage-grade"
    plural = "Damage and repair"

    chance: int = Field(ge=-200, le=200, title="Base repair chance")
    time: int = Field(ge=1, le=1000, title="Repair time multiplier")


CATALOGUES: tuple[type[Goods], ...] = (Weapon, Attire, Vehicle, Equipment)
KINDS: tuple[type[Entry], ...] = (*CATALOGUES, Chassis, System, PriceTable, DamageGrade)
