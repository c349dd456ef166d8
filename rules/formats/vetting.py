"""Whether a sheet from our own kind of file, which anyone can edit, is safe to show and play."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.engine.amending import proofread
from rules.engine.changes import read_path
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number
from rules.engine.rulebook import Pack, Rulebook
from rules.engine.sheet import Editor
from rules.formats.findings import Arrival, RulesFor
from rules.formats.own import Portable
from rules.formats.text import quoted

MOST_SHEET_KILOBYTES = 500


def vetted(line: int, character: Portable, rules_for: RulesFor) -> Arrival:
    rules, data = rules_for(character.game), character.sheet.dump()
    stored = json.dumps(data, ensure_ascii=False)
    if len(stored) > MOST_SHEET_KILOBYTES * 1000:
        raise RuleError(f"A sheet can take {MOST_SHEET_KILOBYTES} kB at most.")
    if not all(abs(number) < 10**15 for number in _numbers(data)):
        raise RuleError("A number on a sheet can have 15 digits at most.")
    # Where the rules in force have their own version of an entry, it stands.
    if lacking := [
        entry for entry in character.entries if not rules.lookup(entry.kind, entry.slug)
    ]:
        rules = Rulebook(rules.options, [*rules.packs, Pack(lacking)])
        proofread(rules, {}, lacking)
    arrival = Arrival(line, character, rules)
    try:
        for editor in character.game.editors(rules, character.sheet).values():
            _check_editor(editor, data)
        character.game.sections(rules, character.sheet)
        json.dumps([arrival.tagline, arrival.digest], allow_nan=False)
    except RuleError:
        raise
    except (LookupError, ValueError, TypeError, ArithmeticError, AttributeError, RecursionError):
        raise RuleError("This sheet lacks a part that its game needs.") from None
    return arrival


def _numbers(data: Any) -> Iterator[float]:
    if isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _numbers(inner)
    elif isinstance(data, int | float):
        yield data


def _check_editor(editor: Editor, data: Mapping[str, Any]) -> None:
    for field in editor.fields:
        _check_number(field, data)
    for rows in editor.rows:
        for key, row in (read_path(data, rows.path.split(".")) or {}).items():
            if not re.fullmatch(r"[0-9]{1,9}", key):
                raise RuleError(f"{rows.label}: the row {quoted(key)} needs a number as its key.")
            for column in rows.columns:
                _check_number(column, row)


def _check_number(field: Field, data: Mapping[str, Any]) -> None:
    """Play can carry a number past its form's bounds, but never tenfold."""
    value = read_path(data, field.name.split("."))
    if isinstance(field, Number) and isinstance(value, int):
        most = 10 * max(-field.low, field.high)
        if abs(value) > most:
            raise RuleError(f"{field.label} is {value:,}, and can be {most:,} at most.")
