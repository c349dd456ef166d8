"""A campaign archive as a file: a zip of a manifest, tables of rows and pictures.

What the rows mean is `campaigns.transfer`'s business. docs/exporting.md describes the format.
"""

import json
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from pydantic import ValidationError

from rules.engine.entries import Entry
from rules.engine.errors import RuleError, first_problem
from rules.engine.fixtures import build_entry
from rules.engine.game import AnyGame
from rules.formats.own import Portable
from rules.games.registry import GAMES

FORMAT = "marchen-campaign"
VERSION = 1
MANIFEST = "manifest.json"
DEEPEST = 40
LATER_RELEASE = "A later release of Märchen made this archive. Ask the host to upgrade."

_TABLE = re.compile(r"tables/([a-z_]{1,40}\.[a-z_]{1,40})\.json")
_PICTURE = re.compile(r"pictures/[0-9]{1,9}\.webp")
_FOLDERS = {"tables/", "pictures/"}
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_UNZIPPING = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

Row = dict[str, Any]


@dataclass(frozen=True)
class Limits:
    """`megabytes` is the size unpacked, and `values` counts all that the JSON holds."""

    megabytes: int
    values: int
    rows: int
    people: int
    pictures: int
    megapixels: int


UPLOADED = Limits(64, 5_000_000, 50_000, 200, 1000, 500)
FROM_DISK = Limits(2000, 100_000_000, 2_000_000, 2000, 20_000, 50_000)


@dataclass(frozen=True)
class Archive:
    """Tables are named `app.model`, and pictures by their path in the zip."""

    manifest: dict[str, Any]
    tables: dict[str, list[Row]]
    pictures: dict[str, bytes]

    def only(self, table: str) -> Row:
        rows = self.tables.get(table, [])
        if len(rows) != 1:
            raise damaged(f"{table} must have exactly one row")
        return rows[0]

    @property
    def game(self) -> AnyGame:
        slug = str(self.only("rules.ruleset").get("game_slug"))
        if slug not in GAMES:
            raise RuleError(f"This archive is of a game that is not here: “{slug[:40]}”.")
        return GAMES[slug]

    @property
    def options(self) -> Any:
        game, stored = self.game, self.only("rules.ruleset").get("options", {})
        with reading("its options"):
            return game.options.model_validate(stored)

    def house_entries(self) -> list[Entry]:
        game, rows = self.game, self.tables.get("rules.entry", [])
        with reading("a house rule"):
            return [build_entry(game.kinds, row) for row in rows if not row.get("removed")]


def characters_in(content: bytes, limits: Limits = UPLOADED) -> list[Portable]:
    """Every hero and NPC, with the campaign's options and house rules."""
    archive = read(content, limits)
    game, entries, options = archive.game, archive.house_entries(), archive.options
    with reading("a character"):
        sheets = [
            game.sheet.load(r["data"]) for r in archive.tables.get("characters.character", [])
        ]
    for sheet in sheets:
        for connection in sheet.connections.values():
            connection.npc = None
    chosen = options.model_dump(exclude_defaults=True)
    return [Portable(game, sheet, entries, chosen) for sheet in sheets]


def damaged(cause: str) -> RuleError:
    return RuleError(f"This archive is damaged: {cause.rstrip('.')}.")


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Run code that was written for our own data on a stranger's. It may fail in any way."""
    try:
        yield
    except RuleError as error:
        raise damaged(f"{what} cannot be read. {str(error)[:300]}") from None
    except ValidationError as error:
        raise damaged(f"{what} cannot be read. {first_problem(error)[:300]}") from None
    except Exception as error:
        raise damaged(f"{what} cannot be read") from error


def write(archive: Archive) -> bytes:
    manifest = {"format": FORMAT, "version": VERSION, **archive.manifest}
    written = BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=1))
        for name, rows in archive.tables.items():
            lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
            zipped.writestr(f"tables/{name}.json", f"[\n{lines}\n]\n")
        for name, picture in archive.pictures.items():
            zipped.writestr(name, picture, zipfile.ZIP_STORED)
    return written.getvalue()


def looks_like(content: bytes) -> bool:
    try:
        with zipfile.ZipFile(BytesIO(content)) as zipped:
            return MANIFEST in zipped.namelist()
    except _UNZIPPING:
        return False


def read(content: bytes, limits: Limits = UPLOADED) -> Archive:
    if not looks_like(content):
        raise RuleError("That is not a campaign archive. Choose the zip file as it was exported.")
    files = _unzip(content, limits)
    pictures = {name: files.pop(name) for name in list(files) if _PICTURE.fullmatch(name)}
    require_within(len(pictures), limits.pictures, "pictures")
    values = sum(text.count(mark) for text in files.values() for mark in (b",", b"[", b"{"))
    require_within(values, limits.values, "values")
    manifest = _manifest(_parse(MANIFEST, files.pop(MANIFEST)))
    tables = dict(_table(name, text) for name, text in files.items())
    require_within(sum(map(len, tables.values())), limits.rows, "rows")
    return Archive(manifest, tables, pictures)


def require_within(amount: float, most: int, what: str) -> None:
    if amount > most:
        raise RuleError(f"An archive can hold at most {most:,} {what}.")


def _unzip(content: bytes, limits: Limits) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(content)) as zipped:
        parts = [part for part in zipped.infolist() if part.filename not in _FOLDERS]
        megabytes = sum(part.file_size for part in parts) / 2**20
        require_within(megabytes, limits.megabytes, "MB when unpacked")
        if len({part.filename for part in parts}) < len(parts):
            raise damaged("it holds two files of one name")
        # Only these two can be unpacked a measured amount at a time.
        if any(p.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} for p in parts):
            raise damaged("it is packed in an unusual way")
        try:
            return {part.filename: zipped.open(part).read(part.file_size) for part in parts}
        except _UNZIPPING:
            raise damaged("it cannot be unpacked") from None


def _parse(name: str, text: bytes) -> Any:
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(f"{name} is not JSON") from None
    level = [parsed]
    for _ in range(DEEPEST):
        level = [inner for value in level for inner in _inside(name, value)]
    if level:
        raise RuleError(f"An archive can nest its values at most {DEEPEST} deep.")
    return parsed


def _inside(name: str, value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, list):
        return value
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise damaged(f"{name} holds text that cannot be stored")
    if isinstance(value, float) and not math.isfinite(value):
        raise damaged(f"{name} holds a number that cannot be stored")
    return []


def _manifest(manifest: Any) -> dict[str, Any]:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise RuleError("That zip file is not a campaign archive of Märchen's.")
    version = manifest.get("version")
    if type(version) is not int or version < 1:
        raise damaged("its manifest gives no version")
    if version > VERSION:
        raise RuleError(LATER_RELEASE)
    return manifest


def _table(name: str, text: bytes) -> tuple[str, list[Row]]:
    named = _TABLE.fullmatch(name)
    if not named:
        raise damaged(f"“{name[:60]}” does not belong in it")
    rows = _parse(name, text)
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise damaged(f"{name} is not a list of rows")
    return named[1], rows
