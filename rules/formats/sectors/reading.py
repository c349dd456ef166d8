"""The format is told from the content, since extensions mislead."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.engine.errors import RuleError
from rules.formats.sectors import legacy
from rules.formats.sectors.cells import Cells, field_of, world_from
from rules.games.classic.worlds import World

MOST_CHARACTERS = 1_000_000
MOST_LINES = 10_000
LONGEST_LINE = 1000
TABS, COLUMNS, LEGACY = "T5 tab-delimited", "T5 column-delimited", "legacy SEC"
SPREADSHEET = "T5 saved as CSV"
HEADER_WITHIN = 20

Line = tuple[int, str]
_NAME = re.compile(r"^(?:# ?Name:|@SUB-SECTOR:.{0,80}? SECTOR:) *(\S.{0,59})", re.MULTILINE)
_SUBSECTOR = re.compile(r"^# ?Subsector ([A-P]): *(\S.{0,59})", re.MULTILINE)


@dataclass(frozen=True)
class Problem:
    line: int
    message: str


@dataclass
class Sector:
    """`name` and `subsectors` (names by letter) come from comments, where a file has them."""

    format: str
    name: str = ""
    subsectors: dict[str, str] = field(default_factory=dict)
    worlds: list[World] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def looks_like(text: str) -> bool:
    lines = _short(_lines(_evened(text[:MOST_CHARACTERS])))
    return _format(lines)[0] != LEGACY or any(legacy.WORLD.search(line) for _, line in lines)


def read(text: str) -> Sector:
    """A line that cannot be read becomes a problem, and the others are still read."""
    if len(text) > MOST_CHARACTERS:
        raise RuleError(f"A sector file can have {MOST_CHARACTERS:,} characters at most.")
    text = _evened(text)
    lines = _lines(text)
    if len(lines) > MOST_LINES:
        raise RuleError(f"A sector file can have {MOST_LINES:,} lines at most.")
    named, (form, body) = _NAME.search(text), _format(_short(lines))
    sector = Sector(
        form,
        _printable(named[1]) if named else "",
        {letter: _printable(name) for letter, name in _SUBSECTOR.findall(text)},
    )
    sector.problems += [
        Problem(number, f"A line can have {LONGEST_LINE:,} characters at most.")
        for number, line in lines
        if len(line) > LONGEST_LINE
    ]
    _gather(sector, _rows(sector, body))
    sector.problems.sort(key=lambda problem: problem.line)
    return sector


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text)).strip()


def _evened(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _lines(text: str) -> list[Line]:
    numbered = enumerate(text.split("\n"), 1)
    return [(number, line) for number, line in numbered if line.strip() and line[0] not in "#$@"]


def _short(lines: Sequence[Line]) -> list[Line]:
    return [(number, line) for number, line in lines if len(line) <= LONGEST_LINE]


def _split(line: str, separator: str, quoted: bool) -> list[str]:
    return next(csv.reader([line], delimiter=separator)) if quoted else line.split(separator)


def _separator(header: str) -> str:
    for separator in "\t,;":
        if {"hex", "uwp"} <= set(map(field_of, _split(header, separator, quoted=True))):
            return separator
    return ""


def _format(lines: Sequence[Line]) -> tuple[str, Sequence[Line]]:
    """The format, and the lines from its header on. A title may stand above a header."""
    for index, ((_, line), (_, below)) in enumerate(pairwise([*lines[:HEADER_WITHIN], (0, "")])):
        if legacy.WORLD.search(line):
            break
        if separator := _separator(line):
            return (TABS if separator == "\t" else SPREADSHEET), lines[index:]
        is_ruled = "-" in below and not below.strip("- ")
        if is_ruled and {"hex", "uwp"} <= set(map(field_of, _cut(line, below))):
            return COLUMNS, lines[index:]
    return LEGACY, lines


def _cut(line: str, rule: str) -> list[str]:
    starts = [run.start() for run in re.finditer("-+", rule)]
    return [line[start:end] for start, end in pairwise([*starts, None])]


def _rows(sector: Sector, lines: Sequence[Line]) -> list[tuple[int, Cells]]:
    if sector.format == LEGACY:
        return _legacy_rows(sector, lines)
    if sector.format == COLUMNS:
        table = [(number, _cut(line, lines[1][1])) for number, line in (lines[0], *lines[2:])]
    else:
        # T5 has no quoting, so quotes count only where a spreadsheet has plainly added them.
        separator = _separator(lines[0][1])
        quoted = sector.format == SPREADSHEET or '"' in lines[0][1]
        table = [(number, _split(line, separator, quoted)) for number, line in lines]
    fields = [field_of(header) for header in table[0][1]]
    return [(number, _by_field(fields, cells)) for number, cells in table[1:] if any(cells)]


def _by_field(fields: Sequence[str], cells: Sequence[str]) -> Cells:
    """Of two columns with one meaning, the first counts. Spreadsheets drop leading zeros."""
    row = dict(reversed(list(zip(fields, map(str.strip, cells), strict=False))))
    for name, least, width in (("hex", 3, 4), ("pbg", 1, 3)):
        if len(cell := row.get(name, "")) >= least and cell.isdigit():
            row[name] = cell.zfill(width)
    return row


def _legacy_rows(sector: Sector, lines: Sequence[Line]) -> list[tuple[int, Cells]]:
    rows = []
    for number, line in lines:
        if cells := legacy.cells_of(line):
            rows.append((number, cells))
        elif legacy.NEARLY_A_WORLD.search(line):
            message = "This needs a four-digit hex and then a profile, like 0204 B564500-A."
            sector.problems.append(Problem(number, message))
    cepheus = legacy.is_cepheus(cells for _, cells in rows)
    return [(number, legacy.with_bases(cells, cepheus)) for number, cells in rows]


def _gather(sector: Sector, rows: Sequence[tuple[int, Cells]]) -> None:
    found: dict[str, tuple[int, World]] = {}
    for number, world in _worlds(sector, rows):
        if world.hex in found:
            message = f"Hex {world.hex} is also on line {found[world.hex][0]}. This line is used."
            sector.problems.append(Problem(number, message))
        found[world.hex] = number, world
    sector.worlds = [world for _, world in found.values()]


def _worlds(sector: Sector, rows: Sequence[tuple[int, Cells]]) -> Iterator[tuple[int, World]]:
    for number, cells in rows:
        try:
            world, doubts = world_from(cells)
        except RuleError as refusal:
            sector.problems.append(Problem(number, str(refusal)))
        else:
            sector.problems += [Problem(number, doubt) for doubt in doubts]
            yield number, world
