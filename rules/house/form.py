"""A manuscript laid out as controls, each with the refusal that belongs to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.amending import noun
from rules.engine.editing import Control
from rules.engine.entries import as_words
from rules.engine.fields import Amount, Choice, Field, Flag, Number, Option, Text
from rules.engine.game import AnyGame
from rules.engine.shapes import Group, Leaf, Many, Part, Shape, beneath
from rules.engine.writing import manuscript_of
from rules.rulebooks import AnyRulebook

LONGEST_LINE = 70
PARTS_IN_VIEW = 4
"""A row with more parts than this folds away those that it does not use."""


@dataclass
class Box:
    """A `control`, or a `group` or `list` of boxes. `more` are a group's folded ones."""

    sort: str
    path: str
    label: str
    control: Control | None = None
    boxes: list["Box"] = field(default_factory=list)
    more: list["Box"] = field(default_factory=list)
    error: str = ""
    help: str = ""
    optional: bool = False
    may_grow: bool = False
    is_table: bool = False


class Drawing:
    """Each box takes its refusal out of `errors`, which leaves those that have no place."""

    def __init__(self, game: AnyGame, rules: AnyRulebook, errors: Mapping[str, str]) -> None:
        self.errors = dict(errors)
        self._rules = rules
        self._kinds = {kind.kind: kind for kind in game.kinds}
        self._offered: dict[str, list[Option]] = {}

    def box(self, shape: Shape, held: Any, path: str = "", label: str = "") -> Box:
        if isinstance(shape, Group):
            box = self._group(shape, held, path, label)
        elif isinstance(shape, Many) and not shape.is_lines:
            box = self._list(shape, held, path, label)
        else:
            control = Control(self._field(shape, held, path, label), held, self._refusal(path))
            return Box("control", path, label, control)
        box.error = self._refusal(path) if path else ""
        return box

    def _within(self, path: str) -> list[str]:
        return [place for place in self.errors if f"{place}.".startswith(f"{path}.")]

    def _refusal(self, path: str) -> str:
        return " ".join(self.errors.pop(place) for place in self._within(path))

    def _group(self, shape: Group, held: Any, path: str, label: str) -> Box:
        box = Box("group", path, label, optional=shape.optional, is_table=shape.is_band)
        folds = bool(path) and len(shape.parts) > PARTS_IN_VIEW
        for index, part in enumerate(shape.parts if held else ()):
            place = beneath(path, part.name)
            leads = index <= 2 * shape.is_band
            idle = folds and not leads and _is_unused(part, held) and not self._within(place)
            inner = self.box(part.shape, held[part.name], place, part.label)
            (box.more if idle else box.boxes).append(inner)
        return box

    def _list(self, shape: Many, held: list[Any], path: str, label: str) -> Box:
        box = Box("list", path, label, may_grow=len(held) < shape.most, is_table=shape.is_table)
        if shape.covers and shape.covers.dice:
            box.help = f"Every roll of {shape.covers.dice} needs exactly one row."
        for index, item in enumerate(held):
            box.boxes.append(
                self.box(shape.item, item, beneath(path, index), f"{label} {index + 1}")
            )
        return box

    def _field(self, shape: Leaf | Many, held: str, path: str, label: str) -> Field:
        if isinstance(shape, Many):
            return Text(path, label, long=True, help="One to a line.")
        if shape.sort == "flag" and not shape.optional:
            return Flag(path, label)
        if shape.sort == "whole":
            return Number(path, label, int(shape.low), int(shape.high), optional=shape.optional)
        if shape.sort == "decimal":
            return Amount(path, label)
        if shape.sort in {"text", "dice"}:
            is_long = path == "description" or len(held) > LONGEST_LINE or "\n" in held
            hint = "Dice, such as 2d6+1." if shape.sort == "dice" and "." not in path else ""
            return Text(path, label, long=is_long, help=hint)
        return Choice(path, label, self._options(shape, held))

    def _options(self, leaf: Leaf, held: str) -> list[Option]:
        nothing = [Option("", "None" if leaf.optional else "Choose…")]
        if leaf.sort == "flag":
            return [*nothing, Option("1", "Yes"), Option("0", "No")]
        if leaf.sort == "choice":
            options = [Option(str(c), as_words(str(c)) or "None") for c in leaf.choices]
            return options if "" in leaf.choices else nothing + options
        options = nothing + self._entries(leaf.kind)
        if all(option.value != held for option in options):
            entry = self._rules.lookup(leaf.kind, held)
            label = f"{entry.name} (hidden)" if entry else f"A missing {noun(leaf.kind)}"
            options.append(Option(held, label))
        return options

    def _entries(self, kind: str) -> list[Option]:
        if kind not in self._offered:
            entries = self._rules.all(self._kinds[kind]) if kind in self._kinds else ()
            by_name = sorted(entries, key=lambda entry: entry.name.casefold())
            self._offered[kind] = [Option(entry.slug, entry.name) for entry in by_name]
        return self._offered[kind]


def _is_unused(part: Part, held: Mapping[str, Any]) -> bool:
    return not part.required and held[part.name] == manuscript_of(part.shape, part.default)
