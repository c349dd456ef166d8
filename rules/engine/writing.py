"""An entry while it is being written, and reading it back.

A manuscript has its entry's shape, but every leaf is the text of a control, so that it can hold
whatever was typed. In a form, `<path>#` says how many rows a list has.
"""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine import notation
from rules.engine.entries import Entry
from rules.engine.errors import FieldErrors, RuleError
from rules.engine.fields import Answer, Flag, Number, Text, plain_text
from rules.engine.shapes import (
    LARGEST_NUMBER,
    Group,
    Leaf,
    Many,
    Shape,
    beneath,
    shape_of,
)

MOST_BOXES = 9000
"""Controls in one form, which keeps it within what the server accepts in one request."""

ROWS_FILLED_IN = 6


def manuscript_of(shape: Shape, value: Any) -> Any:
    if isinstance(shape, Leaf):
        return _shown(value)
    if isinstance(shape, Group):
        if value is None:
            return None
        return {p.name: manuscript_of(p.shape, value.get(p.name, p.default)) for p in shape.parts}
    items = [manuscript_of(shape.item, item) for item in value or ()]
    return "\n".join(items) if shape.is_lines else items


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return f"{Decimal(repr(value)).normalize():f}"
    return "" if value is None else str(value)


def blank(shape: Shape) -> Any:
    """A manuscript to start from: the defaults, and the rows that a table cannot do without."""
    if isinstance(shape, Group):
        return {
            p.name: blank(p.shape) if p.required else manuscript_of(p.shape, p.default)
            for p in shape.parts
        }
    if isinstance(shape, Leaf) or shape.is_lines:
        return ""
    if not shape.is_table:
        return [blank(shape.item) for _ in range(shape.least)]
    dice = shape.covers.dice if shape.covers else None
    low, high = notation.parse(dice or "1d6").bounds()
    one_each = high - low < ROWS_FILLED_IN
    spans = [(total, total) for total in range(low, high + 1)] if one_each else [(low, high)]
    return [blank(shape.item) | {"low": str(start), "high": str(end)} for start, end in spans]


def gather(shape: Group, typed: Answer) -> dict[str, Any]:
    """The manuscript that a form held."""
    room = iter(range(MOST_BOXES))

    def at(shape: Shape, path: str) -> Any:
        if next(room, None) is None:
            raise RuleError(_TOO_LARGE)
        counted = typed.get(f"{path}#", "")
        count = int(counted) if re.fullmatch("[0-9]{1,4}", counted) else 0
        if isinstance(shape, Group):
            if shape.optional and not count:
                return None
            return {part.name: at(part.shape, beneath(path, part.name)) for part in shape.parts}
        if isinstance(shape, Leaf) or shape.is_lines:
            return plain_text(typed.get(path, ""))
        items = (at(shape.item, beneath(path, index)) for index in range(count))
        return [item for item in items if item != ""]

    return dict(at(shape, ""))


_TOO_LARGE = f"One entry can have {MOST_BOXES:,} boxes to fill in. Split it in two."


def _places(shape: Shape, held: Any, path: str = "") -> Iterator[tuple[str, Shape, Any, Any]]:
    """The path and shape of everything in a manuscript, with what holds it and under what key."""
    if isinstance(shape, Group) and held is not None:
        inside: list[tuple[Any, Shape]] = [(part.name, part.shape) for part in shape.parts]
    elif isinstance(shape, Many) and not shape.is_lines:
        inside = [(index, shape.item) for index in range(len(held))]
    else:
        return
    for key, inner in inside:
        yield beneath(path, key), inner, held, key
        yield from _places(inner, held[key], beneath(path, key))


def rearrange(shape: Group, manuscript: dict[str, Any], order: str) -> None:
    """Carry out `add:<path>`, `remove:<path>` or `raise:<path>`."""
    verb, _, wanted = order.partition(":")
    place = next((each for each in _places(shape, manuscript) if each[0] == wanted), None)
    if place is None:
        return
    _path, found, holder, key = place
    if isinstance(holder, list):
        row = holder.pop(key)
        if verb != "remove":
            holder.insert(max(key - 1, 0), row)
    elif isinstance(found, Group) and found.optional:
        holder[key] = blank(found) if verb == "add" else None
    elif isinstance(found, Many) and not found.is_lines and len(holder[key]) < found.most:
        holder[key].append(_next_row(found, holder[key]))


