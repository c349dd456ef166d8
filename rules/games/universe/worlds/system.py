"""A star system as the atlas stores it. A field's default is never stored, so none may change."""

from math import dist
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rules.engine import hexes, worlds
from rules.engine.errors import RuleError
from rules.games.universe.worlds.kinds import (
    HIGHEST_CIV,
    HIGHEST_LAW,
    LARGEST,
    Coordinate,
    Orbital,
)

COLUMNS, ROWS = 15, 13
LIGHT_YEARS_A_HEX = 5
MOONS = "abcdefghi"

Form = Literal["globe", "belt", "ring"]

_COLUMN_WIDTH = LIGHT_YEARS_A_HEX * 3**0.5 / 2
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")


class Region(NamedTuple):
    """One environ. It is stored as a list, since a map has thousands."""

    mix: str
    environ: str
    people: int = 0


class Deposit(BaseModel):
    """`environs` are numbers from 1. At a `site` it fills only one spot in its environ."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    resource: str
    abundant: bool = False
    site: bool = False
    environs: tuple[int, ...] = ()


class Body(BaseModel):
    """A planet or, from `moon` 1, a moon. `day` is in hours, and 0 where it does not turn."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    orbit: Orbital
    moon: int = Field(default=0, ge=0, le=len(MOONS))
    name: str = Field(default="", max_length=worlds.LONGEST_NAME)
    form: Form = "globe"
    size: int = Field(ge=0, le=LARGEST)
    type: str
    rich: bool = False
    atmosphere: str = "none"
    temperature: int = 0
    water: int = Field(default=0, ge=0, le=100)
    day: int = Field(default=0, ge=0)
    status: str = "uncharted"
    population: int = Field(default=0, ge=0)
    law: int = Field(default=0, ge=0, le=HIGHEST_LAW)
    port: float = Field(default=0, ge=0, le=5)
    civ: int = Field(default=0, ge=0, le=HIGHEST_CIV)
    regions: tuple[Region, ...] = ()
    deposits: tuple[Deposit, ...] = ()
    hidden: bool = False

    @property
    def key(self) -> str:
        return f"{self.orbit}{MOONS[self.moon - 1] if self.moon else ''}"

    def but(self, **changes: object) -> "Body":
        return self.model_copy(update=changes)


class System(worlds.World):
    """`x`, `y` and `z` are light years from Sol. `landing` is the key of the world that the
    company last came to."""

    format = "universe-system"

    star: str
    subclass: int = Field(ge=0, le=9)
    x: Coordinate
    y: Coordinate
    z: Coordinate
    bodies: tuple[Body, ...] = ()
    landing: str = ""

    @model_validator(mode="after")
    def _one_body_to_a_place(self) -> Self:
        if len({body.key for body in self.bodies}) < len(self.bodies):
            raise ValueError("Two worlds share one place.")
        return self

    @property
    def position(self) -> tuple[int, int, int]:
        return self.x, self.y, self.z

    @property
    def from_sol(self) -> float:
        return dist(self.position, (0, 0, 0))

    @property
    def spectrum(self) -> str:
        return f"{self.star.upper()}{self.subclass}"

    @property
    def terminal(self) -> Body | None:
        """Where starships call: the best port, and of equals the one with the most people."""
        ports = (body for body in self.bodies if body.port)
        return max(ports, key=lambda body: (body.port, body.population), default=None)

    @property
    def berth(self) -> Body | None:
        """Where the company is, when it is in this system."""
        known = self.as_known()
        return next((body for body in known.bodies if body.key == self.landing), known.terminal)

    def as_known(self) -> "System":
        return self.but(bodies=tuple(body for body in self.bodies if not body.hidden))

    def body(self, key: str) -> Body:
        for body in self.bodies:
            if body.key == key:
                return body
        raise RuleError("This system has no such world.")

    def name_of(self, body: Body) -> str:
        moon = f"-{MOONS[body.moon - 1]}" if body.moon else ""
        return body.name or f"{self.label} {_NUMERALS[body.orbit - 1]}{moon}"

    def but(self, **changes: object) -> "System":
        return self.model_copy(update=changes)

    def holding(self, *changed: Body) -> "System":
        """With these worlds added, or put in place of those with their keys."""
        bodies = {body.key: body for body in (*self.bodies, *changed)}.values()
        return self.but(bodies=tuple(sorted(bodies, key=lambda body: (body.orbit, body.moon))))


def hex_over(x: int, y: int) -> str:
    """The hex above a point, on a map with Sol in the middle and Y upward."""
    column = (COLUMNS + 1) // 2 + round(x / _COLUMN_WIDTH)
    row = round((ROWS + 1) / 2 + column % 2 / 2 - y / LIGHT_YEARS_A_HEX)
    return hexes.hex_at(min(max(column, 1), COLUMNS), min(max(row, 1), ROWS))
