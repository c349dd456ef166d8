"""From one row's cells to a world."""

import re
from collections.abc import Mapping

from pydantic import ValidationError

from rules.engine import hexes
from rules.engine.errors import RuleError, first_problem
from rules.engine.worlds import LONGEST_NAME, Zone
from rules.games.classic.worlds.world import (
    LONGEST_REMARKS,
    PBG,
    PIRATE,
    World,
    checked_profile,
    split_remarks,
)

Cells = Mapping[str, str]

_SPELLINGS = {
    "hex": "hex",
    "name": "name",
    "uwp": "uwp",
    "remarks": "remarks tradecodes comments",
    "bases": "b bases",
    "zone": "z zone",
    "pbg": "pbg",
    "allegiance": "a al allegiance",
    "stars": "stellar stars stellardata",
    "importance": "{ix} ix",
    "economy": "(ex) ex",
    "culture": "[cx] cx",
    "nobility": "n nobility",
    "world_count": "w worlds",
    "base_letter": "legacybase",
}
_FIELDS = {header: name for name, headers in _SPELLINGS.items() for header in headers.split()}
_ZONES: dict[str, Zone] = {"A": "A", "U": "A", "R": "R", "F": "R"}
_AS_WRITTEN = (
    "allegiance",
    "stars",
    "importance",
    "economy",
    "culture",
    "nobility",
    "world_count",
    "base_letter",
)


def field_of(header: str) -> str:
    """Blank for a column that we do not keep."""
    return _FIELDS.get("".join(header.split()).lower(), "")


def _tidy(cell: str) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in cell).split())
    return text if text.strip("-") else ""


def world_from(cells: Cells) -> tuple[World, list[str]]:
    """The world, and what had to be left out of it. Only the hex and the profile are needed."""
    given = {name: _tidy(cells.get(name, "")) for name in _SPELLINGS}
    hexes.checked(given["hex"])
    checked_profile(given["uwp"])
    if len(given["name"]) > LONGEST_NAME:
        raise RuleError(f"A name can have {LONGEST_NAME} characters at most.")
    if len(given["remarks"]) > LONGEST_REMARKS:
        raise RuleError(f"Remarks can have {LONGEST_REMARKS} characters at most.")
    doubts = []
    for name, label, shape in (("pbg", "PBG", PBG), ("bases", "bases", "[A-Z]{1,8}")):
        if given[name] and not re.fullmatch(shape, given[name]):
            doubts.append(f"The world is kept without its {label}, “{given[name][:20]}”.")
            given[name] = ""
    letter = given["zone"].upper()
    try:
        world = World(
            hex=given["hex"],
            name=given["name"],
            uwp=given["uwp"],
            remarks=split_remarks(given["remarks"]),
            bases=given["bases"].replace("P", PIRATE),
            pbg=given["pbg"],
            zone=_ZONES.get(letter, ""),
            zone_letter="" if letter in {"A", "R", "G"} else letter,
            **{name: given[name] for name in _AS_WRITTEN},
        )
    except ValidationError as error:
        raise RuleError(first_problem(error)) from None
    return world, doubts
