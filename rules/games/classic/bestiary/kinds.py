"""Monsters as the book lists them, and the charts from which animals are made."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row
from rules.games.classic.bestiary.state import Gait, Harm

SkillSlug = Annotated[str, Ref("skill")]
WeaponClassSlug = Annotated[str, Ref("weapon-class")]


class Temper(Row):
    """How a creature takes being disturbed, on 2D6. `note` holds what the numbers cannot."""

    attacks_on: int | None = Field(None, title="Attacks on at least")
    flees_on: int | None = Field(None, title="Flees on at most")
    note: str = Field("", max_length=300, title="Otherwise")

    def __str__(self) -> str:
        attacks = f"Attacks on {self.attacks_on}+." if self.attacks_on else ""
        flees = f"Flees on {self.flees_on} or less." if self.flees_on else ""
        return " ".join(filter(None, (attacks, flees, self.note)))


class MonsterSkill(Row):
    skill: SkillSlug = Field(title="Skill")
    level: int = Field(ge=0, le=99, title="Level")


class MonsterAttack(Row):
    name: str = Field(min_length=1, max_length=60, title="Attack")
    damage: DiceText = Field(title="Damage")
    weapon_class: WeaponClassSlug = Field("close-quarters", title="Range class")
    count: DiceText = Field("1", title="How many")
    dm: int = Field(0, ge=-9, le=9, title="DM to hit")
    on_hit: str = Field("", max_length=300, title="On a hit")


class MonsterSpeed(Row):
    gait: Gait = Field(title="Gait")
    metres: float = Field(ge=0, le=1000, title="Metres, where a human moves 10")


class MonsterAbility(Row):
    name: str = Field(min_length=1, max_length=60, title="Ability")
    text: str = Field(min_length=1, max_length=1000, title="Effect")


class Monster(Entry):
    """One with no `morale` never throws for it."""

    kind = "monster"
    plural = "Monsters"

    type: Literal["beast", "undead", "outsider", "humanoid"] = Field(title="Type")
    subtype: str = Field("", max_length=40, title="Subtype")
    kilograms: int = Field(ge=0, le=10**9, title="Weight (kg)")
    habitat: str = Field(max_length=60, title="Habitat")
    upp: str = Field(pattern=r"^[0-9A-HJ-NP-Z]{6}$", title="UPP")
    civilised: bool = Field(False, title="Has Education and Social Standing")
    appearing: DiceText = Field(title="Number appearing")
    treasure: Annotated[str, Ref("treasure-grade")] | None = Field(None, title="Treasure")
    skills: tuple[MonsterSkill, ...] = Field((), title="Skills")
    temper: Temper = Field(title="Behaviour")
    attacks: tuple[MonsterAttack, ...] = Field((), title="Attacks")
    armour: int = Field(ge=0, le=99, title="Armour")
    harmed_by: Harm = Field("anything", title="Harmed by")
    speeds: tuple[MonsterSpeed, ...] = Field((), title="Speed")
    alignment: Literal["lawful", "neutral", "chaotic"] = Field(title="Alignment")
    morale: int | None = Field(ge=-9, le=9, title="Morale DM")
    abilities: tuple[MonsterAbility, ...] = Field((), title="Abilities")
    demon_abilities: int = Field(0, ge=0, le=10, title="Rolls for demon abilities")
    spells: DiceText | None = Field(None, title="Spells known")
    black_magic: bool = Field(False, title="Its spells are all black")


Diet = Literal["herbivore", "omnivore", "carnivore", "scavenger"]
SubtypeSlug = Annotated[str, Ref("animal-subtype")]


class Movement(Band):
    way: Literal["walker", "flyer", "swimmer", "amphibian"] = Field(title="Moves as")
    size_dm: int = Field(0, title="Size DM")


class Terrain(Entry):
    """One with no `pace` cannot be crossed on foot."""

    kind = "terrain"
    plural = "Terrains"

    subtype_dm: int = Field(title="Subtype DM")
    size_dm: int = Field(title="Size DM")
    movements: Annotated[tuple[Movement, ...], Covers("1d6")] = Field(title="Movement on 1D6")
    pace: float | None = Field(None, gt=0, le=10, title="Share of a day's march")
    arid: bool = Field(False, title="Water must be found")
    habitats: tuple[str, ...] = Field((), title="Habitats of its monsters")


class Bonus(Row):
    either: tuple[Annotated[str, Ref("characteristic")], ...] = Field(min_length=1, title="One of")
    value: int = Field(title="Change")


class AnimalSubtype(Entry):
    kind = "animal-subtype"
    plural = "Animal subtypes"

    bonuses: tuple[Bonus, ...] = Field((), title="Characteristics")
    skills: tuple[SkillSlug, ...] = Field((), title="Skills")
    speed: DiceText = Field(title="Speed multiplier")
    least_speed: int = Field(ge=0, title="Least multiplier")
    temper: Temper = Field(title="Behaviour")


class SubtypeRow(Band):
    herbivore: SubtypeSlug = Field(title="Herbivore")
    omnivore: SubtypeSlug = Field(title="Omnivore")
    carnivore: SubtypeSlug = Field(title="Carnivore")
    scavenger: SubtypeSlug = Field(title="Scavenger")


class SizeRow(Band):
    kilograms: int = Field(ge=0, title="Weight (kg)")
    strength: DiceText = Field(title="Strength")
    dexterity: DiceText = Field(title="Dexterity")
    endurance: DiceText = Field(title="Endurance")


class DiceRow(Band):
    dice: DiceText = Field(title="Dice")


class PointsRow(Band):
    points: int = Field(ge=0, title="Points")


class WeaponsRow(Band):
    weapons: tuple[str, ...] = Field(min_length=1, title="Weapons")
    extra_dice: int = Field(0, ge=0, le=20, title="Extra damage dice")


class WeaponReach(Row):
    weapon: str = Field(title="Weapon")
    weapon_class: WeaponClassSlug = Field(title="Range class")


class DietRow(Row):
    diet: Diet = Field(title="Type")
    weapons_dm: int = Field(title="Weapons DM")
    armour_dm: int = Field(title="Armour DM")
    always: tuple[str, ...] = Field((), title="Always has")


class Slot(Band):
    holds: Diet | Literal["event"] = Field(title="Holds")


class AnimalCharts(Entry):
    kind = "animal-charts"
    plural = "Animal charts"

    subtypes: Annotated[tuple[SubtypeRow, ...], Covers("2d6")] = Field(title="Subtype")
    sizes: Annotated[tuple[SizeRow, ...], Covers("2d6")] = Field(title="Size")
    appearing: Annotated[tuple[DiceRow, ...], Covers()] = Field(title="Number appearing, by Pack")
    diets: tuple[DietRow, ...] = Field(title="Types")
    weapons: Annotated[tuple[WeaponsRow, ...], Covers("2d6")] = Field(title="Weapons")
    reaches: tuple[WeaponReach, ...] = Field(title="Weapon ranges")
    damage: Annotated[tuple[PointsRow, ...], Covers()] = Field(title="Damage dice, by Strength")
    armour: Annotated[tuple[PointsRow, ...], Covers("2d6")] = Field(title="Armour")
    short_table: Annotated[tuple[Slot, ...], Covers("1d6")] = Field(title="Encounters on 1D6")
    long_table: Annotated[tuple[Slot, ...], Covers("2d6")] = Field(title="Encounters on 2D6")
