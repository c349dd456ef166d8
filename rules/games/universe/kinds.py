"""The kinds of entry that every part of the game refers to."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Entry, NameList, Ref, Ruling
from rules.engine.tables import RandomTable

CharacteristicSlug = Annotated[str, Ref("characteristic")]
SkillSlug = Annotated[str, Ref("skill")]
SubSkillSlug = Annotated[str, Ref("sub-skill")]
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


class Task(Entry):
    kind = "task"
    plural = "Tasks"

    skill: SkillSlug = Field(title="Skill")
    base: int = Field(ge=-500, le=500, title="Base chance")


KINDS = (Characteristic, Skill, SubSkill, Task, Environ, Gravity, Ruling, NameList, RandomTable)
