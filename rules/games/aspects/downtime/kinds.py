"""Activities and annual events as data."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import Entry, Ref, Row
from rules.games.aspects.kinds import MOST_SIGMA

Whereabouts = Literal["home", "sojourning", "travelling"]
Verb = Literal[
    "tell",
    "heal",
    "heal-all",
    "damage",
    "add-condition",
    "lift-condition",
    "first-aid",
    "make-camp",
    "score",
    "score-past-the-limit",
    "boon",
    "treasure",
    "supply",
    "experience",
    "standing",
    "home-standing",
    "buy-standing",
    "buy-support",
    "fame",
    "add-gear",
    "buy-gear",
    "alter-gear",
    "give-up-gear",
    "add-trait",
    "swap-trait",
    "connect",
    "rank",
    "patron",
    "marry",
    "train",
    "coach",
    "name-heir",
    "retire",
    "song",
    "sanctuary",
    "holding",
    "lose-holding",
]
_OF_AN_ASPECT = {"heal", "heal-all", "damage", "add-condition", "score", "score-past-the-limit"}


class Effect(Row):
    """One thing that happens. With a σ range it happens only on such a roll, and with an `option`
    only when the player picks that option."""

    does: Verb = Field(title="Effect")
    aspect: Annotated[str, Ref("aspect")] | None = Field(default=None, title="Aspect")
    amount: int = Field(default=0, ge=-1000, le=1000, title="Amount")
    per_sigma: bool = Field(default=False, title="For each σ")
    text: str = Field(default="", max_length=300, title="Words")
    low: int | None = Field(default=None, ge=-MOST_SIGMA, le=MOST_SIGMA, title="From σ")
    high: int | None = Field(default=None, ge=-MOST_SIGMA, le=MOST_SIGMA, title="Up to σ")
    option: str = Field(default="", max_length=120, title="If chosen")
    with_competency: bool = Field(default=False, title="Only if a competency is rolled")

    @model_validator(mode="after")
    def _names_its_aspect(self) -> Self:
        if self.does in _OF_AN_ASPECT and not self.aspect:
            raise ValueError(f"The effect “{self.does}” needs an aspect.")
        return self

    @property
    def is_rolled(self) -> bool:
        return self.per_sigma or self.low is not None or self.high is not None

    def follows(self, sigma: int) -> bool:
        return (self.low is None or self.low <= sigma) and (self.high is None or sigma <= self.high)


class Amenity(Entry):
    kind = "amenity"
    plural = "What a place offers"

    usual: bool = Field(default=False, title="Most places have it")


class Rollable(Entry):
    """The player picks one of the things listed to roll."""

    aspects: tuple[Annotated[str, Ref("aspect")], ...] = Field(default=(), title="Rolls aspect")
    characteristics: tuple[Annotated[str, Ref("characteristic")], ...] = Field(
        default=(), title="Rolls characteristic"
    )
    areas: tuple[Annotated[str, Ref("knowledge-area")], ...] = Field(
        default=(), title="Rolls knowledge area"
    )

    @property
    def subjects(self) -> list[str]:
        return [
            *(f"aspect:{slug}" for slug in self.aspects),
            *(f"characteristic:{slug}" for slug in self.characteristics),
            *(f"skill:{slug}" for slug in self.areas),
        ]


class Activity(Rollable):
    kind = "activity"
    plural = "Activities"

    period: Annotated[str, Ref("time-frame")] = Field(title="Takes a")
    group: str = Field(default="", max_length=60, title="Listed under")
    whereabouts: tuple[Whereabouts, ...] = Field(default=(), title="Only when")
    needs: tuple[Annotated[str, Ref("amenity")], ...] = Field(default=(), title="Needs")
    needs_holding: bool = Field(default=False, title="Needs a holding")
    together: bool = Field(default=False, title="Every hero must choose it")
    once: Literal["a-lifetime", "for-each-name"] | None = Field(default=None, title="Only once")
    asks: str = Field(default="", max_length=80, title="Asks for")
    difficulty: Annotated[str, Ref("difficulty")] | None = Field(default=None, title="Difficulty")
    advantage: bool = Field(default=False, title="With advantage")
    twice_with: Annotated[str, Ref("amenity")] | None = Field(
        default=None, title="Rolled twice with"
    )
    effects: tuple[Effect, ...] = Field(default=(), title="Effects")

    @model_validator(mode="after")
    def _rolls_what_it_reads(self) -> Self:
        if not self.subjects and any(effect.is_rolled for effect in self.effects):
            raise ValueError("An effect depends on σ, but the activity has nothing to roll.")
        return self


class StoryAction(Rollable):
    """One that lists nothing to roll may be rolled with anything."""

    kind = "story-action"
    plural = "Storytelling actions"

    success: str = Field(max_length=300, title="On a success")
    failure: str = Field(max_length=300, title="On a failure")


class KindOfYear(Entry):
    kind = "kind-of-year"
    plural = "Kinds of year"

    degrees: tuple[Annotated[str, Ref("degree")], ...] = Field(title="Degrees of effect")
    fortunate: bool = Field(default=False, title="A good year")


class FollowOn(Row):
    event: Annotated[str, Ref("annual-event", mutual=True)] = Field(title="Event")
    chance: int = Field(ge=1, le=100, title="Chance (%)")


class AnnualEvent(Entry):
    """It stands in the list of a `year`, or in the sub-table of the events that it is `under`."""

    kind = "annual-event"
    plural = "Annual events"

    year: Annotated[str, Ref("kind-of-year")] | None = Field(default=None, title="Kind of year")
    under: tuple[Annotated[str, Ref("annual-event")], ...] = Field(
        default=(), title="In the table of"
    )
    personal: bool = Field(default=False, title="Falls on one hero")
    whereabouts: tuple[Whereabouts, ...] = Field(default=(), title="Only one who is")
    who: tuple[str, ...] = Field(default=(), title="It strikes")
    aspect: Annotated[str, Ref("aspect")] | None = Field(default=None, title="The hero rolls")
    effects: tuple[Effect, ...] = Field(default=(), title="Effects on the hero")
    follow_ons: tuple[FollowOn, ...] = Field(default=(), title="May bring")
    lingers: int = Field(default=0, ge=0, le=100, title="Chance to return next year (%)")
