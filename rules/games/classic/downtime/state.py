from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

PROVIDED = "provided"


class DowntimeOptions(Options):
    living_costs: Annotated[bool, Shown("Time")] = Field(
        True,
        title="Living costs",
        description="As each month ends on the campaign's clock, heroes pay for their lifestyle.",
    )


class Upkeep(SheetPart):
    """A blank `lifestyle` follows Social Standing, and one that is `provided` costs nothing."""

    lifestyle: str = ""
