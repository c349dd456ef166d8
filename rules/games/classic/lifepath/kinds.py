"""Careers, and the tables that a life is rolled on."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row

ADVANCED = "advanced-education"

Setting = Literal["science-fiction", "fantasy", "both"]
SkillRef = Annotated[str, Ref("skill")]
CharacteristicRef = Annotated[str, Ref("characteristic")]
BenefitRef = Annotated[str, Ref("benefit")]


class Target(Row):
    characteristic: CharacteristicRef = Field(title="Characteristic")
    target: int = Field(title="Target")


class Rank(Row):
    title: str = Field("", title="Title")
    skill: SkillRef | None = Field(None, title="Skill gained")


class Training(Band):
    skill: SkillRef | None = Field(None, title="Skill")
    characteristic: CharacteristicRef | None = Field(None, title="Characteristic")

    @model_validator(mode="after")
    def _gives_one_thing(self) -> Self:
        if (self.skill is None) == (self.characteristic is None):
            raise ValueError("A row gives either a skill or a characteristic.")
        return self


class Cash(Band):
    credits: int = Field(ge=0, title="Credits")


class Material(Band):
    benefit: BenefitRef | None = Field(None, title="Benefit")
    characteristic: CharacteristicRef | None = Field(None, title="Characteristic")


class Cover(Band):
    percent: int = Field(ge=0, le=100, title="Percent paid")


TrainingTable = Annotated[tuple[Training, ...], Covers("1d6")]


class Career(Entry):
    kind = "career"
    plural = "Careers"

    setting: Setting = Field("both", title="Setting")
    fantasy_name: str = Field("", title="Name in a fantasy setting")
    military: bool = Field(False, title="Military")
    always_open: bool = Field(False, title="Takes those whom others refuse")
    deeds: tuple[str, ...] = Field((), title="How a term was spent, for life stories")
    titled: bool = Field(False, title="Its ranks are noble titles")
    qualification: Target = Field(title="Qualification")
    survival: Target = Field(title="Survival")
    commission: Target | None = Field(None, title="Commission")
    advancement: Target | None = Field(None, title="Advancement")
    reenlistment: int = Field(title="Re-enlistment")
    ranks: tuple[Rank, ...] = Field(min_length=1, title="Ranks, from 0")
    personal_development: TrainingTable = Field(title="Personal Development")
    service_skills: TrainingTable = Field(title="Service Skills")
    specialist_skills: TrainingTable = Field(title="Specialist Skills")
    advanced_education: TrainingTable = Field(title="Advanced Education")
    cash: Annotated[tuple[Cash, ...], Covers("1d6")] = Field(title="Cash benefits")
    material: Annotated[tuple[Material, ...], Covers("1d6")] = Field(title="Material benefits")
    medical_cover: Annotated[tuple[Cover, ...], Covers("2d6")] = Field(title="Medical bills")

    def tables(self) -> dict[str, tuple[str, tuple[Training, ...]]]:
        """The name and rows of each skill table."""
        return {
            "personal-development": ("Personal Development", self.personal_development),
            "service-skills": ("Service Skills", self.service_skills),
            "specialist-skills": ("Specialist Skills", self.specialist_skills),
            ADVANCED: ("Advanced Education", self.advanced_education),
        }

    def rank(self, number: int) -> Rank:
        return self.ranks[number] if number < len(self.ranks) else Rank()


class Benefit(Entry):
    """Something taken on mustering out. Unless it is a `weapon`, it joins the possessions."""

    kind = "benefit"
    plural = "Mustering-out benefits"

    quantity: DiceText | None = Field(None, title="How many, if more than one")
    once: bool = Field(False, title="Received only once")
    weapon: bool = Field(False, title="A weapon of choice")
    fantasy: BenefitRef | None = Field(None, title="In a fantasy setting")


class SkillSwap(Entry):
    """What a life path teaches in a fantasy setting in place of a space-age skill."""

    kind = "skill-swap"
    plural = "Fantasy skill swaps"

    skill: SkillRef = Field(title="Space-age skill")
    instead: SkillRef = Field(title="Learned instead")


class Background(Entry):
    kind = "background"
    plural = "Backgrounds"

    group: Literal["law", "trade", "education"] = Field(title="Law level, trade code or education")
    setting: Setting = Field("both", title="Setting")
    skills: tuple[SkillRef, ...] = Field(min_length=1, title="Skills at level 0")


class NobleTitle(Entry):
    kind = "noble-title"
    plural = "Noble titles"

    social_standing: int = Field(title="Social Standing")
    forms: tuple[str, ...] = Field(min_length=1, title="Forms")


class Posting(Band):
    career: Annotated[str, Ref("career")] = Field(title="Career")
    fantasy: Annotated[str, Ref("career")] | None = Field(None, title="In a fantasy setting")


class Mishap(Band):
    name: str = Field(title="Mishap")
    story: str = Field(title="In the life story")
    injury: Literal["none", "rolled", "severe"] = Field("none", title="Injury")
    debt: int = Field(0, ge=0, title="Debt in credits")
    prison: int = Field(0, ge=0, title="Years in prison")
    forfeit: bool = Field(False, title="All benefits are lost")


class Injury(Band):
    name: str = Field(title="Injury")
    loss: DiceText | None = Field(None, title="Loss to one characteristic")
    among: tuple[CharacteristicRef, ...] = Field((), title="Only from among")
    others: int = Field(0, ge=0, title="Loss to each other physical characteristic")


class Decline(Band):
    physical: tuple[int, ...] = Field((), max_length=3, title="Physical losses")
    mental: tuple[int, ...] = Field((), max_length=3, title="Mental losses")


class RankBonus(Band):
    rolls: int = Field(0, ge=0, title="Extra benefit rolls")
    material: int = Field(0, title="DM on material benefits")


class LifePath(Entry):
    """The tables and figures that all careers share. The wizard uses the last one listed."""

    kind = "life-path"
    plural = "Life path tables"

    draft: Annotated[tuple[Posting, ...], Covers("1d6")] = Field(title="The draft")
    mishaps: Annotated[tuple[Mishap, ...], Covers("1d6")] = Field(title="Survival mishaps")
    injuries: Annotated[tuple[Injury, ...], Covers("1d6")] = Field(title="Injuries")
    aging: Annotated[tuple[Decline, ...], Covers()] = Field(title="Aging")
    rank_bonuses: Annotated[tuple[RankBonus, ...], Covers()] = Field(title="Benefits by rank")
    background_skills: int = Field(ge=0, title="Background skills, before the Education DM")
    homeworld_skills: int = Field(ge=0, title="Background skills that come from the homeworld")
    previous_career: int = Field(title="Qualification DM for each previous career")
    advanced_education: int = Field(title="Education needed for Advanced Education")
    crisis_cost: DiceText = Field(title="Credits to survive a crisis")
    care_cost: int = Field(ge=0, title="Credits to restore a point")
    anagathics_cost: DiceText = Field(title="Credits for a term of anagathics")
    cash_rolls: int = Field(ge=0, title="Most cash rolls in a life")
    cash_skill: SkillRef = Field(title="Skill that adds 1 to cash rolls")
    pension_terms: int = Field(ge=1, title="Terms in one career that earn a pension")
    pension: int = Field(ge=0, title="Yearly pension in credits")
    pension_step: int = Field(ge=0, title="Credits added by each further term")
