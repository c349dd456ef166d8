"""Hexes as SVG paths. A hex is 80 wide and 70 high, so that every corner is a whole number."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine import hexes

ACROSS, DOWN, MARGIN = 60, 70, 8
INSET = 0.93
"""A border lies a little inside its hexes, so that neighbours' borders both show."""

_CORNERS = ((-20, -35), (20, -35), (40, 0), (20, 35), (-20, 35), (-40, 0), (-20, -35))
_BEYOND = ((0, -70), (60, -35), (60, 35), (0, 70), (-60, 35), (-60, -35))
"""Where the hex on the far side of each edge lies, clockwise from the top."""


def centre(place: str) -> tuple[int, int]:
    column, row = hexes.position(place)
    return ACROSS * column - 20, DOWN * row - 35 * (column % 2)


@dataclass(frozen=True)
class Window:
    """The columns and rows that are drawn."""

    columns: range
    rows: range

    @classmethod
    def at(cls, corner: tuple[int, int], columns: int, rows: int) -> "Window":
        return cls(range(corner[0], corner[0] + columns), range(corner[1], corner[1] + rows))

    @property
    def places(self) -> list[str]:
        return [hexes.hex_at(column, row) for column in self.columns for row in self.rows]

    @property
    def box(self) -> tuple[int, int, int, int]:
        return (
            ACROSS * (self.columns[0] - 1) - MARGIN,
            DOWN * (self.rows[0] - 1) - MARGIN,
            ACROSS * len(self.columns) + 20 + 2 * MARGIN,
            DOWN * len(self.rows) + 35 + 2 * MARGIN,
        )


def cells(places: Iterable[str]) -> str:
    corners = map(centre, places)
    return "".join(f"M{x - 20} {y - 35}h40l20 35-20 35h-40l-20-35z" for x, y in corners)


def grid(window: Window) -> str:
    """Each edge once: a zigzag down the left of every column, and the rungs between."""
    depth, parts = len(window.rows), []
    for column in window.columns:
        x, y = centre(hexes.hex_at(column, window.rows[0]))
        top = f"M{x - 20} {y - 35}"
        parts += [top, "l-20 35 20 35" * depth, top, "h40m-40 70" * depth, "h40"]
        if column == window.columns[-1]:
            parts += [f"M{x + 20} {y - 35}", "l20 35-20 35" * depth]
        elif column % 2:
            parts.append(f"M{x + 20} {y - 35}l20 35")
        else:
            parts.append(f"M{x + 20} {y - 35 + DOWN * depth}l20-35")
    return "".join(parts)


def outline(places: Iterable[str], territory: Iterable[str]) -> str:
    """The edges of `places` that face out of their territory."""
    inside, parts = set(map(centre, territory)), []
    for x, y in map(centre, places):
        for edge, (across, down) in enumerate(_BEYOND):
            if (x + across, y + down) not in inside:
                ends = (f"{x + a * INSET:.0f} {y + b * INSET:.0f}" for a, b in _CORNERS[edge:][:2])
                parts.append("M" + "L".join(ends))
    return "".join(parts)


def lines(pairs: Iterable[tuple[str, str]]) -> str:
    return "".join("M{} {}L{} {}".format(*centre(start), *centre(end)) for start, end in pairs)


def territories(polities: Mapping[str, str]) -> dict[str, list[str]]:
    """By polity: its worlds' hexes, and the empty ones that lie between them.

    `polities` gives the polity of every world by hex, which is blank for a free world.
    """
    claims: dict[str, Counter[str]] = {}
    held: dict[str, list[str]] = {}
    for place, polity in polities.items():
        if polity:
            held.setdefault(polity, []).append(place)
            for near in hexes.within(place, 1):
                if near not in polities:
                    claims.setdefault(near, Counter())[polity] += 1
    for place, claimants in claims.items():
        polity, count = claimants.most_common(1)[0]
        if count > 1:
            held[polity].append(place)
    return held
