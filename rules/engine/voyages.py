"""The optional protocol for running a ship: crew, fuel, traffic, upkeep, jumps and the law.

Money is a whole number of the game's smallest coin, and weights are whole tons.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal

from rules.engine.checks import Check, Result
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Field, Option, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT

Stored = dict[str, Any]
"""A design or a ship's damage, in the shape that its game keeps it."""


@dataclass(frozen=True, kw_only=True)
class Craft:
    """What running a ship needs to know of its design. It `refines` so many tons of fuel a day,
    and its `comforts` do the work of so many levels of a steward's skill."""

    tons: int
    price: int
    jump: int
    thrust: int
    tank: int
    fuel_per_parsec: int
    fuel_per_week: int
    plant_upkeep: int
    hold: int
    staterooms: int
    berths: int
    armed: bool
    scoops: bool
    refines: int
    can_jump: bool
    comforts: int = 0


@dataclass(frozen=True, kw_only=True)
class Port:
    """What a visiting ship needs to know of a world."""

    name: str
    starport: str = "X"
    size: int = 0
    law: int = 0
    tech: int = 0
    peopled: bool = False
    water: bool = False
    gas_giant: bool = False
    codes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Position:
    slug: str
    name: str
    salary: int


@dataclass(frozen=True)
class Hand(Generic[SheetT]):
    position: str
    sheet: SheetT


@dataclass(frozen=True, slots=True)
class Loan:
    instalment: int
    months: int


@dataclass(frozen=True, slots=True)
class Upkeep:
    """By the month."""

    life_support: int
    maintenance: int


@dataclass(frozen=True, slots=True)
class FuelSource:
    slug: str
    name: str
    price: int
    refined: bool = False
    barred: str = ""


@dataclass(frozen=True, slots=True)
class Fare:
    """One thing that a ship carries for pay. It is drawn from the `pool` of waiting traffic,
    and `sharing` of them fill one ton, stateroom or berth."""

    slug: str
    name: str
    price: int
    pool: str
    takes: Literal["hold", "stateroom", "berth"]
    sharing: int = 1
    tons: int = 1


@dataclass(frozen=True, slots=True)
class Job:
    price: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Leap:
    """All that bears on one jump."""

    parsecs: int = 1
    plot_is_good: bool = True
    plot_months: int = 0
    unrefined: bool = False
    hasty: bool = False
    damage: Stored = field(default_factory=dict)


@dataclass(frozen=True)
class Emergence:
    """`astray` is the direction (1 to 6) and the parsecs of a misjump. The way has burned
    `weeks` of the power plant's fuel."""

    seconds: float
    lines: Sequence[str]
    damage: Stored
    astray: tuple[int, int] | None = None
    weeks: float = 1


@dataclass(frozen=True)
class Upshot:
    lines: Sequence[str]
    fine: int = 0


class Affair(ABC, Generic[OptionsT, SheetT]):
    """A check that life aboard or ashore may call for. A `personal` one is made with a sheet."""

    slug: ClassVar[str]
    title: ClassVar[str]
    personal: ClassVar[bool] = True
    ashore: ClassVar[bool] = True
    referee_only: ClassVar[bool] = False

    @abstractmethod
    def fields(self, rules: Rulebook[OptionsT]) -> Sequence[Field]: ...

    @abstractmethod
    def check(
        self, rules: Rulebook[OptionsT], sheet: SheetT | None, port: Port, values: Values
    ) -> Check: ...

    @abstractmethod
    def upshot(
        self, rules: Rulebook[OptionsT], values: Values, result: Result, dice: Dice
    ) -> Upshot: ...


