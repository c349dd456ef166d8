"""Characteristics, skills, and the tables that a check is read against."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Entry, Ref


class Characteristic(Entry):
    kind = "characteristic"
    plural = "Characteristics"

    abbreviation: str = Field(min_length=1, max_length=8, title="Abbreviation")


class Skill(Entry):
    """One with `specialities` is a cascade: its levels are taken in one of those instead."""

    kind = "skill"
    plural = "Skills"

    characteristic: Annotated[str, Ref("characteristic")] | None = Field(
        None, title="Usual characteristic"
    )
    specialities: tuple[Annotated[str, Ref("skill")], ...] = Field((), title="Specialities")
    aliases: tuple[str, ...] = Field((), title="Also called")
    setting: Literal["science-fiction", "fantasy", "both"] = Field("both", title="Setting")
    eases_untrained: bool = Field(False, title="Lessens the untrained penalty, and is not rolled")
    trainable: bool = Field(True, title="Can be trained in play")


class Difficulty(Entry):
    kind = "difficulty"
    plural = "Difficulties"

    dm: int = Field(title="DM")


class Degree(Entry):
    """A degree of success. It runs from `least_effect` up to where the next one starts."""

    kind = "degree"
    plural = "Degrees of success"

    least_effect: int | None = Field(None, title="Lowest Effect")
    success: bool = Field(title="Succeeds")
    aid: int = Field(0, title="DM given to the leader when helping")


class TimeFrame(Entry):
    """A task takes 1D6 of these increments."""

    kind = "time-frame"
    plural = "Time frames"

    unit: str = Field(min_length=1, title="Increment")
    seconds: int = Field(ge=1, title="Seconds in an increment")


class LawDifficulty(Entry):
    """It holds from `least_law` up to where the next one starts."""

    kind = "law-difficulty"
    plural = "Difficulties by law level"

    least_law: int = Field(ge=0, title="Lowest law level")
    difficulty: Annotated[str, Ref("difficulty")] = Field(title="Difficulty")


class Offense(Entry):
    kind = "offense"
    plural = "Bribes by offense"

    skill: Annotated[str, Ref("skill")] = Field(title="Skill")
    dm: int = Field(title="DM")
    bribe: int = Field(ge=1, title="Minimum bribe, in credits for each pip of 1D6")


class HouseGame(Entry):
    """A bet of `stake` returns `payoff`. The one with no payoff is any of the others, rigged."""

    kind = "house-game"
    plural = "Games against the house"

    skill: Annotated[str, Ref("skill")] = Field(title="Skill")
    dm: int = Field(title="DM")
    stake: int = Field(1, ge=1, title="For every")
    payoff: int | None = Field(None, ge=0, title="Pays")
    maximum_bet: int | None = Field(None, ge=0, title="Maximum bet in credits")


class CheckRule(Entry):
    """A rule of play, to look up."""

    kind = "check-rule"
    plural = "How checks work"
