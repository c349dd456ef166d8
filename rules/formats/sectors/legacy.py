"""Legacy SEC has no header and no reliable widths, so a line is read outward from its profile."""

import re
from collections.abc import Iterable

WORLD = re.compile(r"([0-9]{4})\s+([A-Z?][0-9A-Z?]{6}-[0-9A-Z?])(?=\s|$)")
NEARLY_A_WORLD = re.compile(
    r"(?<!\S)[A-Za-z?](?=[A-Za-z?]{0,6}[0-9])[0-9A-Za-z?]{4,7}-[0-9A-Za-z?]{1,2}(?!\S)"
    r"|(?<!\S)[0-9]{4}\s+[A-EX?][0-9]{2}"
)
_BASE = re.compile(r"\s{1,3}([A-Z0-9*-])(?=\s|$)")
_ENDING = re.compile(
    r"\s(?:([A-Z])\s*)?([0-9AX?][0-9A-FX?]{2})(?:\s{0,2}([A-Za-z0-9?-]{2,4}))?(?=\s|$)"
)
_LAST_ZONE = re.compile(r"\s([AR])\s*$")

_TRAVELLER_BASES = {
    **dict.fromkeys("A2", "NS"),
    **dict.fromkeys("FZ", "KM"),
    **dict.fromkeys("GJLP", "K"),
    **dict.fromkeys("*-", ""),
    "B": "NW",
    "H": "CK",
    "U": "RT",
    "Q": "M",
    "X": "W",
    "Y": "D",
}
_CEPHEUS_BASES = _TRAVELLER_BASES | {"G": "CS", "P": "C"}


def cells_of(line: str) -> dict[str, str] | None:
    """The base is left as its one letter, which `with_bases` reads."""
    if not (found := WORLD.search(line)):
        return None
    name = line[: found.start()].strip().rstrip(".+ ")
    is_placeholder = name == found[1] or re.fullmatch(r"[A-P]-[0-9]{1,2}", name)
    cells = {"hex": found[1], "uwp": found[2], "name": "" if is_placeholder else name}
    rest = line[found.end() :]
    if base := _BASE.match(rest):
        cells["base_letter"], rest = base[1], rest[base.end() :]
    if ending := _ENDING.search(rest):
        zone, pbg, allegiance = ending.groups("")
        cells |= {"zone": zone, "pbg": pbg, "allegiance": allegiance, "stars": rest[ending.end() :]}
        rest = rest[: ending.start()]
    elif last := _LAST_ZONE.search(rest):
        cells["zone"], rest = last[1], rest[: last.start()]
    return cells | {"remarks": rest}


def is_cepheus(rows: Iterable[dict[str, str]]) -> bool:
    """Such lists use only the book's five base codes, and give no stars."""
    return all(
        row.get("base_letter", "") in "AGNPS*-" and not row.get("stars", "").strip() for row in rows
    )


def with_bases(cells: dict[str, str], cepheus: bool) -> dict[str, str]:
    letter = cells.get("base_letter", "")
    bases = (_CEPHEUS_BASES if cepheus else _TRAVELLER_BASES).get(letter, letter)
    return cells | {"bases": bases, "base_letter": "" if bases in {letter, ""} else letter}