class Voyages(Feature, ABC, Generic[OptionsT, SheetT]):
    affairs: Sequence[Affair[OptionsT, SheetT]] = ()
    on_arrival: Affair[OptionsT, SheetT] | None = None
    """Rolled with its defaults when a ship reaches a peopled world."""

    encounters: ClassVar[str]
    """The generator of what a ship may meet."""

    first_ship: ClassVar[str] = ""
    """The design that is offered first to a company."""

    plotter: ClassVar[str]
    jumper: ClassVar[str]
    """The positions that plot a jump and fire it."""

    @abstractmethod
    def proofread(self, design: Stored, damage: Stored) -> None:
        """Raises pydantic's `ValidationError` for what this game did not store."""

    @abstractmethod
    def craft(self, rules: Rulebook[OptionsT], design: Stored, damage: Stored) -> Craft: ...

    @abstractmethod
    def port(self, world: Any) -> Port:
        """From a world as the game's atlas keeps it."""

    @abstractmethod
    def harm(self, rules: Rulebook[OptionsT], damage: Stored) -> Sequence[str]:
        """The damage in words."""

    @abstractmethod
    def repairs(self, rules: Rulebook[OptionsT], damage: Stored, port: Port) -> Job:
        """Mending everything and refilling the magazines. Raises `RuleError` where it cannot."""

    @abstractmethod
    def positions(self, rules: Rulebook[OptionsT]) -> Sequence[Position]: ...

    @abstractmethod
    def fitness(self, rules: Rulebook[OptionsT], position: str, sheet: SheetT) -> str:
        """The skill that someone brings to a position, in words."""

    def aptitude(self, rules: Rulebook[OptionsT], position: str, sheet: SheetT) -> int:
        """The higher, the better someone suits a position."""
        return 0

    @abstractmethod
    def share(self, rules: Rulebook[OptionsT]) -> tuple[str, int]:
        """What a ship share is called among a hero's goods, and what it takes off a price."""

    @abstractmethod
    def loan(self, rules: Rulebook[OptionsT], principal: int) -> Loan: ...

    @abstractmethod
    def upkeep(self, rules: Rulebook[OptionsT], craft: Craft) -> Upkeep: ...

    @abstractmethod
    def maintenance_barred(self, rules: Rulebook[OptionsT], port: Port) -> str: ...

    @abstractmethod
    def wear(
        self, rules: Rulebook[OptionsT], design: Stored, damage: Stored, skipped: int, dice: Dice
    ) -> tuple[Stored, list[str]]:
        """One month's end with so many months of maintenance skipped."""

    @abstractmethod
    def berthing(self, rules: Rulebook[OptionsT], port: Port, seconds: float) -> int:
        """The whole fee for a stay of this length."""

    @abstractmethod
    def fuel_sources(
        self, rules: Rulebook[OptionsT], craft: Craft, port: Port
    ) -> Sequence[FuelSource]: ...

    @abstractmethod
    def fuelling_time(
        self, rules: Rulebook[OptionsT], source: str, tons: int, dice: Dice
    ) -> float: ...

    @abstractmethod
    def fares(self, rules: Rulebook[OptionsT]) -> Sequence[Fare]: ...

    @abstractmethod
    def traffic(self, rules: Rulebook[OptionsT], port: Port, dice: Dice) -> dict[str, int]:
        """What waits for one destination, by pool."""

    @abstractmethod
    def traffic_lasts(self, rules: Rulebook[OptionsT]) -> float: ...

    @abstractmethod
    def spare_staterooms(self, craft: Craft, crew: int) -> int: ...

    @abstractmethod
    def carriage_barred(
        self,
        rules: Rulebook[OptionsT],
        craft: Craft,
        crew: Sequence[Hand[SheetT]],
        aboard: Mapping[str, int],
        pool: str,
    ) -> str:
        """Why this crew cannot carry so much of a pool. `aboard` counts every pool."""

    @abstractmethod
    def disembark(
        self,
        rules: Rulebook[OptionsT],
        crew: Sequence[Hand[SheetT]],
        leaving: Mapping[str, int],
        dice: Dice,
    ) -> list[str]: ...

    @abstractmethod
    def charter_length(self, rules: Rulebook[OptionsT], craft: Craft) -> Field:
        """A number called `length`."""

    @abstractmethod
    def charter(
        self, rules: Rulebook[OptionsT], craft: Craft, staterooms: int, length: int
    ) -> Job: ...

    @abstractmethod
    def distances(self, rules: Rulebook[OptionsT]) -> Sequence[Option]:
        """The values are kilometres."""

    @abstractmethod
    def transit(self, rules: Rulebook[OptionsT], thrust: int, kilometres: int) -> float: ...

    @abstractmethod
    def to_jump_point(self, rules: Rulebook[OptionsT], craft: Craft, port: Port) -> float: ...

    @abstractmethod
    def tape_price(self, rules: Rulebook[OptionsT], port: Port, to: Port, parsecs: int) -> int:
        """For a ready-made plot. Raises `RuleError` where none is sold."""

    @abstractmethod
    def plot(
        self, rules: Rulebook[OptionsT], sheet: SheetT, parsecs: int, modifier: int
    ) -> Check: ...

    @abstractmethod
    def fire(self, rules: Rulebook[OptionsT], sheet: SheetT, modifier: int) -> Check: ...

    @abstractmethod
    def jump(self, rules: Rulebook[OptionsT], leap: Leap, firing: Check | Result) -> Check:
        """Given the firing check unrolled, its odds are those of both throws together."""

    @abstractmethod
    def emerge(
        self, rules: Rulebook[OptionsT], design: Stored, leap: Leap, result: Result, dice: Dice
    ) -> Emergence: ...
