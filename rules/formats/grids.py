"""Rows of cells, from CSV in any dialect and from xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from rules.engine.errors import RuleError
from rules.formats.text import storable

DELIMITERS = ",;\t|"
MOST_COLUMNS = 300
MOST_CELLS = 2_000_000
MOST_LETTERS = 10_000_000
MOST_PARTS = 1000
MOST_UNPACKED_MEGABYTES = 20

Cell = str | int | float
"""A number is one that a workbook stored as a number."""

# Its warnings are about styles and extensions, none of which are read.
warnings.filterwarnings("ignore", module="openpyxl")


@dataclass(frozen=True)
class Row:
    line: int
    cells: Sequence[Cell]
    fault: str = ""


def _text(cell: str) -> str:
    """Without the apostrophe or the formula that keeps a spreadsheet from reading it."""
    text = cell.strip()
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return re.sub(r"^'(?=\s*[=+@＝＋－＠'-]|[0-9]+([Ee][0-9]+)?$)", "", text)


def _row(line: int, cells: Sequence[Cell], fault: str = "") -> Iterator[Row]:
    kept = [_text(cell) if isinstance(cell, str) else cell for cell in cells]
    while kept and kept[-1] == "":
        kept.pop()
    if kept:
        yield Row(line, kept, fault)


def csv_rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """A stray quotation mark spoils its own line only."""
    start = 0
    while start < len(lines):
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield from _row(start + 1, next(reader))
            start += reader.line_num
        except csv.Error:
            fault = "The quotation marks on this line do not pair up. Check its cells."
            yield from _row(start + 1, _loosely(lines[start], delimiter), fault)
            start += 1


def _loosely(line: str, delimiter: str) -> list[str]:
    if line.count('"') % 2 == 0 and len(line) < csv.field_size_limit():
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip(' "') for cell in line.split(delimiter)]


def check_workbook(package: zipfile.ZipFile) -> None:
    """A part is never read past the size that it declares, so this bounds a zip bomb."""
    parts = package.infolist()
    if len(parts) > MOST_PARTS:
        raise RuleError(f"A workbook can have {MOST_PARTS:,} parts at most.")
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MEGABYTES * 2**20:
        raise RuleError(f"A workbook can unpack to {MOST_UNPACKED_MEGABYTES} MB at most.")
    if any(part.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} for part in parts):
        raise RuleError("This workbook is packed in an unusual way. Save it again as xlsx.")


def worksheets(content: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, by its name. A formula gives its last result."""
    # It takes a moment to import, which no other page should wait for.
    from openpyxl import load_workbook

    sheets: dict[str, list[Row]] = {}
    cells = letters = 0
    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            # Some programs write dimensions that are too small.
            sheet.reset_dimensions()
            rows = sheets[storable(sheet.title)] = []
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if (cells := cells + max(len(values), 1)) > MOST_CELLS:
                    raise RuleError(f"A workbook can span {MOST_CELLS:,} cells at most.")
                # One long text can stand in every cell, and be packed only once.
                if (letters := letters + sum(len(str(v or "")) for v in values)) > MOST_LETTERS:
                    raise RuleError(f"A workbook can hold {MOST_LETTERS:,} letters at most.")
                if values:
                    rows += _row(line, [_cell(value) for value in values])
    except RuleError:
        raise
    except Exception:  # openpyxl lets every kind of error out of a damaged file.
        raise RuleError("This workbook is damaged. Save it again as xlsx or CSV.") from None
    return sheets


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 1e15 else float(f"{value:.15g}")
    if type(value) is int:
        return value
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else storable(str(value).replace("_x000D_", "").replace("\r", ""))
