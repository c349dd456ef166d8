"""Things to own, and the tables that govern them. Prices are in credits, as printed."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import DiceText, Entry, Ref, Row

SkillSlug = Annotated[str, Ref("skill")]


class Model(Row):
    """Another version of the same goods, sold under a name of its own."""

    name: str = Field(min_length=1, max_length=120, title="Name")
    tech_level: int | None = Field(None, ge=0, title="Tech level")
    price: float | None = Field(None, ge=0, le=1e10, title="Price (Cr)")
    kilograms: float | None = Field(None, ge=0, le=1e9, title="Weight (kg)")
    rating: int | None = Field(None, title="Rating")
    note: str = Field("", title="Difference")


class Goods(Entry):
    """Price and weight are for one `bundle`. Goods without a price are not for sale."""

    catalogue: Literal["science-fiction", "low-tech"] = Field("science-fiction", title="Catalogue")
    shelf: str = Field(min_length=1, max_length=60, title="Shelf")
    tech_level: int | None = Field(None, ge=0, title="Tech level")
    price: float | None = Field(None, ge=0, le=1e10, title="Price (Cr)")
    bundle: int = Field(1, ge=1, title="Pieces for the price")
    kilograms: float | None = Field(None, ge=0, le=1e9, title="Weight (kg)")
    items: int | None = Field(None, ge=0, title="Encumbrance (items)")
    illegal_at: int | None = Field(None, ge=0, title="Illegal from law level")
    portable: bool = Field(True, title="Can be carried")
    models: tuple[Model, ...] = Field((), title="Other models")


class Equipment(Goods):
    kind = "equipment"
    plural = "Equipment"

    consumable: bool = Field(False, title="Used up in use")
    everyday: bool = Field(False, title="Part of an everyday kit")
    skill: SkillSlug | None = Field(None, title="Tool for")
    rating: int | None = Field(None, title="Rating")
    range_km: int | None = Field(None, title="Range (km)")
    damage: DiceText | None = Field(None, title="Damage")
    radius: DiceText | None = Field(None, title="Blast radius (m)")


class Armour(Goods):
    kind = "armour"
    plural = "Armour"

    protection: int = Field(ge=0, title="Protection")
    against_lasers: int | None = Field(None, ge=0, title="Protection against lasers")
    skill: SkillSlug | None = Field(None, title="Skill required")
    layers: bool = Field(False, title="Can be worn with other armour")
    boost: int = Field(0, ge=0, title="Powered: bonus to Strength and Dexterity")
    clumsiness: int = Field(0, le=0, title="DM to sneak, swim or balance")
    hinders: tuple[SkillSlug, ...] = Field((), title="Skills that always take that DM")


class Ammunition(Goods):
    """A sheet counts it in rounds."""

    kind = "ammunition"
    plural = "Ammunition"


class WeaponAspect(Entry):
    kind = "weapon-aspect"
    plural = "Weapon aspects"

    strength: int | None = Field(None, title="Strength needed")
    weak_dm: int = Field(0, title="DM with less Strength")
    mounted_dm: int = Field(0, title="DM from a mount")
    thrown: bool = Field(False, title="Can be thrown")


class RangeBand(Entry):
    kind = "range-band"
    plural = "Range bands"

    metres: float | None = Field(None, title="Out to (m)")


class Reach(Row):
    band: Annotated[str, Ref("range-band")] = Field(title="Range")
    difficulty: Annotated[str, Ref("difficulty")] = Field(title="Difficulty")


class WeaponClass(Entry):
    """A weapon of the class cannot attack at a range that is not listed."""

    kind = "weapon-class"
    plural = "Weapon classes"

    reaches: tuple[Reach, ...] = Field(min_length=1, title="Difficulty by range")


class Burst(Entry):
    kind = "burst"
    plural = "Bursts"

    rounds: int = Field(ge=1, title="Rounds")
    dm: int = Field(0, title="DM when sprayed")
    damage: DiceText | None = Field(None, title="Extra damage when grouped")


class Ring(Row):
    metres: float = Field(gt=0, title="Out to (m)")
    damage: DiceText = Field(title="Damage")


class Weapon(Goods):
    """One that takes ammunition but has no `magazine` shoots straight from the spare rounds."""

    kind = "weapon"
    plural = "Weapons"

    use: Literal["unarmed", "melee", "ranged", "heavy", "grenade"] = Field(title="Use")
    skills: tuple[SkillSlug, ...] = Field(min_length=1, title="Skill (the best applies)")
    damage: DiceText | None = Field(None, title="Damage")
    strength_damage: bool = Field(False, title="Damage is the Strength DM, at least 1")
    adds_effect: bool = Field(True, title="Effect adds to damage")
    damage_types: tuple[Literal["bludgeoning", "energy", "piercing", "slashing"], ...] = Field(
        (), title="Damage type"
    )
    on_hit: str = Field("", title="On a hit")
    weapon_class: Annotated[str, Ref("weapon-class")] | None = Field(None, title="Range class")
    thrown_class: Annotated[str, Ref("weapon-class")] | None = Field(
        None, title="Range class when thrown"
    )
    minimum_range: int | None = Field(None, title="Minimum range (m)")
    effective_range: int | None = Field(None, title="Effective range (m)")
    maximum_range: int | None = Field(None, title="Maximum range (m)")
    rates_of_fire: tuple[Annotated[int, Field(ge=1)], ...] = Field((), title="Rounds per attack")
    ammunition: tuple[Annotated[str, Ref("ammunition")], ...] = Field((), title="Ammunition")
    magazine: int | None = Field(None, ge=1, title="Magazine")
    recoil: bool = Field(False, title="Recoil")
    strength: int | None = Field(None, title="Strength needed (−1 a point short)")
    aspects: tuple[Annotated[str, Ref("weapon-aspect")], ...] = Field((), title="Aspects")
    anti_vehicle: DiceText | None = Field(None, title="Anti-vehicle dice")
    blast: float | None = Field(None, title="Blast radius (m)")
    rings: tuple[Ring, ...] = Field((), title="Damage by distance from the burst")
    stuns: bool = Field(False, title="Stuns instead of wounding")
    laser: bool = Field(False, title="Laser")
    weightless: bool = Field(False, title="Left out of the load")
    silverable: bool = Field(False, title="Also made in silver")


class RobotWeapon(Row):
    name: str = Field(title="Weapon")
    skill: SkillSlug = Field(title="Skill")
    damage: DiceText = Field(title="Damage")


class Robot(Goods):
    """A drone has no mind, so no Intelligence, Education or Social Standing."""

    kind = "robot"
    plural = "Robots and drones"

    portable: bool = Field(False, title="Can be carried")
    strength: int = Field(title="Strength")
    dexterity: int = Field(title="Dexterity")
    hull: int = Field(title="Hull")
    structure: int = Field(title="Structure")
    intelligence: int | None = Field(None, title="Intelligence")
    education: int | None = Field(None, title="Education")
    social_standing: int | None = Field(None, title="Social Standing")
    armour: int = Field(0, title="Armour")
    systems: tuple[str, ...] = Field((), title="Traits and systems")
    weapons: tuple[RobotWeapon, ...] = Field((), title="Weapons")


class Vehicle(Goods):
    kind = "vehicle"
    plural = "Vehicles"

    portable: bool = Field(False, title="Can be carried")
    skill: SkillSlug = Field(title="Skill")
    agility: int = Field(title="Agility")
    speed: int = Field(title="Top speed (km/h)")
    crew: int = Field(title="Crew")
    passengers: int = Field(0, title="Passengers")
    closed: bool = Field(title="Closed")
    armour: int = Field(0, title="Armour")
    hull: int | None = Field(None, title="Hull")
    structure: int | None = Field(None, title="Structure")
    cargo: int | None = Field(None, title="Cargo (kg)")
    weapons: str = Field("", title="Weapons")
    takes_options: bool = Field(True, title="Takes options")


class Conveyance(Goods):
    """An animal has no Agility and no damage thresholds."""

    kind = "conveyance"
    plural = "Mounts and low-tech vehicles"

    portable: bool = Field(False, title="Can be carried")
    agility: int | None = Field(None, title="Agility")
    daily_km: int = Field(title="Speed (km a day)")
    light_damage: int | None = Field(None, title="Light damage threshold")
    critical_damage: int | None = Field(None, title="Critical damage threshold")
    artillery: int = Field(0, title="Artillery it can carry")
    crew: int = Field(title="Crew")
    cargo: int = Field(title="Cargo (kg)")


class Fitting(Entry):
    """An option costs its `price` plus a share of what it is fitted to."""

    kind = "fitting"
    plural = "Vehicle, robot and computer options"

    fits: Literal["vehicle", "robot", "computer"] = Field(title="Fits")
    tech_level: int | None = Field(None, ge=0, title="Tech level")
    price: float = Field(0, ge=0, le=1e10, title="Price (Cr)")
    percent: int = Field(0, ge=0, title="Share of the base price (%)")
    most: int = Field(1, ge=1, title="Times it can be fitted")


class Load(Entry):
    kind = "load"
    plural = "Loads"

    measure: Literal["kilograms", "items"] = Field(title="Counted in")
    multiple: int = Field(ge=1, title="Limit, as a multiple of Strength")
    dm: int = Field(0, title="DM to physical checks")
    slows: bool = Field(False, title="Slows all but the stalwart")


class Coin(Entry):
    kind = "coin"
    plural = "Coins"

    symbol: str = Field(title="Symbol")
    coppers: int = Field(ge=1, title="Worth in coppers")
    common: bool = Field(False, title="In everyday use")


class Lifestyle(Entry):
    kind = "lifestyle"
    plural = "Lifestyles"

    lowest: int = Field(title="Social Standing from")
    highest: int = Field(title="Social Standing to")
    monthly: float = Field(ge=0, le=1e10, title="A month (Cr)")
    daily: float = Field(ge=0, le=1e10, title="A day (Cr)")


class TechLevel(Entry):
    kind = "tech-level"
    plural = "Tech levels"

    level: int = Field(ge=0, title="Level")
    era: str = Field(title="Era")


GOODS: tuple[type[Goods], ...] = (Weapon, Ammunition, Armour, Equipment, Robot, Vehicle, Conveyance)
TABLES = (Fitting, WeaponAspect, WeaponClass, RangeBand, Burst, Load, Coin, Lifestyle, TechLevel)
