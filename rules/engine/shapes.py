"""A kind of entry as a tree of leaves, groups and lists, read from its pydantic fields.

A place in the tree is a dotted path, such as `ranks.2.skill`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from annotated_types import Ge, Le, MaxLen, MinLen
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref

LONGEST_TEXT = 4000
MOST_ROWS = 1000
LARGEST_NUMBER = 10**12
"""The limits of a field that states none of its own."""

Sort = Literal["text", "dice", "whole", "decimal", "flag", "choice", "reference"]
_SORTS: dict[Any, Sort] = {str: "text", int: "whole", float: "decimal", bool: "flag"}
_DICE_MARK = get_args(DiceText)[1]


@dataclass(frozen=True)
class Leaf:
    """`low` and `high` bound a number, or the length of a text. `kind` is what it refers to."""

    sort: Sort
    optional: bool = False
    low: float = 0
    high: float = 0
    choices: tuple[Any, ...] = ()
    kind: str = ""
    mutual: bool = False


@dataclass(frozen=True)
class Part:
    name: str
    label: str
    shape: "Shape"
    required: bool
    default: Any = field(default=None, hash=False)
    help: str = ""


@dataclass(frozen=True)
class Group:
    parts: tuple[Part, ...]
    optional: bool = False
    is_band: bool = False


@dataclass(frozen=True)
class Many:
    item: "Shape"
    optional: bool
    least: int
    most: int
    covers: Covers | None

    @property
    def is_lines(self) -> bool:
        """Whether it is typed as text, one item to a line."""
        return isinstance(self.item, Leaf) and self.item.sort not in {"choice", "reference"}

    @property
    def is_table(self) -> bool:
        return isinstance(self.item, Group) and self.item.is_band


Shape = Leaf | Group | Many


def label_of(name: str, info: FieldInfo) -> str:
    return info.title or name.replace("_", " ").capitalize()


def beneath(path: str, step: str | int) -> str:
    return f"{path}.{step}" if path else str(step)


@cache
def shape_of(kind: type[Entry]) -> Group:
    """All that a referee writes: not the slug, which never changes, nor the origin."""
    parts = {part.name: part for part in _parts(kind) if part.name not in {"slug", "origin"}}
    source = parts.pop("source")
    return Group((*parts.values(), source))


def written(entry: Entry) -> dict[str, Any]:
    """The values that fill an entry's shape."""
    return entry.model_dump(mode="json", exclude={"slug", "origin"})


def leaves(shape: Shape, value: Any, path: str = "") -> Iterator[tuple[str, Leaf, Any]]:
    if value is None:
        return
    if isinstance(shape, Leaf):
        yield path, shape, value
    elif isinstance(shape, Group):
        for part in shape.parts:
            yield from leaves(part.shape, value[part.name], beneath(path, part.name))
    else:
        for index, item in enumerate(value):
            yield from leaves(shape.item, item, beneath(path, index))


def placed_references(entry: Entry) -> list[tuple[str, str, str]]:
    """The path, kind and slug of everything that an entry points at."""
    found = leaves(shape_of(type(entry)), written(entry))
    return [(path, leaf.kind, slug) for path, leaf, slug in found if leaf.kind]


def _parts(model: type[BaseModel]) -> Iterator[Part]:
    for name, info in model.model_fields.items():
        required = info.is_required()
        default = None if required else info.get_default(call_default_factory=True)
        label = label_of(name, info)
        if issubclass(model, Band) and not info.title:
            label = {"low": "From", "high": "To"}.get(name, label)
        shape = _shape(info.annotation, info.metadata)
        yield Part(
            name, label, shape, required, to_jsonable_python(default), info.description or ""
        )


def _shape(annotation: Any, marks: Sequence[Any], optional: bool = False) -> Shape:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        more = [m for each in inner[1:] for m in getattr(each, "metadata", [each])]
        return _shape(inner[0], [*more, *marks], optional)
    if origin in (Union, UnionType):
        present = [each for each in inner if each is not NoneType]
        optional = optional or NoneType in inner
        if len(present) == 1:
            return _shape(present[0], marks, optional)
        if all(get_origin(each) is Literal for each in present):
            choices = dict.fromkeys(choice for each in present for choice in get_args(each))
            return Leaf("choice", optional, choices=tuple(choices))
    if origin is Literal:
        return Leaf("choice", optional, choices=inner)
    marked = {type(mark): mark for mark in marks}
    least = marked.get(MinLen, MinLen(0)).min_length
    if origin is tuple and inner[-1] is Ellipsis:
        most = min(marked.get(MaxLen, MaxLen(MOST_ROWS)).max_length, MOST_ROWS)
        return Many(_shape(inner[0], ()), optional, least, most, marked.get(Covers))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Group(tuple(_parts(annotation)), optional, issubclass(annotation, Band))
    if annotation not in _SORTS:
        raise TypeError(f"An entry's field cannot be a {annotation}.")
    if Ref in marked:
        return Leaf("reference", optional, kind=marked[Ref].kind, mutual=marked[Ref].mutual)
    if annotation is str:
        limit = marked.get(MaxLen, MaxLen(LONGEST_TEXT)).max_length
        return Leaf("dice" if _DICE_MARK in marks else "text", optional, least, limit)
    low, high = marked.get(Ge, Ge(-LARGEST_NUMBER)).ge, marked.get(Le, Le(LARGEST_NUMBER)).le
    return Leaf(_SORTS[annotation], optional, low, high)
