"""A random table from a list in a document, or from cells copied out of a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import gcd
from typing import Any

from rules.engine.errors import RuleError
from rules.engine.shapes import MOST_ROWS
from rules.engine.tables import RandomTable

NUMBERINGS = {
    "guess": "Work it out",
    "rolls": "What the dice show",
    "weights": "Weights: how often each comes up",
    "text": "Part of the results",
}

_SPAN = r"([0-9]{1,6})(?: ?(?:[-–—]|to) ?([0-9]{1,6}))?"
_SPAN_CELL = re.compile(_SPAN + "[.):]?")
_NUMBERED = re.compile(_SPAN + r"(?:[.):]| [-–—])? +(\S.*)")
_WEIGHTED = re.compile(r"([0-9]{1,6}) ?[x×] +(\S.*)")
_BULLET = re.compile(r"^[-*•] +")
_DICE = re.compile(r"[0-9]{0,2}[dD](?:[0-9]{1,4}|%)")
_DATE = re.compile(
    r"[0-9]{1,2}[-. ]+(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]?"
    r"|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}",
    re.IGNORECASE,
)
_NUMBER_HEADINGS = {"roll", "range", "die", "dice", "#", "no", "weight", "weights"}
_TEXT_HEADINGS = {"result", "results", "text", "entry"}


@dataclass
class _Line:
    number: int
    cells: list[str]
    span: tuple[int, int] | None = None
    weight: int | None = None


def read_table(text: str, numbering: str, tables: Iterable[RandomTable]) -> dict[str, Any]:
    """The `dice` and `rows` of a table. `tables` are those that `-> Name` may lead on to."""
    lines = _lines(text)
    heading = lines.pop(0).cells if len(lines) > 1 and _is_heading(lines[0].cells) else []
    if not 1 < len(lines) <= MOST_ROWS:
        raise RuleError(f"A table takes from 2 to {MOST_ROWS:,} results, one to a line.")
    if numbering == "guess" and any(cell.lower().startswith("weight") for cell in heading):
        numbering = "weights"
    if numbering != "text":
        _take_numbers(lines, numbering)
    spans = [line.span for line in lines if line.span]
    named_dice = next((cell.lower() for cell in heading if _DICE.fullmatch(cell)), "")
    if not spans:
        spans, named_dice = _spans_by_weight([line.weight or 1 for line in lines]), ""
    if named_dice.startswith("d") and named_dice != "d66":
        named_dice = f"1{named_dice}"
    by_name = {table.name.casefold(): table.slug for table in tables}
    rows = [_row(line, span, by_name) for line, span in zip(lines, spans, strict=True)]
    return {"dice": named_dice or _dice_for(spans), "rows": rows}


def _lines(text: str) -> list[_Line]:
    raw = text.split("\n")
    filled = [line for line in raw if line.strip()]
    if filled and all(line.lstrip().startswith("|") for line in filled):
        cut = [[] if not line.strip("|-: ") else line.split("|") for line in raw]
        numbered = list(enumerate(cut, 1))
    elif delimiter := _delimiter(filled):
        reader = csv.reader((f"{line}\n" for line in raw), delimiter=delimiter, strict=True)
        try:
            numbered = [(reader.line_num, cells) for cells in reader]
        except csv.Error:
            # The quotation marks are the writer's own, and not a spreadsheet's.
            numbered = list(enumerate((line.split(delimiter) for line in raw), 1))
    else:
        numbered = [(n, [_BULLET.sub("", line.strip())]) for n, line in enumerate(raw, 1)]
    lines = (_Line(n, [" ".join(c.split()) for c in cells if c.strip()]) for n, cells in numbered)
    return [line for line in lines if line.cells]


def _delimiter(lines: Sequence[str]) -> str:
    """Commas and semicolons are prose, unless they set off a column of numbers."""
    if any("\t" in line.strip() for line in lines):
        return "\t"
    for mark in ";,":
        for side in (0, -1):
            cells = [line.split(mark)[side].strip(' "') for line in lines[1:]]
            if cells and all(_SPAN_CELL.fullmatch(c) or _DATE.fullmatch(c) for c in cells):
                return mark if all(mark in line for line in lines) else ""
    return ""


def _is_heading(cells: Sequence[str]) -> bool:
    if _DICE.fullmatch(cells[0]):
        return True
    words = {cell.lower().rstrip(".:") for cell in cells}
    known = _TEXT_HEADINGS | (_NUMBER_HEADINGS if len(cells) > 1 else set())
    return bool(words & known) and not any(_SPAN_CELL.fullmatch(cell) for cell in cells)


def _span(low: str, high: str | None) -> tuple[int, int]:
    """Percentile dice show a hundred as 00."""
    return (100 if low == "00" and not high else int(low)), (
        100 if (high or low) == "00" else int(high or low)
    )


def _split(line: _Line) -> tuple[tuple[int, int], list[str]] | None:
    """A line's range or number, and the rest of it."""
    first, *rest = line.cells
    if rest and _DATE.fullmatch(first):
        raise RuleError(
            f"Line {line.number}: a spreadsheet has turned a range into the date “{first}”. "
            "Format that column as text and type the range again."
        )
    if rest and (found := _SPAN_CELL.fullmatch(first)):
        return _span(found[1], found[2]), rest
    if rest and (found := _SPAN_CELL.fullmatch(rest[-1])):
        return _span(found[1], found[2]), line.cells[:-1]
    if found := _NUMBERED.fullmatch(first):
        return _span(found[1], found[2]), [found[3], *rest]
    return None


