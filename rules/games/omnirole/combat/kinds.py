"""The kinds of entry that combat and equipment bring."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row
from rules.games.omnirole.combat.state import Harm

SkillSlug = Annotated[str, Ref("skill")]
Area = Literal["torso", "arms", "legs", "head", "face", "neck", "hands", "feet"]


class Weapon(Entry):
    """What the three tables of weapons share."""

    skill: SkillSlug = Field(title="Skill")
    tech_level: int = Field(ge=0, le=20, title="Tech level")
    weight: float = Field(ge=0, title="Weight in kg")
    st: int = Field(0, ge=0, title="Least ST")
    dx: int = Field(0, ge=0, title="Least DX")
    dodge_dm: int = Field(0, title="DM to dodge it")


class MeleeWeapon(Weapon):
    """One way to strike. Those with the same `carried_as` are the same weapon."""

    kind = "melee-weapon"
    plural = "Close combat weapons"

    carried_as: str = Field(min_length=1, title="Carried as")
    other_skill: SkillSlug | None = Field(None, title="Or the skill")
    at: int = Field(title="Attack code")
    par: int = Field(title="Parry code")
    initiative: int = Field(0, title="Initiative")
    space: float = Field(1, ge=0, title="Space in metres")
    nearest: int = Field(0, ge=0, title="Least reach")
    reach: int = Field(1, ge=0, title="Reach")
    hands: int = Field(1, ge=1, le=2, title="Hands")
    table: Literal["T1", "T2", "T3"] | None = Field(None, title="Damage table")
    dice: int = Field(1, ge=1, le=100, title="Dice, if it has no table")
    sides: int = Field(ge=2, le=100, title="Die")
    bonus: int = Field(0, title="Damage bonus")
    harm: Harm = Field(title="Damage type")
    category: Literal["a", "b", "c"] = Field("a", title="Category")
    parries: int = Field(1, ge=1, title="Parries a turn")
    cover: int = Field(0, ge=0, title="As a shield, DM to dodge")
    hindrance: int = Field(0, le=0, title="As a shield, DM to own attacks")


class Reach(Row):
    metres: int = Field(ge=1, title="Metres")
    penetration: int = Field(0, ge=0, title="P")


class MissileWeapon(Weapon):
    """Its damage is by `penetration` times `dice`, by `dice` alone, or that of a melee weapon."""

    kind = "missile-weapon"
    plural = "Primitive ranged weapons"

    aim: int = Field(title="Aim")
    quick: int = Field(title="Quick fire")
    at: int = Field(title="Attack code")
    ranges: tuple[int, ...] = Field(min_length=1, max_length=3, title="Ranges")
    by_strength: bool = Field(False, title="Ranges are multiples of ST")
    penetration: int = Field(0, ge=0, title="P")
    dice: DiceText | None = Field(None, title="Dice")
    like: Annotated[str, Ref("melee-weapon")] | None = Field(None, title="Damage as")
    times: int = Field(1, ge=1, le=10, title="Damage times")
    bonus: int = Field(0, title="Damage bonus")
    harm: Harm = Field(title="Damage type")
    thrown: bool = Field(False, title="Thrown")
    entangles: bool = Field(False, title="Entangles")
    reload: int = Field(0, ge=0, title="AP to reload")
    draw: int = Field(0, ge=0, title="Crossbow ST")
    shot_weight: float = Field(0, ge=0, title="Weight of a shot in kg")


Feed = Literal["muzzle", "barrels", "drum", "internal", "magazine", "belt", "energy"]


class Model(Row):
    name: str = Field(title="Model")
    weight: float = Field(ge=0, title="Weight in kg")
    shots: int = Field(ge=1, title="Shots")


class Firearm(Weapon):
    """`sides` is the die that multiplies penetration. A `scatter` weapon rolls P six-sided dice."""

    kind = "firearm"
    plural = "Firearms"

    specialisation: str = Field(title="Specialisation")
    aim: int = Field(title="Aim")
    quick: int = Field(title="Quick fire")
    recoil: int = Field(le=0, title="Recoil")
    burst_recoil: int = Field(0, le=0, title="Recoil of each bullet in a burst")
    rate: int = Field(ge=0, title="Single shots an action")
    bursts: tuple[int, ...] = Field((), title="Bursts")
    nearest: float = Field(0, ge=0, title="Least distance")
    ranges: tuple[Reach, ...] = Field(min_length=1, max_length=3, title="Normal, long and extreme")
    sides: int = Field(3, ge=1, le=100, title="Die")
    action: Literal["bullet", "scatter", "needle", "rocket", "laser"] = Field(
        "bullet", title="Fires"
    )
    shots: int = Field(ge=1, title="Shots")
    feed: Feed = Field(title="Feed")
    load_weight: float = Field(0, ge=0, title="Weight of a full load in kg")
    models: tuple[Model, ...] = Field((), title="Other models")


class Armor(Entry):
    kind = "armor"
    plural = "Armor"

    tech_level: int = Field(ge=0, le=20, title="Tech level")
    until: int | None = Field(None, title="In use until tech level")
    areas: tuple[Area, ...] = Field(min_length=1, title="Covers")
    impact: int = Field(ge=0, title="Impact protection")
    impact_dice: DiceText | None = Field(None, title="Added to impact protection")
    impact_dm: int = Field(0, title="Impact DM")
    ballistic: int = Field(ge=0, title="Ballistic protection")
    ballistic_dm: int = Field(0, title="Ballistic DM")
    energy: int = Field(ge=0, title="Energy protection")
    energy_dm: int = Field(0, title="Energy DM")
    visor: tuple[int, ...] = Field((), max_length=3, title="Faceplate: impact, ballistic, energy")
    weight: float = Field(ge=0, title="Weight in kg")
    worn: float = Field(ge=0, title="Weight when worn")
    mesh: bool = Field(False, title="Halved against points")
    flexible: bool = Field(False, title="Flexible")
    metal: bool = Field(False, title="Metal")
    suit: bool = Field(False, title="Can cover arms and legs")
    ablative: bool = Field(False, title="Ablative")
    hindrance: int = Field(0, le=0, title="DM to physical checks")


class Ammunition(Entry):
    """`penetration`, `ranges` and `armor` are percentages of the usual value."""

    kind = "ammunition"
    plural = "Ammunition"

    tech_level: int = Field(ge=0, le=20, title="Tech level")
    penetration: int = Field(100, ge=0, title="P, per cent")
    ranges: int = Field(100, ge=1, title="Ranges, per cent")
    armor: int = Field(100, ge=0, title="Armor, per cent")
    effect: Literal["", "halved", "blast", "scatter", "bursting", "plain", "rubber", "shock"] = (
        Field("", title="Effect")
    )


class Accessory(Entry):
    kind = "accessory"
    plural = "Weapon accessories"

    tech_level: int = Field(ge=0, le=20, title="Tech level")
    weight: float = Field(0, ge=0, title="Weight in kg")


class Item(Entry):
    kind = "item"
    plural = "General equipment"

    tech_level: int = Field(ge=0, le=20, title="Tech level")
    weight: float = Field(ge=0, title="Weight in kg")


class Quality(Entry):
    kind = "weapon-quality"
    plural = "Weapon qualities"

    dm: int = Field(0, title="DM to attack and parry")
    edge: int = Field(0, title="Damage of an edge or point")
    aim: int = Field(100, ge=0, title="Aim, per cent")
    breaking: int = Field(0, title="Chance of breaking")


class TechLevel(Entry):
    kind = "tech-level"
    plural = "Tech levels"

    level: int = Field(ge=0, title="Level")
    ageing_dm: int = Field(title="DM to ageing checks")
    ageing_shift: int = Field(title="Years by which ageing shifts")
    first_aid: DiceText = Field(title="First aid heals")


class Encumbrance(Entry):
    """It holds up to `per_st` kilograms for each point of ST, and `plus` more."""

    kind = "encumbrance"
    plural = "Encumbrance"

    level: int = Field(ge=0, title="Level")
    per_st: float = Field(ge=0, title="Kilograms for each ST")
    plus: int = Field(title="Kilograms more")
    speed: int = Field(0, le=0, title="Speed level")
    initiative: int = Field(0, title="Initiative")
    physical: int = Field(0, title="DM to physical checks")


class Location(Entry):
    """Its threshold is the share of LF, and at least `least`. Hits count against `part`."""

    kind = "hit-location"
    plural = "Hit locations"

    area: Area = Field(title="Armor")
    part: str = Field(title="Counts against")
    sort: Literal["limb", "torso", "head", "face", "spine", "sense"] = Field(title="Injured as")
    chance: int = Field(0, ge=0, le=100, title="Chance in 100 of a random hit")
    aimed: int = Field(le=0, title="DM to aim at it in close combat")
    size: float = Field(gt=0, title="Size value")
    percent: float = Field(ge=0, title="Threshold, per cent of LF")
    least: int = Field(0, ge=0, title="Least threshold")
    multiplier: int = Field(1, ge=1, title="Damage times")
    unarmored: bool = Field(False, title="Ignores armor")
    bone: int = Field(0, ge=0, title="Protection of bone")


Slip = Literal[
    "drop",
    "break",
    "armor",
    "self",
    "friend",
    "confused",
    "open",
    "trip",
    "fall",
    "break-faint",
    "break-fall",
    "faint",
    "worse",
    "kit",
    "topple",
    "struck",
]


class MishapRow(Band):
    effect: Slip = Field(title="Effect")
    text: str = Field(title="Result")


class Mishap(Entry):
    kind = "mishap-table"
    plural = "Fumbles and critical parries"

    rows: Annotated[tuple[MishapRow, ...], Covers("d100")] = Field(title="Results")


class Maneuver(Entry):
    """A special attack in close combat. The tracker knows each by its slug."""

    kind = "maneuver"
    plural = "Combat maneuvers"

    cost: int = Field(0, ge=0, title="AP")
    dm: int = Field(0, title="Attack DM")


class Hazard(Entry):
    """A standard HT check at each `interval`, with `step` added again and again.

    A failure costs `lf` from both LF and ED, and `ed` from ED. It ends after `ends_after`
    successes in a row. One that is `certain` allows no check.
    """

    kind = "hazard"
    plural = "Hazards"

    interval: str = Field("", title="One check for each")
    difficult: bool = Field(False, title="Difficult check")
    certain: bool = Field(False, title="No check")
    dm: int = Field(0, title="DM")
    step: int = Field(0, title="Further DM as it goes on")
    step_every: int = Field(1, ge=1, title="Checks to each further DM")
    lf: DiceText | None = Field(None, title="LF and ED lost")
    ed: DiceText | None = Field(None, title="ED lost")
    ends_after: int = Field(0, ge=0, title="Successes in a row that end it")
    faints: bool = Field(False, title="Unconscious at ED 0")


class ReactionBand(Entry):
    kind = "reaction"
    plural = "Reactions"

    least: int = Field(title="From a total of")


class Panic(Entry):
    kind = "panic"
    plural = "Panic"

    most: int = Field(title="Up to a total of")
    condition: Literal["", "stunned", "unconscious", "fleeing", "depressed", "frenzied"] = Field(
        "", title="Condition"
    )
    turns: DiceText | None = Field(None, title="Combat turns")
    loses: Literal["", "in", "ht"] = Field("", title="Attribute lost")
    loss: DiceText = Field("1", title="Points lost")
    fatal: bool = Field(False, title="HT check or death")


KINDS = (
    MeleeWeapon,
    MissileWeapon,
    Firearm,
    Armor,
    Ammunition,
    Accessory,
    Item,
    Quality,
    TechLevel,
    Encumbrance,
    Location,
    Mishap,
    Maneuver,
    Hazard,
    ReactionBand,
    Panic,
)
