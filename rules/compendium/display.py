"""An entry laid out for reading, from nothing but its kind's fields."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.engine.amending import noun
from rules.engine.entries import Band, Entry, Row, as_words, referenced_kind
from rules.engine.shapes import label_of
from rules.rulebooks import AnyRulebook

ORIGINS = {"book": "From the book", "ruling": "Ruling", "ours": "Ours", "house": "House rule"}
LONGEST_IN_A_RUN = 40


@dataclass(frozen=True)
class Phrase:
    """A piece of text, which links to `entry` when it has one."""

    text: str
    entry: Entry | None = None


@dataclass(frozen=True)
class Detail:
    """One field: a run of phrases, or a table of them."""

    label: str
    phrases: Sequence[Phrase] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Sequence[Phrase]]] = ()

    @property
    def is_list(self) -> bool:
        return len(self.phrases) > 1 and any(len(p.text) > LONGEST_IN_A_RUN for p in self.phrases)


def one_of(kind: type[Entry]) -> str:
    """What follows “a new”: a skill, but a gear entry, since gear cannot be counted."""
    word = noun(kind.kind)
    has_no_plural = word.endswith("s") or kind.plural.casefold().endswith(word.split()[-1])
    return f"{word} entry" if has_no_plural else word


def details(rules: AnyRulebook, row: Row, prefix: str = "") -> Iterator[Detail]:
    for name, field in type(row).model_fields.items():
        value = getattr(row, name)
        if (isinstance(row, Entry) and name in Entry.model_fields) or _is_blank(value, field):
            continue
        label = prefix + label_of(name, field)
        if isinstance(value, Row):
            yield from details(rules, value, f"{label}: ")
        elif isinstance(value, tuple) and isinstance(value[0], Row):
            yield _table(rules, label, value)
        else:
            yield Detail(label, _phrases(rules, value, field))


def _is_blank(value: Any, field: FieldInfo) -> bool:
    return value in (None, "", ()) or (value == 0 and field.default == 0)


def _table(rules: AnyRulebook, label: str, rows: Sequence[Row]) -> Detail:
    banded = isinstance(rows[0], Band)
    fields = {
        name: field
        for name, field in type(rows[0]).model_fields.items()
        if not (banded and name in Band.model_fields)
        and not all(_is_blank(getattr(row, name), field) for row in rows)
    }
    cells = [
        ([[Phrase(row.span)]] if isinstance(row, Band) else [])
        + [_phrases(rules, getattr(row, name), field) for name, field in fields.items()]
        for row in rows
    ]
    columns = ["Roll"] * banded + [label_of(name, field) for name, field in fields.items()]
    return Detail(label, columns=columns, rows=cells)


def number_in_words(value: float) -> str:
    return f"{value:,}".removesuffix(".0").replace("-", "−")


def _phrases(rules: AnyRulebook, value: Any, field: FieldInfo) -> list[Phrase]:
    if value is None or value is False or value == "":
        return []
    if isinstance(value, tuple):
        return [phrase for item in value for phrase in _phrases(rules, item, field)]
    if isinstance(value, Row):
        parts = (f"{d.label} {', '.join(p.text for p in d.phrases)}" for d in details(rules, value))
        return [Phrase(" · ".join(parts))]
    if value is True:
        return [Phrase("Yes")]
    if isinstance(value, int | float):
        return [Phrase(number_in_words(value))]
    if (kind := referenced_kind(field)) and (entry := rules.lookup(kind, value)):
        return [Phrase(entry.name, entry)]
    if _is_choice(field.annotation):
        return [Phrase(as_words(value))]
    return [Phrase(value)]


def _is_choice(annotation: Any) -> bool:
    return get_origin(annotation) is Literal or any(map(_is_choice, get_args(annotation)))
