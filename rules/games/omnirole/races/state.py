"""What a campaign allows of races, and what a sheet keeps of its own."""

from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart
from rules.games.omnirole.powers.state import Fitted

_RACES = Shown("Races")


class RacesOptions(Options):
    races: Annotated[bool, _RACES] = Field(
        True, title="Races other than humans", description="Hide any that your world lacks."
    )
    race_discount: Annotated[bool, _RACES] = Field(
        False,
        title="Discount for costly races",
        description="A race worth over a quarter of the points is cheaper, by up to a half.",
    )
    blessings: Annotated[bool, _RACES] = Field(
        False,
        title="Blessings",
        description="One character may buy racial traits, as a god's gifts or as superpowers.",
    )


class RacesState(SheetPart):
    """`skills` are the levels learnt in the race's traits and inborn spells, by their slugs."""

    slug: str = ""
    skills: dict[str, int] = Field(default_factory=dict)
    blessings: dict[str, Fitted] = Field(default_factory=dict)
