"""A whole sheet as plain text, in any game."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Block, Facts, Grid, Line, Listing, Prose, Scores, Track


def sheet_text(game: AnyGame, rules: Rulebook[Any], sheet: Any) -> str:
    parts = [f"{sheet.name}\n{game.layout.tagline(rules, sheet)}\n{game.name}"]
    for section in game.sections(rules, sheet):
        if lines := [line for block in section.blocks for line in _block(block)]:
            parts.append("\n".join([section.title, "-" * len(section.title), *lines]))
    return "\n\n".join(parts) + "\n"


def _block(block: Block) -> list[str]:
    match block:
        case Facts():
            return [f"{fact.label}: {fact.value}" for fact in block.facts if fact.value]
        case Scores():
            return list(_lines(block.lines))
        case Track():
            return [f"{block.label}: {block.filled} of {block.size}"]
        case Listing() if block.folded and all(line.roll for line in block.lines):
            # Such as untrained skills: things to try, which say nothing of this character.
            return []
        case Listing():
            return _titled(block.title, list(_lines(block.lines, "  " * bool(block.title))))
        case Prose():
            return _titled(block.title, block.text.splitlines())
        case Grid():
            return _titled(block.title, [_grid_row(block, row) for row in block.rows])


def _grid_row(grid: Grid, row: Line) -> str:
    cells = zip(grid.columns, row.children, strict=True)
    filled = ", ".join(f"{column} {cell.value}" for column, cell in cells if cell.value)
    return f"  {row.label}: {filled}" if row.label else f"  {filled}"


def _titled(title: str, lines: list[str]) -> list[str]:
    return [f"{title}:", *lines] if title and lines else lines


def _lines(lines: Iterable[Line], indent: str = "") -> Iterator[str]:
    for line in lines:
        value, hint = line.value and f": {line.value}", line.hint and f" ({line.hint})"
        yield f"{indent}{line.label}{value}{hint}"
        yield from _lines(line.children, f"{indent}  ")
