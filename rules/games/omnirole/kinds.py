"""The kinds of entry behind checks, characters and advancement."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Entry, NameList, Ref, Row, Ruling

AttributeSlug = Annotated[str, Ref("attribute")]
SkillSlug = Annotated[str, Ref("skill")]
Table = Literal["physical", "mental"]


class Attribute(Entry):
    kind = "attribute"
    plural = "Attributes"

    short: str = Field(max_length=4, title="Abbreviation")


class Substitute(Row):
    skill: Annotated[str, Ref("skill", mutual=True)]
    divisor: int = Field(ge=1, title="Level divided by")


class OfAnAge(Entry):
    least_tech: int = Field(default=0, ge=0, title="From tech level")
    most_tech: int | None = Field(default=None, ge=0, title="Up to tech level")

    def suits(self, tech_level: int) -> bool:
        outgrown = self.most_tech is not None and tech_level > self.most_tech
        return self.least_tech <= tech_level and not outgrown


class Skill(OfAnAge):
    """One without `attributes` is never rolled: its level caps or helps other skills."""

    kind = "skill"
    plural = "Skills"

    group: str = Field(min_length=1, max_length=40)
    difficulty: int = Field(ge=1, le=20)
    table: Table = Field(title="Learning table")
    attributes: tuple[AttributeSlug, ...] = Field(
        default=(), max_length=3, description="A skill with none cannot be rolled."
    )
    weapon: bool = Field(default=False, title="Weapon skill")
    universal: bool = False
    hobby: bool = Field(default=False, title="A hobby, at half price")
    trained: bool = Field(default=False, title="Cannot be improvised")
    technical: bool = Field(default=False, title="Learnt for one tech level")
    specialties: tuple[str, ...] = Field(default=(), title="Needs a specialisation, such as")
    requires: tuple[SkillSlug, ...] = Field(default=(), title="Prerequisites")
    literate: bool = Field(default=False, title="Needs reading and writing")
    magical: bool = Field(default=False, title="Needs magery")
    substitutes: tuple[Substitute, ...] = Field(default=(), title="Improvised from")


class SkillDm(Row):
    skill: SkillSlug
    per_level: int = Field(ge=-200, le=200, title="For each level")


class Trait(Entry):
    """Its price is `points`, plus each `per_` amount times what it names."""

    points: int = 0
    per_level: int = 0
    per_level_squared: int = 0
    per_difficulty: int = Field(default=0, title="Per point of a skill's difficulty")
    most_levels: int = Field(default=1, ge=1, le=40)
    about: str = Field(default="", title="Asks for")
    skill_dms: tuple[SkillDm, ...] = Field(default=(), title="Modifiers to skills")


class Advantage(Trait):
    """With a `difficulty` it is learnt and rolled as a mental skill, on the best attribute."""

    kind = "advantage"
    plural = "Advantages"

    difficulty: int | None = Field(default=None, ge=1, le=20)
    attributes: tuple[AttributeSlug, ...] = ()


class Handicap(Trait):
    """With `most_points`, its worth is agreed between `points` and that."""

    kind = "handicap"
    plural = "Handicaps"

    most_points: int | None = Field(default=None, ge=1)
    appears: bool = Field(default=False, title="Has a chance to turn up in each adventure")


class Taught(Row):
    skill: SkillSlug
    specialty: str = Field(default="", title="Specialisation")


class Share(Row):
    part: Literal["magic", "psi", "faith", "implants"]
    percent: int = Field(ge=1, le=80, title="Percent of the points")


class Package(OfAnAge):
    """A line of work. What comes first in each list gets the most points."""

    kind = "package"
    plural = "Starting packages"

    attributes: tuple[AttributeSlug, ...] = Field(min_length=1)
    skills: tuple[Taught, ...] = Field(min_length=1)
    advantages: tuple[Annotated[str, Ref("advantage")], ...] = ()
    shares: tuple[Share, ...] = Field(default=(), title="Points kept for powers")
    literate: bool = False


class Difficulty(Entry):
    """How hard an attribute check is."""

    kind = "difficulty"
    plural = "Attribute checks"

    multiplier: int = Field(ge=1, le=100)


class Rule(Entry):
    """Something that the referee applies."""

    kind = "rule"
    plural = "Rules of play"


KINDS = (Attribute, Skill, Advantage, Handicap, Package, Difficulty, Rule, NameList, Ruling)