def _next_row(shape: Many, rows: list[Any]) -> Any:
    row = blank(shape.item)
    if shape.is_table and rows and re.fullmatch("-?[0-9]{1,12}", rows[-1]["high"]):
        row["low"] = row["high"] = str(int(rows[-1]["high"]) + 1)
    return row


def read_entry(kind: type[Entry], slug: str, manuscript: Mapping[str, Any]) -> Entry:
    """A house entry, or `FieldErrors` by path."""
    shape, errors = shape_of(kind), dict[str, str]()
    if sum(1 for _ in _places(shape, manuscript)) >= MOST_BOXES:
        raise RuleError(_TOO_LARGE)
    values = _read(shape, manuscript, "", "", errors)
    if errors:
        raise FieldErrors(errors)
    values["name"] = " ".join(values["name"].split())
    try:
        return kind.model_validate({**values, "slug": slug, "origin": "house"})
    except ValidationError as error:
        raise FieldErrors(_by_path(shape, error)) from None


def _read(shape: Shape, held: Any, path: str, label: str, errors: dict[str, str]) -> Any:
    if isinstance(shape, Group):
        return held and {
            p.name: _read(p.shape, held[p.name], beneath(path, p.name), p.label, errors)
            for p in shape.parts
        }
    if isinstance(shape, Many):
        items = [line for line in held.split("\n") if line.strip()] if shape.is_lines else held
        if not shape.least <= len(items) <= shape.most and (items or not shape.optional):
            errors[path] = f"{label} takes from {shape.least} to {shape.most:,} rows."
            return None
        places = [path if shape.is_lines else beneath(path, n) for n in range(len(items))]
        read = [
            _read(shape.item, i, at, label, errors) for i, at in zip(items, places, strict=True)
        ]
        return read or (None if shape.optional else [])
    try:
        return _read_leaf(shape, held.strip(), label)
    except RuleError as error:
        errors.setdefault(path, str(error))
        return None


def _read_leaf(leaf: Leaf, text: str, label: str) -> Any:
    if not text and leaf.optional:
        return None
    if leaf.sort == "flag":
        return Flag("", label).read(text)
    if leaf.sort in {"whole", "decimal"}:
        return _read_number(leaf, text, label)
    if leaf.sort == "choice":
        for choice in leaf.choices:
            if _shown(choice) == text:
                return choice
        raise RuleError(f"{label}: choose one of those offered.")
    if leaf.sort == "reference":
        return Text("", label, 100, required=True).read(text)
    needed = bool(leaf.low) or leaf.sort == "dice"
    return Text("", label, int(leaf.high), required=needed, long=True).read(text)


def _read_number(leaf: Leaf, text: str, label: str) -> float | None:
    if not text:
        raise RuleError(f"{label} needs a number.")
    if leaf.sort == "whole":
        return Number("", label, int(leaf.low), int(leaf.high)).read(text)
    text = text.replace("−", "-")
    is_number = re.fullmatch(r"[+-]?([0-9]{1,18}|[0-9]{0,18}\.[0-9]{1,24})", text)
    if not is_number or not leaf.low <= float(text) <= leaf.high:
        span = f"from {leaf.low:,g} " if leaf.low > -LARGEST_NUMBER else ""
        raise RuleError(f"{label} must be a number like 2.5, {span}up to {leaf.high:,.0f}.")
    return float(text)


def _by_path(shape: Group, error: ValidationError) -> dict[str, str]:
    # A table whose dice stand in another field is checked by the whole entry.
    tables = [p for p in shape.parts if isinstance(p.shape, Many) and p.shape.is_table]
    loose = [p.name for p in tables if isinstance(p.shape, Many) and not p.shape.covers]
    errors: dict[str, str] = {}
    for problem in error.errors():
        path = ".".join(map(str, problem["loc"])) or (loose[0] if len(loose) == 1 else "")
        # Pydantic drops a bad row, and then finds its list too short.
        if not any(known.startswith(f"{path}.") for known in errors):
            errors.setdefault(path, _sentence(problem))
    return errors


def _sentence(problem: ErrorDetails) -> str:
    if problem["type"] == "string_pattern_mismatch":
        return "This must be written the way that the book’s entries have it."
    message = problem["msg"].removeprefix("Value error, ")
    return re.sub("^(Input|String|Tuple) should", "This should", message).rstrip(".") + "."
