"""Any file that people bring, told by its content and never by its name."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any

from rules.engine.errors import RuleError
from rules.engine.game import AnyGame
from rules.engine.rulebook import Pack, Rulebook
from rules.formats import archive, documents, grids, roster, sectors
from rules.formats.dialects import StatBlocks, dialects
from rules.formats.findings import (
    ARCHIVE,
    MOST_MEGABYTES,
    SECTOR,
    Arrival,
    Reading,
    RulesFor,
    lines_of,
)
from rules.formats.text import decode

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)


@cache
def book_of(game: AnyGame) -> Rulebook[Any]:
    return game.read_book()


def read_file(
    content: bytes, rules_for: RulesFor = book_of, game: AnyGame | None = None
) -> Reading:
    """Raises `RuleError` when nothing can be read. `game` is the one that a roster is for.

    An archive is only recognised: `read_archive` opens it.
    """
    is_zip = content.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    if is_zip and archive.MANIFEST in _package(content).namelist():
        return Reading(ARCHIVE)
    if len(content) > MOST_MEGABYTES * 2**20:
        raise RuleError(f"A file can be {MOST_MEGABYTES} MB at most.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise RuleError("This is an old or locked Office file. Save it as xlsx or CSV.")
    reading = (_workbook if is_zip else _text)(content, rules_for, game)
    if reading is None:
        examples = " or ".join(f"“{each.example}”" for each in _stat_blocks())
        raise RuleError(
            f"No heading “name” is in the first {roster.HEADER_WITHIN} rows, as a roster needs, "
            f"and no line starts a stat block, like {examples}."
        )
    reading.problems.sort(key=lambda problem: problem.line)
    if not reading.characters and not reading.worlds:
        first = next(iter(reading.problems), None)
        cause = f" Line {first.line}: {first.message}" if first else ""
        raise RuleError(f"This reads as {reading.format}, with nothing to import.{cause}")
    return reading


def read_archive(content: bytes) -> Reading:
    """An archive's characters, under its own options and house rules."""
    reading, characters = Reading(ARCHIVE), archive.characters_in(content, archive.FROM_DISK)
    for first in characters[:1]:
        options = first.game.options.model_validate(first.options)
        rules = Rulebook(options, [*book_of(first.game).packs, Pack(first.entries)])
        with archive.reading("a character"):
            reading.characters = [Arrival(1, character, rules) for character in characters]
            json.dumps([(each.tagline, each.digest) for each in reading.characters])
    return reading


def _package(content: bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError):
        raise RuleError("This zip or xlsx file is damaged or cut short.") from None


def _workbook(content: bytes, rules_for: RulesFor, game: AnyGame | None) -> Reading | None:
    package = _package(content)
    if "xl/workbook.xml" not in package.namelist():
        raise RuleError(
            "This is neither an xlsx workbook nor a campaign archive. Save it as xlsx, CSV or text."
        )
    grids.check_workbook(package)
    sheets = grids.worksheets(content)
    first = next(filter(None, sheets.values()), [])
    return roster.read(sheets, rules_for, game) or _lines(_as_text(first), rules_for)


def _text(content: bytes, rules_for: RulesFor, game: AnyGame | None) -> Reading | None:
    text = _FENCE.sub("", decode(content))
    if not text.strip():
        raise RuleError("There is nothing in this file.")
    if documents.looks_like(text):
        return documents.read(text, rules_for)
    lines = lines_of(text)
    if delimiter := roster.delimiter_of(lines):
        rows = list(grids.csv_rows(lines, delimiter))
        header = roster.header_of(rows)
        # A lone "Name" may be a title over some other kind of text.
        other = _lines(text, rules_for) if header and len(header.cells) == 1 else None
        return other or roster.read({"": rows}, rules_for, game)
    # Stat blocks and sectors also come back from a spreadsheet, in cells.
    resaved = (_as_text(grids.csv_rows(lines, mark)) for mark in "\t;," if mark in text)
    return next(filter(None, (_lines(each, rules_for) for each in chain([text], resaved))), None)


def _as_text(rows: Iterable[grids.Row]) -> str:
    parts, line = [], 1
    for row in rows:
        parts += ["\n" * (row.line - line), "\t".join(map(str, row.cells))]
        line = row.line
    return "".join(parts)


def _stat_blocks() -> list[StatBlocks]:
    return [each for dialect in dialects() for each in dialect.stat_blocks]


def _lines(text: str, rules_for: RulesFor) -> Reading | None:
    for blocks in _stat_blocks():
        if reading := blocks.read(text, rules_for):
            return reading
    if sectors.looks_like(text):
        sector = sectors.read(text)
        return Reading(SECTOR, worlds=sector.worlds, problems=sector.problems)
    return None
