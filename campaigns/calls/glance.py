"""The whole company side by side, read from the sections of their sheets."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaigns.models import Campaign
from characters.models import Character
from rules.engine.checks import Result
from rules.engine.linked import LinkedChecks
from rules.engine.sheet import Line, Listing, Scores, Section, Track
from rules.rulebooks import rulebook_of


@dataclass
class Cell:
    value: str = ""
    hint: str = ""
    track: Track | None = None
    passive: Result | None = None


@dataclass
class Row:
    """`roll` is the subject key, when the row is something that can be called for."""

    label: str
    roll: str = ""
    nested: bool = False
    cells: list[Cell] = field(default_factory=list)


def _every(lines: Sequence[Line]) -> Iterator[tuple[Line, bool]]:
    for line in lines:
        yield line, False
        yield from ((child, True) for child in line.children)


def _readings(section: Section, called: Mapping[str, str]) -> Iterator[tuple[Row, Cell]]:
    """Scores, tracks with the lists beside them, and the skills that can be called for."""
    tracked = any(isinstance(block, Track) for block in section.blocks)
    for block in section.blocks:
        if isinstance(block, Track):
            yield Row(block.label), Cell(track=block)
        elif isinstance(block, Scores):
            for line, nested in _every(block.lines):
                roll = line.roll if line.roll in called else ""
                yield Row(line.label, roll, nested), Cell(line.value, line.hint)
        elif isinstance(block, Listing) and not block.folded:
            skills = [line for line, _ in _every(block.lines) if line.roll in called]
            # Not the line's own label, which may hold this one hero's level.
            yield from ((Row(called[line.roll], line.roll), Cell(line.value)) for line in skills)
            if tracked and block.title and block.lines and not skills:
                yield Row(block.title), Cell(hint=", ".join(line.label for line in block.lines))


def at_a_glance(
    campaign: Campaign, heroes: Sequence[Character], difficulty: str
) -> list[tuple[str, list[Row]]]:
    """Rows under their sections' titles, with a cell for each hero. Tracks come first."""
    game, rules = campaign.game, rulebook_of(campaign.ruleset)
    linked: LinkedChecks[Any, Any] | None = game.feature(LinkedChecks)
    called = {option.value: option.label for option in linked.subjects(rules)} if linked else {}
    sheets: list[Any] = [game.sheet.load(hero.data) for hero in heroes]
    groups: dict[str, dict[str, Row]] = defaultdict(dict)
    for column, sheet in enumerate(sheets):
        for section in game.sections(rules, sheet):
            for new, cell in _readings(section, called) if section.in_play else ():
                new.cells = [Cell() for _ in sheets]
                groups[section.title].setdefault(new.roll or new.label, new).cells[column] = cell
    for row in (row for rows in groups.values() for row in rows.values()):
        if linked and row.roll:
            for sheet, cell in zip(sheets, row.cells, strict=True):
                cell.passive = linked.passive(rules, sheet, row.roll, difficulty)
    listed = [(title, list(rows.values())) for title, rows in groups.items()]
    return sorted(listed, key=lambda group: not any(cell.track for cell in group[1][0].cells))
