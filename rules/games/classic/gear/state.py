from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

Catalogue = Literal["science-fiction", "low-tech"]
CATALOGUES: dict[Catalogue, str] = {"science-fiction": "Science fiction", "low-tech": "Low tech"}

Place = Literal["carried", "worn", "stowed"]
PLACES: dict[Place, str] = {"carried": "Carried", "worn": "Worn", "stowed": "Stowed"}

HIGHEST_LEVEL = 20
MOST_ROWS = 200
MOST_OF_ONE = 1_000_000
NOTE_LIMIT = 300


class GearOptions(Options):
    shop_tech_level: Annotated[int, Shown("Gear")] = Field(
        12,
        ge=0,
        le=HIGHEST_LEVEL,
        title="Tech level of the shop",
        description="Limits starting gear, and is where the shop opens. "
        "The low-tech catalogue ignores it.",
    )
    shop_law_level: Annotated[int, Shown("Gear")] = Field(
        3,
        ge=0,
        le=HIGHEST_LEVEL,
        title="Law level of the shop",
        description="Wares that are illegal at this level carry a warning.",
    )
    count_ammunition: Annotated[bool, Shown("Gear")] = Field(
        True,
        title="Count ammunition",
        description="Attacks spend rounds, and an empty weapon cannot fire.",
    )


class Item(SheetPart):
    """A possession. Its name finds its numbers in a catalogue; any other name is plain text.

    `catalogue` settles a name that both catalogues use, and a blank one follows the setting.
    `grams` or `items`, when given, is the burden of one piece in place of the catalogue's.
    """

    name: str = ""
    quantity: int = Field(default=1, ge=0)
    place: Place = "carried"
    loaded: int = Field(default=0, ge=0)
    grams: int = Field(default=0, ge=0)
    items: int = Field(default=0, ge=0)
    catalogue: Literal["", "science-fiction", "low-tech"] = ""
    note: str = ""


class Kit(SheetPart):
    rows: dict[str, Item] = Field(default_factory=dict)
