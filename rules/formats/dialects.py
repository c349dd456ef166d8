"""How a game adds formats of its own. The shared readers know it only by its `Dialect`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rules.engine.game import AnyGame
from rules.formats.findings import Reading, RulesFor
from rules.formats.rows import RowReader
from rules.games.registry import GAMES


@dataclass(frozen=True)
class StatBlocks:
    """Characters as plain text. `read` gives None when no line starts like `example`."""

    example: str
    read: Callable[[str, RulesFor], Reading | None]


@dataclass(frozen=True)
class Actors:
    """Another `program`'s JSON. `add` gets the line and a document that `recognises` accepted."""

    program: str
    recognises: Callable[[Any], bool]
    add: Callable[[Reading, int, Any, RulesFor], None]


@dataclass(frozen=True)
class Guidance:
    """What the import page says of a format."""

    title: str
    text: str
    example: str = ""


@dataclass(frozen=True)
class Dialect:
    """`profile` heads a roster's column that gives all the scores at once, and so tells the game.

    `row` reads that column, and any others that are more than a field of the sheet.
    """

    game: AnyGame
    row: type[RowReader] = RowReader
    profile: str = ""
    stat_blocks: Sequence[StatBlocks] = ()
    actors: Sequence[Actors] = ()
    guidance: Sequence[Guidance] = ()


@cache
def dialects() -> tuple[Dialect, ...]:
    """A game's is `DIALECT` in `rules/formats/<slug>/dialect.py`. Most games have none."""
    packages = (f"rules.formats.{slug}" for slug in GAMES)
    return tuple(import_module(f"{name}.dialect").DIALECT for name in packages if find_spec(name))


def dialect_of(game: AnyGame) -> Dialect:
    return next((each for each in dialects() if each.game is game), Dialect(game))
