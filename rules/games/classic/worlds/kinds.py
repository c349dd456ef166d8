import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.engine.entries import Entry, Ref, Row
from rules.games.classic.ehex import HIGHEST
from rules.games.classic.worlds.world import PLACES

Figures = Mapping[str, int | None]


@lru_cache(maxsize=512)
def _numbers(spans: str) -> frozenset[int]:
    numbers: set[int] = set()
    for span in spans.split(","):
        if not (found := re.fullmatch(r"([0-9]{1,2})(?:[-–]([0-9]{1,2})|(\+))?", span.strip())):
            raise ValueError("Write the values like 0–2, 4, 9+.")
        numbers.update(
            range(int(found[1]), (HIGHEST if found[3] else int(found[2] or found[1])) + 1)
        )
    return frozenset(numbers)


def _readable(spans: str) -> str:
    if spans:
        _numbers(spans)
    return spans


Spans = Annotated[str, AfterValidator(_readable)]


class Conditions(Row):
    """Values that a profile must have. An unknown digit meets no condition."""

    size: Spans = ""
    atmosphere: Spans = ""
    hydrographics: Spans = ""
    population: Spans = ""
    government: Spans = ""
    law_level: Spans = ""
    tech_level: Spans = ""

    @property
    def needs(self) -> list[tuple[str, frozenset[int]]]:
        return [(name, _numbers(spans)) for name in PLACES if (spans := getattr(self, name))]


class Case(Conditions):
    value: int = Field(1, ge=-20, le=20)


class WorldTable(Entry):
    kind = "world-table"
    plural = "World tables"

    rows: tuple[Case, ...]


class TradeCode(Entry):
    kind = "trade-code"
    plural = "Trade codes"

    code: str = Field(pattern=r"^[A-Z][a-z]$")
    conditions: Conditions
    partners: tuple[Annotated[str, Ref("trade-code", mutual=True)], ...] = Field(
        (), title="Trade routes to"
    )


class Starport(Entry):
    """A base whose throw is None is never found there."""

    kind = "starport"
    plural = "Starports"

    code: str = Field(pattern=r"^[A-Z]$", title="Class")
    least: int = Field(title="Lowest throw")
    fuel: Literal["refined", "unrefined", "none"]
    maintenance: bool = Field(title="Annual maintenance")
    tech_dm: int = Field(0, title="Tech level DM")
    naval: int | None = Field(None, title="Naval base on")
    scout: int | None = Field(None, title="Scout base on")
    pirate: int | None = Field(None, title="Pirate base on")


class ProfileDigit(Entry):
    kind = "profile-digit"
    plural = "World profile digits"

    figure: Literal["size", "atmosphere", "hydrographics", "population", "government", "law_level"]
    digit: int = Field(ge=0, le=HIGHEST)
    tech_dm: int = Field(0, title="Tech level DM")


Syllables = Annotated[tuple[Annotated[str, Field(max_length=16)], ...], Field(min_length=1)]


class WorldNames(Entry):
    """A name is a beginning, sometimes a middle, and an ending."""

    kind = "world-names"
    plural = "Names for worlds"

    beginnings: Syllables
    middles: Syllables
    endings: Syllables
    polities: Syllables = Field(title="Kinds of polity")
