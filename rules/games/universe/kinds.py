"""The kinds of entry that every part of the game refers to."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, Entry, NameList, Ref, Ruling
from rules.engine.tables import RandomTable

CharacteristicSlug = Annotated[str, Ref("characteristic")]
SkillSlug = Annotated[str, Ref("skill")]
EnvironSlug = Annotated[str, Ref("environ")]
GravitySlug = Annotated[str, Ref("gravity")]

Category = Literal[
    "military", "psionic", "vehicle", "scientific", "technical", "interpersonal", "environmental"
]
Temperature = Literal["cold", "normal", "hot"]
Digit = Annotated[int, Field(ge=0, le=9)]


class Characteristic(Entry):
    kind = "characteristic"
    plural = "Characteristics"

    potentials: tuple[Literal["physique", "coordination", "intellect", "social"], ...] = Field(
        (), title="Multiplied at creation by"
    )


class Skill(Entry):
    kind = "skill"
    plural = "Skills"

    category: Category = Field(title="Category")
    maximum: int = Field(ge=1, le=12, title="Highest level")
    limit: CharacteristicSlug | None = Field(None, title="Level limited by")
    adds: CharacteristicSlug | None = Field(None, title="Characteristic added to the chance")
    digits: tuple[Digit, ...] = Field((), title="Digits that earn experience")

    @property
    def gist(self) -> str:
        """The description's first sentence."""
        return self.description.partition(". ")[0].rstrip(".") + "."


class SubSkill(Entry):
    kind = "sub-skill"
    plural = "Vehicle sub-skills"

    skill: SkillSlug = Field(title="Part of")


class Environ(Entry):
    """`row` and `column` place it on the grid, where neighbours are alike."""

    kind = "environ"
    plural = "Environs"

    contour: Literal["peaks", "mountains", "hills", "flat", "water"] = Field(title="Contour")
    feature: str = Field(max_length=40, title="Feature")
    row: int = Field(ge=0, le=20, title="Row of the grid")
    column: int = Field(ge=0, le=20, title="Column of the grid")
    terrain: float = Field(ge=0, le=10, title="Terrain Value")
    movement: int = Field(ge=-20, le=20, title="Movement modifier")
    creatures: int = Field(ge=0, le=10, title="Creature Value")

    def steps_to(self, other: "Environ") -> int:
        return abs(self.row - other.row) + abs(self.column - other.column)


class Gravity(Entry):
    kind = "gravity"
    plural = "Gravity types"

    low: float = Field(ge=0, title="From (G)")
    high: float = Field(ge=0, title="To (G)")


class Backlash(Band):
    effect: str = Field(min_length=1, max_length=200, title="Effect")
    shock: Literal["none", "check", "certain"] = Field("none", title="Shock")
    endurance: Literal["none", "d10", "all"] = Field("none", title="Endurance lost")
    mind: int = Field(0, ge=0, le=6, title="Mental Power lost")
    burnt_out: bool = Field(False, title="Mental Power falls to 1, and psionics are lost")
    fatal: bool = Field(False, title="Fatal")
    rig: Literal["none", "superficial", "light", "heavy", "partial", "total"] = Field(
        "none", title="Damage to a rig"
    )


class BacklashTable(Entry):
    kind = "backlash-table"
    plural = "Psionic backlash"

    rig_relief: int = Field(ge=0, le=100, title="Taken off by a psionic rig")
    rows: Annotated[tuple[Backlash, ...], Covers()] = Field(title="Results")


class Languages(Entry):
    kind = "language-list"
    plural = "Languages"

    roman: tuple[str, ...] = Field(min_length=1, title="Open from level 1")
    others: tuple[str, ...] = Field((), title="In other alphabets, from level 3")


KINDS = (
    Characteristic,
    Skill,
    SubSkill,
    Environ,
    Gravity,
    BacklashTable,
    Languages,
    Ruling,
    NameList,
    RandomTable,
)
