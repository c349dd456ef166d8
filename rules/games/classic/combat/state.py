from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

Guard = Literal["stronger", "strength", "dexterity", "evenly"]
GUARDS: dict[Guard, str] = {
    "stronger": "Endurance, then the higher of the other two",
    "strength": "Endurance, then Strength",
    "dexterity": "Endurance, then Dexterity",
    "evenly": "After the first wound, whichever is highest",
}


class CombatOptions(Options):
    hero_points: Annotated[bool, Shown("Combat")] = Field(
        False,
        title="Hero points",
        description="Each hero has two a session, and spends one to have dice rolled again.",
    )
    grunts: Annotated[bool, Shown("Combat")] = Field(
        False,
        title="Heroes and grunts",
        description="Anyone marked as a grunt drops once a single characteristic reaches zero.",
    )


class Ailment(SheetPart):
    """A sickness that is still running. `pathogen` is blank for radiation sickness."""

    name: str = ""
    pathogen: str = ""
    next_throw: str = ""


class Wear(SheetPart):
    """What one vehicle has suffered, as hits by location."""

    hits: dict[str, int] = Field(default_factory=dict)
    fire: int = Field(default=0, ge=0)


class Condition(SheetPart):
    """`roused` is being awake with two characteristics at zero. `grave` is a serious wound under
    the fantasy rules, which lasts until it is healed, however the scores stand."""

    guard: Guard = "stronger"
    grunt: bool = False
    unconscious: bool = False
    roused: bool = False
    failed_wakings: int = Field(default=0, ge=0)
    dead: bool = False
    grave: bool = False
    blasted: bool = False
    recovery_days: int = Field(default=0, ge=0)
    had_first_aid: bool = False
    lost_leg: bool = False
    lost_arm: bool = False
    lost_eye: bool = False
    fatigue: int = Field(default=0, ge=0, le=2)
    burning: bool = False
    bends: bool = False
    hungry_days: int = Field(default=0, ge=0)
    thirsty_hours: int = Field(default=0, ge=0)
    deprived: bool = False
    weather: int = Field(default=0, ge=-4, le=0)
    rads: int = Field(default=0, ge=0)
    ailments: dict[str, Ailment] = Field(default_factory=dict)
    hero_points_spent: int = Field(default=0, ge=0)
    vehicles: dict[str, Wear] = Field(default_factory=dict)
