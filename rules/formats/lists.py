"""Lists as they stand in one line or one cell: skills, gear and careers."""

import re
from collections.abc import Callable

from rules.formats.numbers import DASHES, tidy

LONGEST_PIECE = 200

_LEVEL = re.compile(r"(.*?[^\s:=-])(?: ?[-:=] ?| | ?(?=[(+]))\(?([+-]?[0-9]+(?:[.,][0-9]+)?)\)?\.?")
_AFTER_A_LEVEL = re.compile(r"(?<=-[0-9]) +(?=[^\W\d])")
_REPEATED = re.compile(r"(.+?)(?: ?\([x×] ?([0-9][0-9,]*)\)| [x×] ?([0-9][0-9,]*))", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]+) ?[x×] (.+)")


def pieces(text: str, is_one: Callable[[str], object] = lambda _: False) -> list[str]:
    """Split at commas outside brackets. `is_one` knows the names that hold a comma."""
    found: list[str] = []
    start, depth, nests = 0, 0, text.count("(") == text.count(")")
    for mark in re.finditer(r"[(),;|\n]", text + "\n"):
        if mark[0] in "()":
            depth = max(depth + (1 if mark[0] == "(" else -1), 0) if nests else 0
        elif not depth or mark.start() == len(text):
            piece, start = " ".join(text[start : mark.start()].split()), mark.end()
            if found and piece and is_one(f"{found[-1]}, {piece}"[:LONGEST_PIECE]):
                found[-1] += f", {piece}"
            elif piece:
                found.append(piece)
    return found


def skill_pieces(text: str) -> list[str]:
    return pieces(_AFTER_A_LEVEL.sub(",", text.translate(DASHES)))


def name_and_level(piece: str) -> tuple[str, str] | None:
    """From "Zero-G-0", "Piloting 2", "Piloting: 2" or "Piloting (2)"."""
    found = _LEVEL.fullmatch(tidy(piece)) if len(piece) <= LONGEST_PIECE else None
    return (found[1], found[2]) if found else None


def name_and_quantity(piece: str) -> tuple[str, str]:
    """From "Blade", "Blade (x2)", "Blade x 2" or "2x Blade"."""
    if len(piece) <= LONGEST_PIECE:
        if found := _REPEATED.fullmatch(piece):
            return found[1], (found[2] or found[3]).replace(",", "")
        if found := _COUNTED.fullmatch(piece):
            return found[2], found[1]
    return piece, "1"
