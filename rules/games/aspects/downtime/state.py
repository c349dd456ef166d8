from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart


class DowntimeOptions(Options):
    annual_dice: Annotated[
        Literal["d20", "4d7", "3d6", "2d6", "8d4", "d10", "d100"], Shown("Time")
    ] = Field(
        default="d20",
        title="Dice for the annual event",
        description="On the d20 every kind of year comes round; on 4d7 hardly any is Grim.",
    )


class Boon(SheetPart):
    """A benefit that wears off. `amount` was added to `aspect`, and is taken back when it does."""

    name: str = ""
    days: int = 0
    aspect: str = ""
    amount: int = 0


class Pursuits(SheetPart):
    """`training` holds the seasons spent on each knowledge area's next level, `coached` the area
    whose next level takes half as long, and `fame` Treasure off the next rise in Standing."""

    training: dict[str, int] = {}
    coached: str = ""
    fame: int = 0
    boons: dict[str, Boon] = {}
    heir: str = ""
    retired: bool = False
    done: dict[str, bool] = {}
