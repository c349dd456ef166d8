from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row


class TroopSkill(Row):
    skill: Annotated[str, Ref("skill")] = Field(title="Skill")
    level: int = Field(ge=0, title="Level")


class TroopGear(Row):
    name: str = Field(min_length=1, max_length=120, title="Item")
    quantity: int = Field(1, ge=1, le=1000, title="Quantity")


class Troops(Entry):
    kind = "troops"
    plural = "Mercenaries"

    wage: int = Field(ge=0, le=10**6, title="Monthly cost of each, in credits")
    morale: int = Field(0, ge=-20, le=20, title="Morale DM")
    skills: tuple[TroopSkill, ...] = Field((), title="Skills")
    gear: tuple[TroopGear, ...] = Field((), title="Equipment")
    village: DiceText | None = Field(None, title="Found in a week in a village")
    town: DiceText | None = Field(None, title="Found in a week in a town")
    metropolis: DiceText | None = Field(None, title="Found in a week in a metropolis")


class SpecialistWage(Entry):
    kind = "specialist-wage"
    plural = "Specialists' wages"

    level: int | None = Field(None, ge=0, title="Skill level")
    wage: int = Field(ge=0, le=10**6, title="Monthly wage, in credits")


class Response(Band):
    name: str = Field(min_length=1, max_length=60, title="Result")
    text: str = Field(title="What follows")
    standing: Literal["serving", "gone"] | None = Field(None, title="The hireling is now")
    morale: int = Field(0, ge=-9, le=9, title="Change to morale")
    devoted: bool = Field(False, title="Morale DM+1, once only")
    hostile: bool = Field(False, title="Becomes an enemy")


class HirelingTable(Entry):
    kind = "hireling-table"
    plural = "Hiring and loyalty"

    responses: Annotated[tuple[Response, ...], Covers()] = Field(title="Results by Effect")
