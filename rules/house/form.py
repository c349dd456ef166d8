"""A manuscript laid out as controls, each with the refusal that belongs to it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.compendium.display import number_in_words
from rules.engine.amending import noun
from rules.engine.editing import Control
from rules.engine.entries import Entry, as_words
from rules.engine.fields import Amount, Choice, Field, Flag, Number, Option, Text
from rules.engine.game import AnyGame
from rules.engine.shapes import Group, Leaf, Many, Part, Shape, beneath
from rules.engine.writing import manuscript_of
from rules.rulebooks import AnyRulebook

LONGEST_LINE = 70
LONGEST_SUGGESTED = 40
MOST_SUGGESTED = 40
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
    """Each box takes its refusal out of `errors`, which leaves those that have no place.

    `others` are the entries of the same kind, which show what belongs in a box.
    """

    def __init__(
        self,
        game: AnyGame,
        rules: AnyRulebook,
        errors: Mapping[str, str],
        others: Sequence[Entry] = (),
    ) -> None:
        self.errors = dict(errors)
        self._others = others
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
            _explain(inner, part.help)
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
            low, high = int(shape.low), int(shape.high)
            return Number(path, label, low, high, optional=shape.optional, help=self._span(path))
        if shape.sort == "decimal":
            return Amount(path, label, help=self._span(path))
        if shape.sort in {"text", "dice"}:
            is_long = path == "description" or len(held) > LONGEST_LINE or "\n" in held
            hint = "Dice, such as 2d6+1." if shape.sort == "dice" and "." not in path else ""
            usual = self._usual(path)
            if usual and not hint:
                hint = f"Such as {' or '.join(f'“{text}”' for text in usual[:2])}."
            return Text(path, label, long=is_long, help=hint, suggestions=sorted(usual))
        return Choice(path, label, self._options(shape, held))

    def _held_by_others(self, path: str) -> list[Any]:
        values = (
            () if path in Entry.model_fields else (getattr(e, path, None) for e in self._others)
        )
        return [value for value in values if value not in (None, "")]

    def _span(self, path: str) -> str:
        values = set(self._held_by_others(path))
        if len(values) < 2:
            return ""
        return f"Others: {number_in_words(min(values))} to {number_in_words(max(values))}."

    def _usual(self, path: str) -> list[str]:
        """The short texts that several entries share, such as a skill's group, commonest first."""
        counted = Counter(self._held_by_others(path)).most_common(MOST_SUGGESTED)
        return [text for text, count in counted if count > 1 and len(text) <= LONGEST_SUGGESTED]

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


def _explain(box: Box, text: str) -> None:
    if text and box.control:
        box.control.field = replace(box.control.field, help=text)
    elif text:
        box.help = f"{text} {box.help}".strip()


def _is_unused(part: Part, held: Mapping[str, Any]) -> bool:
    return not part.required and held[part.name] == manuscript_of(part.shape, part.default)
