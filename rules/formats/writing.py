"""Text for other programs to open, in which what a person wrote stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

Cell = str | int | None

# A spreadsheet runs the first kind. It turns the second into a number, and so spoils a UPP.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠']|[\t\r]")
_NUMBER = re.compile(r"[0-9]+([Ee][0-9]+)?")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


def _cell(value: Cell) -> Cell:
    if isinstance(value, str) and (_FORMULA.match(value) or _NUMBER.fullmatch(value)):
        return f"'{value}"
    return value


def spreadsheet(rows: Iterable[Sequence[Cell]]) -> bytes:
    """CSV, with the byte-order mark that tells Excel it is UTF-8."""
    written = StringIO()
    csv.writer(written, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return written.getvalue().encode("utf-8-sig")


def markdown_text(text: str) -> str:
    """One line that Markdown shows as it is."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
