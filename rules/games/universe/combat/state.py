"""What hits leave on a sheet, and what a fight remembers of each fighter."""

from typing import Literal

from pydantic import Field

from rules.engine.sheet import SheetPart
from rules.games.universe.gear.state import Item, Robot

PHYSICAL = ("strength", "endurance", "dexterity", "agility")


class Beast(SheetPart):
    """A creature's ratings when it was met. `wear` comes off its natural armor."""

    entry: str = ""
    combat: int = 0
    agility: int = 0
    aggression: int = 0
    initiative: int = 0
    intelligence: int = 0
    composition: str = ""
    size: str = "man-size"
    projectile: int = 0
    beam: int = 0
    wear: int = 0
    venom: str = ""


class Harm(SheetPart):
    """`lost` holds the points that each physical characteristic is down. A creature loses
    `combat` and `agility` instead.

    Healing takes `pace` hours a point, or the untreated time while that is 0, and `rested` hours
    have gone towards the next; `regained` keeps it even. `fleeting` is the part of `lost` that a
    passing toxin took.
    """

    lost: dict[str, int] = Field(default_factory=dict)
    fleeting: dict[str, int] = Field(default_factory=dict)
    dead: bool = False
    poisoned: bool = False
    pace: float = Field(default=0, ge=0)
    rested: float = Field(default=0, ge=0)
    regained: dict[str, int] = Field(default_factory=dict)
    treated: bool = False
    beast: Beast | None = None


class Round(SheetPart):
    """What a fighter has done and suffered in this Action Round.

    `nerve` is how a willpower check failed. `roving` is having fired on the move.
    """

    busy: bool = False
    moved: bool = False
    fired: bool = False
    roving: bool = False
    fired_on_by: str = ""
    hurt: bool = False
    assailed: bool = False
    raging: bool = False
    nerve: Literal["", "cowering", "rash"] = ""
    commanded: list[str] = Field(default_factory=list)


class Footing(SheetPart):
    """`unloaded` holds weapons' slugs, and `emplaced` counts the rounds spent setting one up.
    `flinched` is a willpower check failed since initiative was last rolled.

    A craft has no sheet: it is a `robot`, or a `vehicle` named for its catalogue entry.
    """

    round: Round = Field(default_factory=Round)
    unloaded: list[str] = Field(default_factory=list)
    emplaced: int = 0
    engaged: str = ""
    held_by: str = ""
    dropped: bool = False
    flinched: bool = False
    enraged_in: int = 0
    robot: Robot | None = None
    vehicle: Item | None = None
