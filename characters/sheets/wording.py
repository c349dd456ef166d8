"""A change to a sheet, told in the words of the sheet's own forms."""

from dataclasses import dataclass
from typing import Any

from characters.models import Character, Revision
from rules.engine.changes import Change, Path, read_path
from rules.engine.entries import as_words
from rules.engine.fields import Choice, Field, Flag
from rules.engine.sheet import Rows

LINK = "npc"
"""A connection's link to an NPC, which means nothing to a reader and may be a secret."""


@dataclass(frozen=True)
class Described:
    label: str
    before: str
    after: str


class Wording:
    def __init__(self, character: Character) -> None:
        editors = character.game.editors(character.rules, character.sheet()).values()
        self._data = character.data
        self._fields = {_path(f.name): f for editor in editors for f in editor.fields}
        self._rows = {_path(rows.path): rows for editor in editors for rows in editor.rows}

    def changes_in(self, revision: Revision) -> list[Described]:
        return [self.describe(change) for change in revision.changes if change.path[-1] != LINK]

    def describe(self, change: Change) -> Described:
        path, sides = change.path, (change.before, change.after)
        if field := self._fields.get(path):
            return Described(field.label, *(_value(field, side) for side in sides))
        for at, rows in self._rows.items():
            if path[: len(at)] == at and len(path) > len(at):
                return self._in_rows(rows, path[: len(at) + 1], change)
        label = " › ".join(as_words(part) for part in path if not part.isdigit())
        return Described(label, *map(_plainly, sides))

    def _in_rows(self, rows: Rows, row: Path, change: Change) -> Described:
        inner, sides = change.path[len(row) :], (change.before, change.after)
        if not inner:
            return Described(rows.label, *(_row(rows, side) for side in sides))
        first = rows.columns[0]
        column = next((each for each in rows.columns if _path(each.name) == inner), None)
        named = _value(first, read_path(self._data, (*row, *_path(first.name))))
        told = (_value(column, side) if column else _plainly(side) for side in sides)
        within = [] if column is first else [named, column.label if column else as_words(inner[-1])]
        return Described(" › ".join(filter(None, [rows.label, *within])), *told)


def _path(dotted: str) -> Path:
    return tuple(dotted.split("."))


def _value(field: Field, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(field, Choice) and all(option.value != value for option in field.options):
        return as_words(str(value))
    return field.describe(value)


def _row(rows: Rows, row: Any) -> str:
    """Its name, then each column that does not hold what a new row would."""
    first, *others = ((column, read_path(row, _path(column.name))) for column in rows.columns)
    details = [
        column.label if isinstance(column, Flag) and value else f"{column.label}: {told}"
        for column, value in others
        if value != column.default and (told := _value(column, value))
    ]
    return " · ".join(filter(None, [_value(*first), *details]))


def _plainly(value: Any) -> str:
    """For a part of the sheet that no form edits."""
    if isinstance(value, dict | list):
        parts = [v for k, v in value.items() if k != LINK] if isinstance(value, dict) else value
        return ", ".join(_plainly(part) for part in parts if part)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and value.islower() and " " not in value:
        return as_words(value)
    return "" if value is None else str(value)
