"""The tables of fighting and of hazards."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row
from rules.games.classic.rules import Rules

Element = Literal["acid", "cold", "heat"]
Period = Literal["round", "minute", "hour", "day", "week"]


class Twofold(Entry):
    """A rule that the book may give twice, once for each setting."""

    form: Literal["both", "science-fiction", "fantasy"] = Field("both", title="Rules")


T = TypeVar("T", bound=Twofold)


def in_force(rules: Rules, kind: type[T]) -> list[T]:
    other = "science-fiction" if rules.options.fantasy_rules else "fantasy"
    return [entry for entry in rules.all(kind) if entry.form != other]


class CombatRule(Entry):
    kind = "combat-rule"
    plural = "Rules of combat and harm"


class Cover(Entry):
    kind = "cover"
    plural = "Cover"

    quarters: int = Field(ge=1, le=4, title="Quarters hidden")
    dm: int = Field(title="DM to attackers")


class Visibility(Twofold):
    kind = "battlefield-condition"
    plural = "Battlefield conditions"

    sort: Literal["light", "air"] = Field(title="Concerns")
    dm: int = Field(title="DM to ranged attacks")
    laser_dm: int | None = Field(None, title="DM to lasers, if different")
    melee: bool = Field(False, title="Hinders melee too")


class Resolve(Band):
    name: str = Field(title="Result")
    effect: str = Field(title="Effect")
    final: bool = Field(False, title="Ends morale throws")


class MoraleTable(Entry):
    kind = "morale-table"
    plural = "Morale"

    rows: Annotated[tuple[Resolve, ...], Covers()] = Field(title="2D6 + Morale")


Fate = Literal["death", "internal", "radical", "recovery", "organ", "leg", "arm", "eye"]


class Prognosis(Band):
    name: str = Field(title="Result")
    fate: Fate = Field(title="Fate")


class MortalWounds(Entry):
    kind = "mortal-wounds"
    plural = "Mortal wounds"

    rows: Annotated[tuple[Prognosis, ...], Covers("2d6")] = Field(title="2D6 + Medicine")
    measures: Annotated[tuple[Prognosis, ...], Covers("1d6")] = Field(title="Radical measures")


class Battering(Band):
    singles: int = Field(0, ge=0, title="Single hits")
    doubles: int = Field(0, ge=0, title="Double hits")
    triples: int = Field(0, ge=0, title="Triple hits")


class VehicleDamage(Entry):
    kind = "vehicle-damage"
    plural = "Vehicle damage"

    rows: Annotated[tuple[Battering, ...], Covers()] = Field(title="Damage after armour")


Location = Literal[
    "hull",
    "structure",
    "armour",
    "drive",
    "weapon",
    "sensors",
    "power-plant",
    "computer",
    "cargo",
    "cockpit",
    "passengers",
    "locomotion",
    "breach",
    "critical",
    "knocked-out",
    "destroyed",
]


class Spot(Band):
    location: Location = Field(title="Location")


class HitLocations(Entry):
    kind = "hit-locations"
    plural = "Vehicle hit locations"

    rows: Annotated[tuple[Spot, ...], Covers("2d6")] = Field(title="2D6")


class Angle(Band):
    dm: int = Field(title="DM to attack")


class ChaseTable(Entry):
    kind = "chase-table"
    plural = "Chases"

    turns: int = Field(ge=1, title="Turns until the quarry escapes")
    rows: Annotated[tuple[Angle, ...], Covers()] = Field(title="Margin of advantage")


class Mounting(Entry):
    kind = "vehicle-weapon"
    plural = "Vehicle-mounted weapons"

    vehicle: Annotated[str, Ref("vehicle")] = Field(title="Vehicle")
    weapon: Annotated[str, Ref("weapon")] = Field(title="Fires as")
    damage: DiceText | None = Field(None, title="Damage, if different")
    barrels: int = Field(1, ge=1, le=10, title="Hits with one attack")


class Pathogen(Twofold):
    """One with no `interval` strikes once."""

    kind = "pathogen"
    plural = "Diseases and poisons"

    sort: Literal["disease", "poison"] = Field(title="Sort")
    virulence: int = Field(8, title="Endurance throw needed")
    dm: DiceText | None = Field(None, title="DM to that throw")
    damage: DiceText | None = Field(None, title="Damage")
    characteristic: Annotated[str, Ref("characteristic")] = Field("endurance", title="Harms")
    knocks_out: bool = Field(False, title="Knocks out")
    interval: DiceText | None = Field(None, title="Interval")
    unit: Period = Field("day", title="Interval counted in")


class Exposure(Twofold):
    kind = "exposure"
    plural = "Acid and suffocation"

    damage: DiceText | None = Field(None, title="Damage")
    per: Period = Field("round", title="Each")
    element: Element | None = Field(None, title="Element")


class Temperature(Exposure):
    kind = "temperature"
    plural = "Temperatures"


class RadiationSource(Entry):
    kind = "radiation-source"
    plural = "Sources of radiation"

    instant: DiceText | None = Field(None, title="Rads at once")
    hourly: DiceText = Field(title="Rads an hour")


class RadiationLevel(Entry):
    kind = "radiation-level"
    plural = "Levels of radiation"

    rads: int = Field(ge=0, title="From rads")
    endurance: int = Field(0, ge=0, title="Endurance lost")
    dm: int = Field(0, title="DM against sickness")
    damage: DiceText | None = Field(None, title="Damage")
    interval: DiceText | None = Field(None, title="Interval")
    unit: Period = Field("day", title="Interval counted in")


class Susceptibility(Row):
    trait: Annotated[str, Ref("trait")] = Field(title="Trait")
    percent: int = Field(100, ge=0, title="Damage taken (%)")
    less: DiceText | None = Field(None, title="Damage ignored")


class ElementalHarm(Entry):
    """Its slug is the element."""

    kind = "elemental-harm"
    plural = "Resistance to acid, cold and heat"

    traits: tuple[Susceptibility, ...] = Field((), title="Traits")


KINDS = (
    CombatRule,
    Cover,
    Visibility,
    MoraleTable,
    MortalWounds,
    VehicleDamage,
    HitLocations,
    ChaseTable,
    Mounting,
    Pathogen,
    Exposure,
    Temperature,
    RadiationSource,
    RadiationLevel,
    ElementalHarm,
)
