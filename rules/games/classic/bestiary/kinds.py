"""Monsters as the book lists them."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import DiceText, Entry, Ref, Row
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


class Share(Row):
    """A part of a treasure, which is there on a 2D6 throw of `throw` or more, or always."""

    throw: int | None = Field(None, title="There on")
    count: DiceText = Field(title="How many")
    coin: Literal["silver", "gold"] | None = Field(None, title="Thousands of")
    gems: Annotated[str, Ref("gem-table")] | None = Field(None, title="Gems")
    items: tuple[Annotated[str, Ref("random-table")], ...] = Field((), title="Magic items")
    extras: tuple[Annotated[str, Ref("random-table")], ...] = Field((), title="And one each of")


class TreasureGrade(Entry):
    kind = "treasure-grade"
    plural = "Treasure grades"

    shares: tuple[Share, ...] = Field(min_length=1, title="Parts")
