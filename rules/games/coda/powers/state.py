from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart


class PowersOptions(Options):
    spells_tire: Annotated[bool, Shown("Tests")] = Field(
        False,
        title="Spells tire the caster",
        description="Past as many spells a day as their Stamina, each calls for a weariness test "
        "at TN 5 for every pick that it cost.",
    )


class Powers(SheetPart):
    """`cast` and `innate_uses` are today's. `mastery` counts each spell's steps to innate."""

    spells: dict[str, bool] = Field(default_factory=dict)
    cast: int = Field(default=0, ge=0)
    mastery: dict[str, Annotated[int, Field(ge=0)]] = Field(default_factory=dict)
    innate_uses: int = Field(default=0, ge=0)
