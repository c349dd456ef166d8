"""The hex grid of star maps. A hex is four digits, column then row, and even columns sit lower."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache

from rules.engine.errors import RuleError

COLUMNS, ROWS = 32, 40
SUBSECTOR_COLUMNS, SUBSECTOR_ROWS = 8, 10
SUBSECTORS = "ABCDEFGHIJKLMNOP"


@lru_cache(maxsize=COLUMNS * ROWS)
def hex_at(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def position(code: str) -> tuple[int, int]:
    return int(code[:2]), int(code[2:])


def checked(code: str) -> str:
    if re.fullmatch(r"[0-9]{4}", code):
        column, row = position(code)
        if 1 <= column <= COLUMNS and 1 <= row <= ROWS:
            return code
    raise RuleError(f"A hex is four digits, column then row, from 0101 to {COLUMNS}{ROWS}.")


def _steps(start: tuple[int, int], end: tuple[int, int]) -> int:
    across = end[0] - start[0]
    down = end[1] - (end[0] + 1) // 2 - start[1] + (start[0] + 1) // 2
    return max(abs(across), abs(down), abs(across + down))


def distance(start: str, end: str) -> int:
    return _steps(position(start), position(end))


@lru_cache(maxsize=4 * COLUMNS * ROWS)
def within(centre: str, reach: int) -> tuple[str, ...]:
    """The other hexes of the sector that are no further than `reach`, nearest first."""
    middle = column, row = position(centre)
    found = sorted(
        (_steps(middle, (x, y)), hex_at(x, y))
        for x in range(max(column - reach, 1), min(column + reach, COLUMNS) + 1)
        for y in range(max(row - reach, 1), min(row + reach, ROWS) + 1)
    )
    return tuple(code for steps, code in found if 0 < steps <= reach)


def nearest_free(wanted: str, taken: Collection[str], columns: int, rows: int) -> str | None:
    """The hex nearest to `wanted`, within the first columns and rows, that is not taken."""
    for code in (wanted, *within(wanted, columns + rows)):
        column, row = position(code)
        if code not in taken and column <= columns and row <= rows:
            return code
    return None


def subsector_of(code: str) -> str:
    column, row = position(code)
    return SUBSECTORS[(column - 1) // SUBSECTOR_COLUMNS + 4 * ((row - 1) // SUBSECTOR_ROWS)]


def corner_of(subsector: str) -> tuple[int, int]:
    """The column and row of its first hex."""
    down, across = divmod(SUBSECTORS.index(subsector), 4)
    return across * SUBSECTOR_COLUMNS + 1, down * SUBSECTOR_ROWS + 1


def spread(start: str, onward: Callable[[str], Iterable[str]]) -> Iterator[list[str]]:
    """The way with fewest jumps to each hex that can be reached, shortest first."""
    ways, seen = deque([[start]]), {start}
    while ways:
        way = ways.popleft()
        yield way
        for code in onward(way[-1]):
            if code not in seen:
                seen.add(code)
                ways.append([*way, code])


def route(start: str, end: str, stops: Collection[str], jump: int) -> list[str] | None:
    """The fewest jumps from `start` to `end` by way of `stops`, with both ends included."""

    def onward(code: str) -> Iterator[str]:
        return (other for other in within(code, jump) if other in stops or other == end)

    return next((way for way in spread(start, onward) if way[-1] == end), None)
