"""House rules as a file. The format is described in docs/house-rules.md."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.engine.amending import Amendment, noun, original
from rules.engine.entries import Entry
from rules.engine.errors import RuleError, first_problem
from rules.engine.fields import plain_text
from rules.engine.fixtures import build_entry
from rules.engine.game import AnyGame
from rules.engine.rulebook import Pack
from rules.engine.shapes import shape_of, written
from rules.engine.writing import manuscript_of, read_entry
from rules.games.registry import GAMES

FORMAT = "marchen-pack"
VERSION = 1
MOST_ENTRIES = 1000
MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 1_000_000
LIMITS = f"{MOST_ENTRIES:,} entries and {MOST_MEGABYTES} MB"


class _Named(BaseModel):
    model_config = ConfigDict(strict=True)

    kind: str = Field(max_length=50)
    slug: str = Field(max_length=100)


class _Record(_Named):
    name: str = Field(max_length=120)
    source: str = "House rule"
    hidden: bool = False
    data: dict[str, Any]


class _File(BaseModel):
    entries: list[_Record] = []
    hides: list[_Named] = []


def _contents(game: AnyGame, book: Pack, amendments: Iterable[Amendment]) -> dict[str, Any]:
    entries, hides = [], []
    for each in amendments:
        entry, in_the_book = each.entry, original(book, each.key)
        named = {"kind": entry.kind, "slug": entry.slug}
        if each.is_written or not (in_the_book or each.removed):
            header = {"name": entry.name, "source": entry.source, "hidden": each.hidden}
            entries.append({**named, **header, "data": entry.data()})
        elif each.hidden and in_the_book:
            hides.append(named)
    heading = {"format": FORMAT, "version": VERSION, "game": game.slug}
    return {**heading, "entries": entries, "hides": hides}


def _text(contents: dict[str, Any]) -> str:
    return json.dumps(contents, ensure_ascii=False, indent=1) + "\n"


def write_pack(game: AnyGame, book: Pack, amendments: Iterable[Amendment]) -> str:
    return _text(_contents(game, book, amendments))


def check_size(game: AnyGame, book: Pack, amendments: Iterable[Amendment]) -> None:
    """A campaign's house rules always fit in a pack, so what is exported can be imported."""
    contents = _contents(game, book, amendments)
    too_many = len(contents["entries"]) + len(contents["hides"]) > MOST_ENTRIES
    if too_many or len(_text(contents).encode()) > MOST_BYTES:
        raise RuleError(f"A campaign’s house rules can come to {LIMITS}.")


def read_pack(game: AnyGame, book: Pack, content: bytes) -> list[Amendment]:
    file = _parsed(game, content)
    found = [Amendment(_entry(game, record), record.hidden) for record in file.entries]
    for named in file.hides:
        if (entry := original(book, (named.kind, named.slug))) is None:
            what = plain_text(f"{noun(named.kind)} “{named.slug}”")
            raise RuleError(f"The pack hides the {what}, which the book does not have.")
        found.append(Amendment(entry, hidden=True))
    seen = set()
    for each in found:
        if each.key in seen:
            raise RuleError(f"The pack holds {each.entry.name} twice.")
        seen.add(each.key)
    return found


def _parsed(game: AnyGame, content: bytes) -> _File:
    if len(content) > MOST_BYTES:
        raise RuleError(f"A pack can hold {LIMITS}.")
    try:
        data = json.loads(content)
        # Half a surrogate pair is good JSON, but can be neither stored nor shown.
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        raise RuleError(f"That is not a pack, or it is damaged at line {error.lineno}.") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RuleError("That is not a pack of house rules.")
    if data.get("version") != VERSION:
        raise RuleError(f"This release reads packs of version {VERSION}, and that is not one.")
    if data.get("game") != game.slug:
        other = GAMES.get(str(data.get("game")))
        raise RuleError(f"That pack is for {other.name if other else 'another game'}.")
    lists = (data.get(name) for name in _File.model_fields)
    if sum(len(each) for each in lists if isinstance(each, list)) > MOST_ENTRIES:
        raise RuleError(f"A pack can hold {LIMITS}.")
    try:
        return _File.model_validate(data)
    except ValidationError as error:
        raise RuleError(f"The pack is damaged. {first_problem(error)}") from None


def _entry(game: AnyGame, record: _Record) -> Entry:
    """It is read as its form would be, and so is held to the same limits."""
    built = build_entry(game.kinds, record.model_dump())
    kind = type(built)
    try:
        return read_entry(kind, built.slug, manuscript_of(shape_of(kind), written(built)))
    except RuleError as error:
        raise RuleError(f"{plain_text(built.name)}: {error}") from None
