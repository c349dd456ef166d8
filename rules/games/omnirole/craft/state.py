"""What a fight keeps of a craft or a unit. Systems and weapons go by `key_of` their names."""

from typing import Literal

from pydantic import Field

from rules.engine.sheet import SheetPart


class Harm(SheetPart):
    """One system. It is out until the turn `back`, or for good when `disabled`."""

    lost: int = 0
    back: int = 0
    disabled: bool = False
    destroyed: bool = False
    dm: int = 0
    crew_lost: int = 0
    blows_up: int = 0
    """The turn at whose end it explodes."""
    barrels_lost: int = 0
    barrels_jammed: int = 0
    barrels_hot: list[int] = Field(default_factory=list)
    """The turn in which each overheated barrel can fire again."""


class Repair(SheetPart):
    """`job` is blank if the check failed, which still keeps its `hands` busy with `tried`."""

    job: str = ""
    tried: str = ""
    hands: int = 0
    done: int = 0


class Body(SheetPart):
    """`entry` is a kind and a slug. `ready` holds the turn in which each weapon can fire again,
    and `did` what has been done in this turn. A person's is blank but for `gun`, the weapon that
    they last fired."""

    entry: str = ""
    fate: str = ""
    ready: dict[str, int] = Field(default_factory=dict)
    did: list[str] = Field(default_factory=list)
    burden: int = 0
    field_struck: bool = False
    field_back: int = 0
    gun: str = ""


class CraftState(Body):
    """`level` is the speed level, from 0 to 4. A spacecraft has a signed `velocity` instead.

    `boost` is what this turn's burn has added to that.
    `stance` is added to its attacks and to those on it. `points` are manoeuvre points won.
    """

    hull_lost: int = 0
    systems: dict[str, Harm] = Field(default_factory=dict)
    level: int = 2
    velocity: float = 0
    boost: float = 0
    course: Literal["close", "hold", "open"] = "hold"
    quarry: str = ""
    stance: int = 0
    points: float | None = None
    astray: bool = False
    height: int = 0
    field_broken: bool = False
    leaks: int = 0
    flooded: int = 0
    repair: Repair | None = None
    other_repairs: list[Repair] = Field(default_factory=list)
    repaired: dict[str, int] = Field(default_factory=dict)

    @property
    def repairs(self) -> list[Repair]:
        return [each for each in (self.repair, *self.other_repairs) if each]

    def keep_repairs(self, repairs: list[Repair]) -> None:
        self.repair, self.other_repairs = next(iter(repairs), None), repairs[1:]


class UnitState(Body):
    """`morale` is None until it first changes. No unit breaks before the turn `steady` ends.

    `new_leader` is the turn at whose end a lost leader is, or was, replaced.
    """

    lf_lost: int = 0
    ed_lost: int = 0
    morale: int | None = None
    leaderless: bool = False
    new_leader: int = 0
    steady: int = 0
