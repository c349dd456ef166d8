"""What a character owns."""

from typing import Literal

from pydantic import Field

from rules.engine.sheet import SheetPart

Place = Literal["carried", "worn", "stowed"]
Damage = Literal["", "superficial", "light", "heavy", "partial", "total"]

DAMAGES: dict[Damage, str] = {
    "": "Sound",
    "superficial": "Superficial damage",
    "light": "Light damage",
    "heavy": "Heavy damage",
    "partial": "Partially destroyed",
    "total": "Totally destroyed",
}
MOST_ROWS = 200
MOST_ROBOTS = 20
MOST_OF_ONE = 1_000_000


def worse(one: Damage, other: Damage) -> Damage:
    return max(one, other, key=list(DAMAGES).index)


def works(damage: Damage) -> bool:
    return damage in ("", "superficial")


class Hardware(SheetPart):
    """Something that can be damaged. `wear` comes off both of its Defense Ratings."""

    name: str = ""
    damage: Damage = ""
    wear: int = Field(default=0, ge=0)
    note: str = ""


class Item(Hardware):
    """A possession. Its name finds its numbers in the catalogues; any other name is plain text."""

    quantity: int = Field(default=1, ge=0)
    place: Place = "carried"


class Robot(Hardware):
    """`systems` and `weapons` hold slugs, each with how many are fitted."""

    chassis: str = ""
    systems: dict[str, int] = Field(default_factory=dict)
    weapons: dict[str, int] = Field(default_factory=dict)
    wrist_controller: bool = False


class Kit(SheetPart):
    """`gravity` is that of the place where the load is carried, in hundredths of a G.

    `outfitted` says that a starting kit was bought or declined.
    """

    items: dict[str, Item] = Field(default_factory=dict)
    robots: dict[str, Robot] = Field(default_factory=dict)
    gravity: int = Field(default=100, ge=0)
    outfitted: bool = False
