"""Traveller Map's sector files: T5 tab-delimited, T5 column-delimited and legacy SEC."""

from rules.formats.sectors.reading import MOST_CHARACTERS, Problem, Sector, looks_like, read
from rules.formats.sectors.writing import write_columns, write_tabs
from rules.games.classic.worlds import World

__all__ = [
    "MOST_CHARACTERS",
    "Problem",
    "Sector",
    "World",
    "looks_like",
    "read",
    "write_columns",
    "write_tabs",
]
