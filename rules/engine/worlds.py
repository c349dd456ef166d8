"""Worlds on a map. A game with the `Worlds` protocol has an atlas."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.engine import fields, hexes
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Answer, Values
from rules.engine.rulebook import Rulebook

LONGEST_NAME = 60
Zone = Literal["", "A", "R"]
ZONES = {"": "None", "A": "Amber zone", "R": "Red zone"}
ROUTE_KINDS = {"communications": "Communications route", "trade": "Trade route"}


class World(BaseModel):
    """What every game's worlds have. `format` is stored with each, and names its class."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    format: ClassVar[str]

    hex: Annotated[str, AfterValidator(hexes.checked)]
    name: str = Field("", max_length=LONGEST_NAME)
    zone: Zone = ""
    allegiance: str = Field("", max_length=8)

    @property
    def label(self) -> str:
        return self.name or f"World {self.hex}"

    @property
    def polity(self) -> str:
        """Its allegiance, or nothing for a world that has none."""
        return self.allegiance


W = TypeVar("W", bound=World)


class Route(NamedTuple):
    """A line on the map, from the lower hex to the higher."""

    start: str
    end: str
    kind: str

    @classmethod
    def between(cls, one: str, other: str, kind: str) -> "Route":
        return cls(min(one, other), max(one, other), kind)


@dataclass(frozen=True)
class Survey(Generic[W]):
    """A region's worlds, with the names of its polities by code and its subsectors by letter."""

    worlds: Sequence[W]
    routes: Sequence[Route] = ()
    polities: dict[str, str] = field(default_factory=dict)
    subsectors: dict[str, str] = field(default_factory=dict)


Body = Literal["wet", "dry", "belt", "unknown"]
Sign = Literal["gas-giant", "naval", "scout", "pirate", "base"]


class Mark(NamedTuple):
    """A world as a map or a list shows it. A `populous` one is named in capitals, and ships can
    fill their tanks where there is `fuel`. `address` is shown in place of its hex."""

    body: Body
    port: str
    profile: str
    remarks: str
    signs: Sequence[Sign]
    populous: bool
    fuel: bool
    address: str = ""


class Reading(NamedTuple):
    """One part of a profile, in words."""

    label: str
    code: str
    name: str
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Cartography:
    """How a game's maps are laid out and spoken of.

    On a map that goes `by_hex`, a world's hex is where it is: there are subsectors, zones,
    polities, drawn routes and jump courses. On any other the game knows where its worlds are and
    which routes join them, and each is drawn in the free hex nearest to the one that it asks for.

    `extents` are the sizes of map, in columns and rows. `symbols` gives the meaning of each that
    is used. `near` and `reaches` are distances, in `unit`s, to list and to reveal within.
    """

    noun: str
    by_hex: bool
    extents: Mapping[str, tuple[int, int]]
    unit: str
    near: int
    reaches: Sequence[int]
    symbols: Mapping[str, str]
    routes: Mapping[str, str]
    caption: str


SECTORS = Cartography(
    noun="world",
    by_hex=True,
    extents={"subsector": (8, 10), "quadrant": (16, 20), "sector": (32, 40)},
    unit="parsec",
    near=2,
    reaches=range(1, 7),
    symbols={
        "wet": "World with seas",
        "dry": "Dry world",
        "belt": "Asteroid belt",
        "unknown": "Not surveyed",
        "gas-giant": "Gas giant",
        "naval": "Naval base",
        "scout": "Scout base",
        "pirate": "Pirate base",
        "base": "Other base",
        "zone-A": "Amber zone",
        "zone-R": "Red zone",
    },
    routes=ROUTE_KINDS,
    caption=(
        "A hex is one parsec. The letter is the starport, and a name in capitals has a billion "
        "people or more."
    ),
)


class Worlds(Feature, ABC, Generic[W]):
    """With `homeworlds`, the wizard is told of the worlds that the players know."""

    world: type[W]
    cartography = SECTORS
    homeworlds = True

    def distance(self, one: W, other: W) -> float:
        return hexes.distance(one.hex, other.hex)

    def as_known(self, world: W) -> W:
        """The world less whatever is kept from players who know of it."""
        return world

    def adding_fields(self, rules: Rulebook[Any]) -> Sequence[fields.Field]:
        """What is asked about a new world, besides its name and any hex."""
        return ()

    @abstractmethod
    def survey_fields(self, rules: Rulebook[Any]) -> Sequence[fields.Field]: ...

    @abstractmethod
    def survey(
        self, rules: Rulebook[Any], dice: Dice, columns: int, rows: int, asked: Values
    ) -> Survey[W]: ...

    @abstractmethod
    def roll(self, rules: Rulebook[Any], dice: Dice, asked: Values) -> W:
        """One world, from the answers to `adding_fields` and, on a map by hex, its `hex`."""

    @abstractmethod
    def routes(self, rules: Rulebook[Any], worlds: Sequence[W]) -> list[Route]: ...

    @abstractmethod
    def mark(self, rules: Rulebook[Any], world: W) -> Mark: ...

    @abstractmethod
    def explain(self, rules: Rulebook[Any], world: W) -> list[Reading]: ...

    @abstractmethod
    def form_fields(self, rules: Rulebook[Any]) -> Sequence[fields.Field]:
        """What a referee may change, besides what every world has."""

    @abstractmethod
    def form_values(self, world: W) -> Values: ...

    @abstractmethod
    def revised(self, rules: Rulebook[Any], world: W, values: Values) -> W:
        """The world with the answers to `form_fields`."""

    @abstractmethod
    def market(self, world: W) -> Answer:
        """What it answers to the questions of the game's shop."""

    @abstractmethod
    def officialdom(self, world: W) -> Answer:
        """What it answers in the situation of a check, when the check is against its officials."""