def _take_numbers(lines: list[_Line], numbering: str) -> None:
    marked = [_WEIGHTED.fullmatch(line.cells[0]) for line in lines]
    if numbering != "rolls" and any(marked):
        for line, found in zip(lines, marked, strict=True):
            if found:
                line.weight, line.cells[0] = _weight(line, int(found[1])), found[2]
        return
    parts = [_split(line) for line in lines]
    if numbering == "guess":
        numbering = _guess(lines, [part[0] for part in parts if part])
    if numbering == "text":
        return
    for line, part in zip(lines, parts, strict=True):
        if part is None:
            raise RuleError(f"Line {line.number} needs a number or a range, and then a result.")
        span, line.cells = part
        if numbering == "rolls":
            line.span = span
        else:
            line.weight = _weight(line, span[0] if span[0] == span[1] else 0)


def _weight(line: _Line, number: int) -> int:
    if number < 1:
        raise RuleError(f"Line {line.number}: a weight is one whole number, of 1 or more.")
    return number


def _guess(lines: Sequence[_Line], spans: Sequence[tuple[int, int]]) -> str:
    if len(spans) * 2 <= len(lines):
        return "text"
    rising = all(earlier[0] < later[0] for earlier, later in pairwise(spans))
    if rising or any(low != high for low, high in spans):
        return "rolls"
    return "weights" if all(len(line.cells) > 1 for line in lines) else "text"


def _spans_by_weight(weights: Sequence[int]) -> list[tuple[int, int]]:
    unit = gcd(*weights)
    ends = [0, *accumulate(weight // unit for weight in weights)]
    return [(before + 1, end) for before, end in pairwise(ends)]


def _dice_for(spans: Sequence[tuple[int, int]]) -> str:
    low, high = min(span[0] for span in spans), max(span[1] for span in spans)
    if (low, high) == (11, 66):
        return "d66"
    if 0 < low <= 10 and high % low == 0 and high > low:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+d}"


def _row(line: _Line, span: tuple[int, int], tables: dict[str, str]) -> dict[str, Any]:
    cells, names = [], []
    for cell in line.cells:
        words, *more = (piece.strip() for piece in re.split("->|→", cell))
        cells += [words] * bool(words)
        names += more
    for name in names:
        if name.casefold() not in tables:
            raise RuleError(f"Line {line.number}: there is no random table called “{name}”.")
    text, *detail = cells or names
    then = [tables[name.casefold()] for name in names]
    return {"low": span[0], "high": span[1], "text": text, "detail": " ".join(detail), "then": then}
