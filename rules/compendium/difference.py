"""How a house entry differs from the book's, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from rules.compendium.display import number_in_words
from rules.engine.entries import Band, Entry, as_words
from rules.engine.shapes import Group, Leaf, Many, Shape, shape_of, written
from rules.rulebooks import AnyRulebook


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str


def differences(rules: AnyRulebook, before: Entry, after: Entry) -> list[Difference]:
    return list(_compare(rules, shape_of(type(after)), "", written(before), written(after)))


def _compare(
    rules: AnyRulebook, shape: Shape, label: str, before: Any, after: Any
) -> Iterator[Difference]:
    if before == after:
        return
    if isinstance(shape, Group) and before and after:
        for part in shape.parts:
            inner = f"{label}: {part.label}" if label else part.label
            yield from _compare(rules, part.shape, inner, before[part.name], after[part.name])
    elif isinstance(shape, Many) and isinstance(shape.item, Group):
        old, new = ([in_words(rules, shape.item, row) for row in v or ()] for v in (before, after))
        for tag, *ends in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if tag != "equal":
                pairs = zip_longest(old[ends[0] : ends[1]], new[ends[2] : ends[3]], fillvalue="")
                yield from (Difference(label, *pair) for pair in pairs)
    else:
        yield Difference(label, in_words(rules, shape, before), in_words(rules, shape, after))


def in_words(rules: AnyRulebook, shape: Shape, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(shape, Leaf):
        return _leaf_in_words(rules, shape, value)
    if isinstance(shape, Many):
        joint = "; " if isinstance(shape.item, Group) else ", "
        return joint.join(in_words(rules, shape.item, item) for item in value)
    told = " · ".join(
        f"{part.label} {in_words(rules, part.shape, value[part.name])}"
        for part in shape.parts
        if value[part.name] != part.default
        and not (shape.is_band and part.name in Band.model_fields)
    )
    return f"{Band(low=value['low'], high=value['high']).span}: {told}" if shape.is_band else told


def _leaf_in_words(rules: AnyRulebook, leaf: Leaf, value: Any) -> str:
    if leaf.sort == "reference":
        entry = rules.lookup(leaf.kind, value)
        return entry.name if entry else as_words(value)
    if leaf.sort == "flag":
        return "Yes" if value else "No"
    if leaf.sort in {"whole", "decimal"}:
        return number_in_words(value)
    return as_words(str(value)) if leaf.sort == "choice" else str(value)
