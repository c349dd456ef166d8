"""Our own file of characters: versioned JSON that holds one or many, of any game."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.engine.entries import HEADER, Entry
from rules.engine.errors import RuleError, first_problem
from rules.engine.fixtures import build_entry
from rules.engine.game import AnyGame
from rules.formats.text import quoted
from rules.games.registry import GAMES

FORMAT = "marchen-characters"
VERSION = 1
MOST_ENTRIES = 200


@dataclass(frozen=True)
class Portable:
    """A sheet, with the house entries that it uses and the options that it was played under."""

    game: AnyGame
    sheet: Any
    entries: Sequence[Entry] = ()
    options: Mapping[str, Any] = field(default_factory=dict)


class _StoredEntry(BaseModel):
    kind: str
    slug: str
    name: str
    source: str
    origin: str = "house"
    data: dict[str, Any]


class _Stored(BaseModel):
    game: str
    sheet_version: int
    sheet: dict[str, Any]
    options: dict[str, Any] = {}
    entries: list[_StoredEntry] = []


def write(characters: Iterable[Portable]) -> str:
    file = {"format": FORMAT, "version": VERSION, "characters": list(map(record, characters))}
    return json.dumps(file, ensure_ascii=False, indent=2) + "\n"


def record(character: Portable) -> dict[str, Any]:
    sheet = character.sheet.dump()
    for connection in sheet["connections"].values():
        connection.pop("npc", None)
    return {
        "game": character.game.slug,
        "sheet_version": character.sheet.version,
        "sheet": sheet,
        "options": dict(character.options),
        "entries": [
            {"kind": entry.kind, **entry.model_dump(include=set(HEADER)), "data": entry.data()}
            for entry in character.entries
        ],
    }


def records_in(file: Mapping[str, Any]) -> list[Any]:
    """The characters of a parsed file, each still to be given to `from_record`."""
    version, records = file.get("version"), file.get("characters")
    if not isinstance(version, int) or not isinstance(records, list):
        raise RuleError("This character file lacks its version or its list of characters.")
    if version > VERSION:
        raise RuleError("This file is from a newer Märchen. Ask the host to upgrade.")
    return records


def from_record(record: object) -> Portable:
    if not isinstance(record, dict):
        raise RuleError("This is not a character.")
    try:
        stored = _Stored.model_validate(record)
        if (game := GAMES.get(stored.game)) is None:
            raise RuleError(f"There is no game called {quoted(stored.game)} here.")
        options = game.options.model_validate(stored.options).model_dump(exclude_defaults=True)
    except ValidationError as error:
        raise RuleError(first_problem(error)) from None
    if stored.sheet_version > game.sheet.version:
        raise RuleError("This sheet is from a newer Märchen. Ask the host to upgrade.")
    if len(stored.entries) > MOST_ENTRIES:
        raise RuleError(f"A character can bring {MOST_ENTRIES} house entries at most.")
    sheet = game.sheet.load(stored.sheet)
    # The number would name some other character here.
    for connection in sheet.connections.values():
        connection.npc = None
    entries = [build_entry(game.kinds, entry.model_dump()) for entry in stored.entries]
    return Portable(game, sheet, entries, options)
