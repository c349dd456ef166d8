"""The kinds of entry that this game's rules are made of."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import Band, Covers, Entry, NameList, Ref, Row, Ruling

MOST_SIGMA = 4
MOST_RANK = 4
MOST_TECH_LEVEL = 15


class Aspect(Entry):
    kind = "aspect"
    plural = "Aspects"

    trial: str = Field(title="Faced when damage passes the threshold")


class Characteristic(Entry):
    kind = "characteristic"
    plural = "Characteristics"

    aspect: Annotated[str, Ref("aspect")] = Field(title="Aspect")


class TypicalCompetency(Row):
    name: str = Field(min_length=1, max_length=60, title="Competency")
    tech_level: int = Field(default=0, ge=0, title="Offered from TL")


class SampleTask(Row):
    difficulty: Annotated[str, Ref("difficulty")] = Field(title="Difficulty")
    task: str = Field(title="Task")


class KnowledgeArea(Entry):
    kind = "knowledge-area"
    plural = "Skills (knowledge areas)"

    characteristic: Annotated[str, Ref("characteristic")] = Field(title="Characteristic")
    competencies: tuple[TypicalCompetency, ...] = Field(default=(), title="Typical competencies")
    further: tuple[TypicalCompetency, ...] = Field(default=(), title="Competencies of our own")
    tasks: tuple[SampleTask, ...] = Field(default=(), title="Sample tasks")

    def competencies_at(self, tech_level: int) -> list[str]:
        known = (*self.competencies, *self.further)
        return [each.name for each in known if each.tech_level <= tech_level]


class SkillLevel(Entry):
    kind = "skill-level"
    plural = "Skill levels"

    level: int = Field(ge=0, title="Level")
    academic_title: str | None = Field(default=None, title="Academic title")
    years: int | None = Field(default=None, title="Years of study")


class SigmaBand(Band):
    sigma: int = Field(ge=-MOST_SIGMA, le=MOST_SIGMA, title="σ")


class DiceMechanic(Entry):
    kind = "dice-mechanic"
    plural = "Dice mechanics"

    count: int = Field(ge=1, le=12, title="Dice")
    sides: int = Field(ge=2, le=100, title="Sides")
    success_number: int = Field(title="Success number")
    scale: int = Field(default=1, ge=1, le=10, title="Each point of a modifier counts")
    bands: Annotated[tuple[SigmaBand, ...], Covers()] = Field(title="σ by total")


class Difficulty(Entry):
    kind = "difficulty"
    plural = "Difficulties"

    on_4d7: int = Field(ge=-500, le=500, title="4d7")
    on_3d6: int = Field(ge=-500, le=500, title="3d6")
    on_2d6: int = Field(ge=-500, le=500, title="2d6")
    on_8d4: int = Field(ge=-500, le=500, title="8d4")
    on_d10: int = Field(ge=-500, le=500, title="d10")
    on_d20: int = Field(ge=-500, le=500, title="d20")
    on_d100: int = Field(ge=-500, le=500, title="d100")

    def modifier_on(self, dice: str) -> int:
        modifier: int = getattr(self, f"on_{dice}")
        return modifier


class Degree(Entry):
    kind = "degree"
    plural = "Degrees of effect"

    sigma: int = Field(ge=-MOST_SIGMA, le=MOST_SIGMA, title="σ")
    short_by: int | None = Field(default=None, ge=1, title="Short of the success number by")
    time: int = Field(ge=0, title="Time taken (%)")
    aid: int = Field(title="Aid that a helper gives")
    rank: int = Field(ge=-MOST_RANK, le=MOST_RANK, title="Rank of a connection left behind")


class TimeFrame(Entry):
    kind = "time-frame"
    plural = "Time frames"

    seconds: float = Field(gt=0, le=10**10, title="Seconds")


class LawLevel(Entry):
    kind = "law-level"
    plural = "Law levels"

    difficulty: Annotated[str, Ref("difficulty")] = Field(title="Difficulty")


class TechLevel(Entry):
    kind = "tech-level"
    plural = "Tech levels"

    level: int = Field(ge=0, title="Level")
    descriptor: str = Field(title="Descriptor")
    era: str | None = Field(default=None, title="Like our own")


class Availability(Entry):
    kind = "availability"
    plural = "Availability of technology"

    difference: int = Field(title="Local TL less the item's")


class DiceChain(Entry):
    kind = "dice-chain"
    plural = "Dice chain"

    sides: tuple[Annotated[int, Field(ge=2, le=100)], ...] = Field(title="Sides, smallest first")


class Relationship(Entry):
    kind = "relationship"
    plural = "Relationships"

    lowest: int = Field(title="Lowest rank")
    highest: int = Field(title="Highest rank")


class OfItsTime(Entry):
    """Something that is offered to heroes of some tech levels only."""

    tech_level: int = Field(default=0, ge=0, title="Offered from TL")
    last_tech_level: int | None = Field(default=None, ge=0, title="Offered up to TL")

    def exists_at(self, tech_level: int) -> bool:
        last = tech_level if self.last_tech_level is None else self.last_tech_level
        return self.tech_level <= tech_level <= last


class Career(OfItsTime):
    kind = "career"
    plural = "Careers"

    areas: tuple[Annotated[str, Ref("knowledge-area")], ...] = Field(
        min_length=1, title="Knowledge areas"
    )
    beginning: str = Field(title="In a life story, the hero…")
    acquaintance: str = Field(max_length=120, title="Who is left behind")


class Gear(OfItsTime):
    kind = "gear"
    plural = "Gear"

    size: Literal["small", "medium", "large", "deadly"] | None = Field(
        default=None, title="Weapon size", description="A weapon also needs its added damage."
    )
    damage: int | None = Field(default=None, ge=0, title="Added damage")
    pool: int | None = Field(default=None, ge=1, title="Armour pool")
    area: Annotated[str, Ref("knowledge-area")] | None = Field(default=None, title="Used with")
    starting: bool = Field(default=True, title="A new hero may take it")

    @model_validator(mode="after")
    def _weapons_are_whole(self) -> Self:
        if (self.size is None) != (self.damage is None):
            raise ValueError("A weapon needs both a size and its added damage.")
        return self

    @property
    def shelf(self) -> str:
        return "Weapons" if self.size else "Armour" if self.pool else "Tools and kit"

    @property
    def stats(self) -> str:
        if self.size:
            return f"{self.size.capitalize()} weapon, +{self.damage} damage"
        return f"Armour, pool of {self.pool}" if self.pool else self.description


class People(OfItsTime):
    kind = "people"
    plural = "Peoples"

    names: Annotated[str, Ref("name-list")] = Field(title="Names")
    homes: tuple[Annotated[str, Field(max_length=120)], ...] = Field(min_length=1, title="Homes")


class Trait(Entry):
    kind = "trait"
    plural = "Traits"


class Goal(Entry):
    kind = "goal"
    plural = "Goals"


KINDS: tuple[type[Entry], ...] = (
    Aspect,
    Characteristic,
    KnowledgeArea,
    SkillLevel,
    DiceMechanic,
    Difficulty,
    Degree,
    TimeFrame,
    LawLevel,
    DiceChain,
    TechLevel,
    Availability,
    Career,
    Relationship,
    Gear,
    People,
    NameList,
    Trait,
    Goal,
    Ruling,
)
