"""What a character is made from. Money is in Mils."""

from typing import Annotated

from pydantic import Field

from rules.engine.entries import Band, Covers, Entry, Ref, Row
from rules.games.universe.kinds import (
    CharacteristicSlug,
    EnvironSlug,
    GravitySlug,
    SkillSlug,
    Temperature,
)

StudySlug = Annotated[str, Ref("field-of-study")]
Mils = Annotated[int, Field(ge=0, le=10**9)]


class ChartRow(Band):
    values: tuple[Annotated[float, Field(ge=0, le=40)], ...] = Field(
        min_length=1, max_length=5, title="Results"
    )

    def at(self, column: int = 0) -> float:
        return self.values[min(column, len(self.values) - 1)]


class Chart(Entry):
    kind = "creation-chart"
    plural = "Creation charts"

    rows: Annotated[tuple[ChartRow, ...], Covers()] = Field(title="Rows")


class Home(Band):
    environ: EnvironSlug = Field(title="Environ")
    level: int = Field(ge=1, le=6, title="Level")
    gravity: GravitySlug = Field(title="Gravity")
    temperature: Temperature = Field(title="Temperature")
    urban: int = Field(0, ge=0, le=6, title="Urban")


class HabitatColumn(Row):
    homes: Annotated[tuple[Home, ...], Covers()] = Field(title="Second die")


class HabitatTable(Entry):
    kind = "habitat-table"
    plural = "Habitats"

    columns: tuple[HabitatColumn, ...] = Field(min_length=1, max_length=100, title="First die")


class Standing(Entry):
    kind = "standing"
    plural = "Social standings"

    roll: int = Field(ge=-99, le=99, title="From a roll of")
    money: Mils = Field(title="Mils for each point of a d10")
    skill_points: int = Field(ge=-10, le=10, title="Initial Skill Point modifier")
    responds_to: SkillSlug = Field(title="Responds to")


class Bonus(Row):
    characteristic: CharacteristicSlug = Field(title="Characteristic")
    bonus: int = Field(ge=-100, le=100, title="Bonus")


class Study(Entry):
    kind = "field-of-study"
    plural = "Fields of study"

    cost: int = Field(1, ge=0, le=6, title="Study Points (0 if everyone has it)")
    intellect: int = Field(0, ge=0, le=4, title="Least intellect")
    excludes: tuple[Annotated[str, Ref("field-of-study", mutual=True)], ...] = Field(
        (), title="Not with"
    )
    skills: tuple[SkillSlug, ...] = Field((), title="Skills")
    bonuses: tuple[Bonus, ...] = Field((), title="Added to characteristic rolls")


class Schooling(Row):
    among: tuple[StudySlug, ...] = Field(min_length=1, title="Among")
    count: int = Field(1, ge=1, le=6, title="How many")
    repeats: bool = Field(False, title="A field studied twice counts twice")


class Bound(Row):
    characteristic: CharacteristicSlug = Field(title="Characteristic")
    least: int = Field(0, ge=0, le=12, title="At least")
    most: int = Field(12, ge=0, le=12, title="At most")


class Acclimation(Row):
    gravity: GravitySlug = Field(title="Gravity")
    level: int = Field(ge=-5, le=5, title="Raised to")


class Benefit(Row):
    rank: str = Field("", max_length=60, title="Rank")
    cash: Mils = Field(0, title="Mils")
    by_intelligence: Mils = Field(0, title="Mils for each point of Intelligence")
    wealth_times: int | None = Field(None, ge=0, le=1000, title="Initial wealth multiplied by")
    pension: Mils = Field(0, title="Yearly pension, in Mils")
    gear: tuple[str, ...] = Field((), max_length=10, title="Gear")
    one_of: tuple[str, ...] = Field((), max_length=10, title="And one of")
    robot: Annotated[str, Ref("robot-chassis")] | None = Field(None, title="Robot")
    systems: tuple[Annotated[str, Ref("robot-system")], ...] = Field((), title="Its systems")
    arms: tuple[Annotated[str, Ref("weapon")], ...] = Field((), title="Its weapons")
    distinction: str = Field("", max_length=200, title="Distinction")


class Profession(Entry):
    kind = "profession"
    plural = "Professions"

    military: bool = Field(False, title="Military")
    steady: bool = Field(False, title="Never out of work")
    schooling: tuple[Schooling, ...] = Field((), title="Needs studies")
    shuns: tuple[StudySlug, ...] = Field((), title="Closed to students of")
    ratings: tuple[Bound, ...] = Field((), title="Needs ratings")
    wealth: Mils = Field(0, title="Needs initial wealth, in Mils")
    urban: int = Field(0, ge=0, le=6, title="Needs Urban")
    not_from: tuple[GravitySlug, ...] = Field((), title="Closed to natives of")
    waiver: bool = Field(False, title="Open to psionic navigators")
    modifier: int = Field(0, ge=-20, le=20, title="Skill Point modifier")
    skills: tuple[SkillSlug, ...] = Field((), title="Skills")
    one_level: tuple[SkillSlug, ...] = Field((), title="Skills at one level only")
    required: SkillSlug | None = Field(None, title="Must take a level of")
    gravities: tuple[GravitySlug, ...] = Field((), title="Gravities that can be learnt")
    acclimation: tuple[Acclimation, ...] = Field((), title="Free gravity levels")
    issue: tuple[str, ...] = Field((), max_length=10, title="Everyone receives")
    benefits: tuple[Benefit, ...] = Field(min_length=6, max_length=6, title="Benefits, A to F")


KINDS = (Profession, Study, Standing, HabitatTable, Chart)
