"""A sheet's editor as a form, and the merge of what comes back.

Each control returns with the value that it was drawn with. Only controls that the person changed
are written, so two people editing different fields both keep their work, and the later of two
editing the same field is shown the other's value first.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.changes import read_path, write_path
from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Field, Option, plain_text
from rules.engine.sheet import Editor, Rows, add_row

MOST_NEW_ROWS = 50


@dataclass
class Control:
    """A field with the text that it shows. `was` is what the sheet held when it was drawn."""

    field: Field
    value: str
    error: str = ""
    was: str | None = None

    @property
    def options(self) -> Sequence[Option]:
        """A choice's options, with a stored value that the rules no longer offer."""
        offered = self.field.options if isinstance(self.field, Choice) else ()
        if self.was is None or any(option.value == self.was for option in offered):
            return offered
        return [Option(self.was, as_words(self.was)), *offered]

    @property
    def changed(self) -> bool:
        return plain_text(self.value) != plain_text(self.was or "")


@dataclass
class RowForm:
    name: str
    controls: list[Control]
    new: bool
    removed: bool = False


@dataclass
class RowsForm:
    rows: Rows
    forms: list[RowForm]


class SheetForm:
    """`typed` may hold `<path>`, `was:<path>`, `remove:<row>`, new rows as `<rows>.new<n>.<column>`
    and `more`, naming the rows that need another blank one."""

    def __init__(self, editor: Editor, data: dict[str, Any], typed: Answer) -> None:
        self._data = data
        self._typed = typed
        self.controls = [self._control(field) for field in editor.fields]
        self.tables = [RowsForm(rows, list(self._row_forms(rows))) for rows in editor.rows]
        self.errors: list[str] = []

    def _control(self, field: Field) -> Control:
        stored = read_path(self._data, field.name.split("."))
        now = field.show(field.default if stored is None else stored)
        typed = self._typed.get(field.name, now)
        control = Control(field, typed, was=self._typed.get(f"was:{field.name}", now))
        if not control.changed or plain_text(typed) == now:
            return Control(field, now, was=now)
        if plain_text(control.was or "") != plain_text(now):
            theirs = field.describe(stored) or "nothing"
            control.was = now
            control.error = (
                f"Someone changed {field.label} to “{theirs}” meanwhile. Save again to replace it."
            )
        return control

    def _row_forms(self, rows: Rows) -> Iterator[RowForm]:
        stored = read_path(self._data, rows.path.split(".")) or {}
        first = rows.columns[0].name
        prefix, suffix = f"{rows.path}.", f".{first}"
        sent = [
            name.removeprefix(prefix).removesuffix(suffix)
            for name in self._typed
            if name.startswith(prefix) and name.endswith(suffix)
        ]
        for key in stored:
            controls = [self._control(column) for column in _named(rows, key)]
            name = prefix + key
            yield RowForm(name, controls, new=False, removed=f"remove:{name}" in self._typed)
        added = [key for key in sent if key not in stored and self._is_wanted(rows, key)]
        blanks = 2 if self._typed.get("more") == rows.path else 1
        for index, key in enumerate([*added[:MOST_NEW_ROWS], *[""] * blanks]):
            name = f"new{index}"
            controls = [
                Control(field, self._typed.get(source.name, field.show(field.default)))
                for field, source in zip(_named(rows, name), _named(rows, key), strict=True)
            ]
            yield RowForm(prefix + name, controls, new=True)

    def _is_wanted(self, rows: Rows, key: str) -> bool:
        """A new row that was filled in, or an edited one that someone else has since removed."""
        return any(
            plain_text(self._typed[field.name])
            != plain_text(self._typed.get(f"was:{field.name}", field.show(field.default)))
            for field in _named(rows, key)
            if field.name in self._typed
        )

    def write(self, data: dict[str, Any]) -> None:
        """Put the changes into `data`, noting in `errors` those that cannot be made."""
        for control in self.controls:
            self._write_changed(data, control)
        for table in self.tables:
            path = tuple(table.rows.path.split("."))
            for form in table.forms:
                if form.removed:
                    write_path(data, tuple(form.name.split(".")), None)
                elif not form.new:
                    for control in form.controls:
                        self._write_changed(data, control)
                elif any(c.value != c.field.show(c.field.default) for c in form.controls):
                    self._add(data, path, table.rows, form)

    def _write_changed(self, data: dict[str, Any], control: Control) -> None:
        if control.changed:
            write_path(data, tuple(control.field.name.split(".")), self._read(control))

    def _add(self, data: dict[str, Any], path: Sequence[str], rows: Rows, form: RowForm) -> None:
        stored = deepcopy(read_path(data, path) or {})
        if len(stored) >= rows.limit:
            self.errors.append(f"{rows.label} can hold at most {rows.limit} rows.")
        row: dict[str, Any] = {}
        for column, control in zip(rows.columns, form.controls, strict=True):
            write_path(row, tuple(column.name.split(".")), self._read(control))
        add_row(stored, row)
        write_path(data, tuple(path), stored)

    def _read(self, control: Control) -> Any:
        value = None
        try:
            value = control.field.read(control.value)
        except RuleError as error:
            control.error = str(error)
        if control.error:
            self.errors.append(control.error)
        return value


def _named(rows: Rows, key: str) -> list[Field]:
    return [replace(column, name=f"{rows.path}.{key}.{column.name}") for column in rows.columns]
