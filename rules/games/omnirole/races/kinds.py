"""Races, and the traits that they are built from."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Entry, Ref, Row
from rules.games.omnirole.kinds import SkillSlug
from rules.games.omnirole.powers.kinds import Fitting, LimitationSlug
from rules.games.omnirole.powers.state import Fitted

TraitSlug = Annotated[str, Ref("racial-trait")]
MOST_ADJUSTMENT = 100

Score = Literal[
    "strength",
    "dexterity",
    "reaction",
    "appearance",
    "charisma",
    "intelligence",
    "health",
    "l",
    "e",
    "vision",
    "hearing",
    "smell",
    "taste",
    "touch",
    "willpower",
    "pain-resistance",
]


class RacialTrait(Fitting):
    kind = "racial-trait"
    plural = "Racial traits"
    sort = "trait"

    needs: tuple[TraitSlug, ...] = Field(default=(), title="Needs one of")


class Adjustment(Row):
    score: Score
    amount: int = Field(ge=-MOST_ADJUSTMENT, le=MOST_ADJUSTMENT)


class Limit(Row):
    limitation: LimitationSlug
    step: str = Field(min_length=1, max_length=200, title="Step, in lower case with hyphens")


class Inborn(Row):
    trait: TraitSlug
    level: int = Field(default=1, ge=0, le=40)
    form: str = Field(default="", max_length=80, title="Form, in lower case with hyphens")
    about: str = Field(default="", max_length=100)
    limits: tuple[Limit, ...] = ()
    percent: int = Field(default=0, ge=-90, le=1000, title="Another change of price, in percent")

    def fitted(self, skill: int = 0) -> Fitted:
        return Fitted(
            slug=self.trait,
            form=self.form,
            level=self.level,
            about=self.about,
            limits={each.limitation: each.step for each in self.limits},
            percent=self.percent,
            skill=skill,
        )

    @classmethod
    def of(cls, row: Fitted) -> "Inborn":
        limits = tuple(Limit(limitation=slug, step=step) for slug, step in row.limits.items())
        own = row.model_dump(include={"level", "form", "about", "percent"})
        return cls(trait=row.slug, limits=limits, **own)


class InbornSpell(Row):
    spell: Annotated[str, Ref("spell")]
    quicker: int = Field(default=0, ge=0, le=2, title="Seconds saved")
    cheaper: int = Field(default=0, ge=0, le=20, title="ED saved")
    stronger: int = Field(default=0, ge=0, le=20, title="Increases of effect")
    natural: bool = Field(default=False, title="Not magical")


class Schooling(Row):
    skill: SkillSlug
    level: int = Field(ge=1, le=20)


class Race(Entry):
    """Its price follows from its parts."""

    kind = "race"
    plural = "Races"

    adjustments: tuple[Adjustment, ...] = ()
    traits: tuple[Inborn, ...] = ()
    spells: tuple[InbornSpell, ...] = Field(default=(), title="Inborn spells")
    skills: tuple[Schooling, ...] = Field(default=(), title="Skills that all have")


KINDS = (Race, RacialTrait)
