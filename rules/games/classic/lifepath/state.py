from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

GROUP = "Character creation"


class LifePathOptions(Options):
    characteristics: Annotated[
        Literal["rolled", "assigned"],
        Shown(GROUP, {"rolled": "Rolled in order", "assigned": "Rolled, then assigned"}),
    ] = Field(
        "rolled",
        title="Characteristics",
        description="Whether six throws stand as they fall, or the player shares them out.",
    )
    homeworlds: Annotated[bool, Shown(GROUP)] = Field(
        True,
        title="Homeworlds",
        description="Characters describe a homeworld and start with background skills.",
    )
    mishaps: Annotated[bool, Shown(GROUP)] = Field(
        False,
        title="Mishaps instead of death",
        description="A failed survival throw ends the career rather than the character.",
    )
    anagathics: Annotated[bool, Shown(GROUP)] = Field(
        True,
        title="Anagathics",
        description="Drugs that hold back aging are on offer. Never in a fantasy setting.",
    )
    term_limit: Annotated[int, Shown(GROUP)] = Field(
        7,
        ge=0,
        le=20,
        title="Term limit",
        description="The terms after which a character must retire. With 0 there is no limit.",
    )


class Stint(SheetPart):
    """Time in one career. `terms` counts whole terms, so one cut short is left out."""

    career: str = ""
    terms: int = Field(default=0, ge=0)
    rank: int = Field(default=0, ge=0)
    ending: str = ""


class Service(SheetPart):
    """`pension` is paid yearly, in coppers. `title` is a noble title as the character wears it.
    `anagathic_terms` counts the terms on those drugs in play, this one included."""

    careers: dict[str, Stint] = Field(default_factory=dict)
    homeworld: str = ""
    origins: str = ""
    pension: int = Field(default=0, ge=0)
    anagathic_terms: int = Field(default=0, ge=0)
    title: str = ""
    appearance: str = ""
    goals: str = ""
