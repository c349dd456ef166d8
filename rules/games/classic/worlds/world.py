"""A world as the Universal World Profile gives it. An unknown digit is None, and never zero."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rules.engine import worlds
from rules.engine.errors import RuleError
from rules.games.classic.ehex import DIGITS

PROFILE = r"[A-Z?][0-9A-HJ-NP-Z?]{6}-[0-9A-HJ-NP-Z?]"
PBG = r"[0-9A-HJ-NP-Z?]{3}"
PLACES = {
    "size": 1,
    "atmosphere": 2,
    "hydrographics": 3,
    "population": 4,
    "government": 5,
    "law_level": 6,
    "tech_level": 8,
}
NAVAL, SCOUT, PIRATE = "N", "S", "C"
"""Bases are kept as the letters of sector files, where pirates are corsairs."""

NON_ALIGNED = "Na"
LONGEST_REMARKS = 200
_VALUES = {digit: number for number, digit in enumerate(DIGITS) if digit != "X"}


def checked_profile(text: str) -> str:
    if not re.fullmatch(PROFILE, text):
        raise RuleError(
            "A profile is a starport letter, six digits, a dash and a digit, like B564500-A. "
            "The letters I and O are not digits, and ? is unknown."
        )
    return text


def checked_pbg(text: str) -> str:
    if text and not re.fullmatch(PBG, text):
        raise RuleError("Multiplier, belts and gas giants are three digits, like 503.")
    return text


def split_remarks(text: str) -> tuple[str, ...]:
    """Spaces and commas part remarks, except inside brackets."""
    return tuple(re.findall(r"(?:\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|[^\s,])+", text))


Short = Annotated[str, Field(max_length=20)]


class World(worlds.World):
    """The fields from `stars` on come from sector files, and are kept to be written back.

    `zone_letter` and `base_letter` hold what a file had where we read it as something else.
    """

    format = "uwp-1"

    uwp: Annotated[str, AfterValidator(checked_profile)]
    remarks: tuple[str, ...] = ()
    bases: str = Field("", pattern=r"^[A-Z]{0,8}$")
    pbg: Annotated[str, AfterValidator(checked_pbg)] = ""
    stars: str = Field("", max_length=80)
    importance: Short = ""
    economy: Short = ""
    culture: Short = ""
    nobility: Short = ""
    world_count: Short = ""
    zone_letter: Short = ""
    base_letter: Short = ""

    def figure(self, name: str) -> int | None:
        return _VALUES.get(self.uwp[PLACES[name]])

    @property
    def figures(self) -> dict[str, int | None]:
        return {name: self.figure(name) for name in PLACES}

    @property
    def polity(self) -> str:
        return "" if self.allegiance[:2] in {NON_ALIGNED, "XX", "??"} else self.allegiance

    @property
    def starport(self) -> str | None:
        return None if self.uwp[0] == "?" or self.uwp == "XXXXXXX-X" else self.uwp[0]

    @property
    def size(self) -> int | None:
        return self.figure("size")

    @property
    def atmosphere(self) -> int | None:
        return self.figure("atmosphere")

    @property
    def hydrographics(self) -> int | None:
        return self.figure("hydrographics")

    @property
    def population(self) -> int | None:
        return self.figure("population")

    @property
    def government(self) -> int | None:
        return self.figure("government")

    @property
    def law_level(self) -> int | None:
        return self.figure("law_level")

    @property
    def tech_level(self) -> int | None:
        return self.figure("tech_level")

    @property
    def multiplier(self) -> int | None:
        return _VALUES.get(self.pbg[:1])

    @property
    def belts(self) -> int | None:
        return _VALUES.get(self.pbg[1:2])

    @property
    def gas_giants(self) -> int | None:
        return _VALUES.get(self.pbg[2:])

    @property
    def people(self) -> int | None:
        if not self.population:
            return self.population
        return int((self.multiplier or 1) * 10**self.population)

    @property
    def trade_codes(self) -> tuple[str, ...]:
        return tuple(word for word in self.remarks if len(word) == 2 and word.isalpha())

    def record(self) -> dict[str, Any]:
        """What scripts are given."""
        shown = {"hex", "name", "uwp", "zone", "bases", "pbg", "allegiance", "stars", "remarks"}
        return self.model_dump(mode="json", include=shown) | {"trade_codes": [*self.trade_codes]}
