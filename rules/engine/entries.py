"""What a rule looks like as data.

A kind of entry is a subclass of `Entry`. Its fields come from a closed set, so that compendium
pages, house-rule forms and reference checks can be derived from them:

- a scalar (`str`, `int`, `float`, `bool`), or a `Literal` choice;
- dice, as `DiceText`;
- a reference to another entry, as `Annotated[str, Ref("kind")]`;
- a range table, as `Annotated[tuple[SomeBand, ...], Covers("2d6")]`;
- a `Row`, or a tuple of rows or of any of the above.

Any of them may be optional. A field's `title` is its label on a page, and its `description` the
help in its form.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema

from rules.engine.notation import parse

Origin = Literal["book", "ruling", "ours", "house"]
HEADER = frozenset({"slug", "name", "source", "origin"})


def slugify(name: str) -> str:
    plain = unicodedata.normalize("NFKD", re.sub("['’]", "", name))
    letters = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return re.sub(r"[^a-z0-9]+", "-", letters.lower()).strip("-")


def as_words(slug: str) -> str:
    """How a slug is shown when no entry gives it a name."""
    return slug[:1].upper() + slug[1:].replace("-", " ").replace("_", " ")


def _readable_dice(text: str) -> str:
    parse(text)
    return text


DiceText = Annotated[str, AfterValidator(_readable_dice)]


@dataclass(frozen=True)
class Ref:
    """Marks a string as the slug of an entry of this kind.

    A field that leads from entry to entry of one kind may come back to where it began only when it
    is `mutual`, as with traits that exclude each other.
    """

    kind: str
    mutual: bool = False


@lru_cache(maxsize=4096)
def _shared(names: frozenset[str]) -> set[str]:
    return set(names)


class Row(BaseModel):
    # Built on first use, so that a start does not wait for games that nobody is playing.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def model_post_init(self, _context: Any) -> None:
        # The set of given fields outweighs their values. Rows never change, so they can share it.
        given = _shared(frozenset(self.model_fields_set))
        object.__setattr__(self, "__pydantic_fields_set__", given)


class Band(Row):
    """A row of a range table, chosen by totals from `low` to `high`."""

    low: int
    high: int

    @property
    def span(self) -> str:
        joint = " to " if self.low < 0 else "–"
        return joint.join(map(str, sorted({self.low, self.high}))).replace("-", "−")


B = TypeVar("B", bound=Band)


def band_for(bands: Sequence[B], total: int) -> B:
    """The row for a total. One that modifiers push past either end takes the end row."""
    for band in bands:
        if total <= band.high:
            return band
    return bands[-1]


def check_bands(bands: Sequence[Band], dice: str | None) -> None:
    """Refuse a table that is out of order, or that covers a total twice or not at all."""
    if not bands:
        raise ValueError("The table has no rows.")
    for band in bands:
        if band.low > band.high:
            raise ValueError(f"The range {band.low}–{band.high} runs backwards.")
    for earlier, later in pairwise(bands):
        if later.low <= earlier.high:
            raise ValueError(f"The row that starts at {later.low} overlaps the one before it.")
        if dice is None and later.low > earlier.high + 1:
            raise ValueError(f"No row covers {earlier.high + 1}.")
    for total in parse(dice).distribution() if dice else ():
        if not any(band.low <= total <= band.high for band in bands):
            raise ValueError(f"No row covers {total} on {dice}.")


@dataclass(frozen=True)
class Covers:
    """Marks a range table. It covers every total of `dice` once or, without dice, has no gap."""

    dice: str | None = None

    def __get_pydantic_core_schema__(self, source: Any, build: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._checked, build(source))

    def _checked(self, bands: Sequence[Band]) -> Sequence[Band]:
        check_bands(bands, self.dice)
        return bands


class Entry(Row):
    kind: ClassVar[str]
    plural: ClassVar[str]

    slug: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=100)
    name: str = Field(min_length=1, max_length=120)
    source: str = Field(min_length=1, max_length=200)
    origin: Origin = "book"
    description: str = Field(min_length=1, max_length=4000)

    def data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=set(HEADER))


class Ruling(Entry):
    """How we settle a gap or a contradiction in the book. The description is the ruling."""

    kind = "ruling"
    plural = "Rulings"

    reason: str


class NameList(Entry):
    """Names that suit one people or setting."""

    kind = "name-list"
    plural = "Names"

    given: tuple[str, ...] = Field(min_length=1, title="Given names")
    family: tuple[str, ...] = Field(default=(), title="Family names")


def referenced_kind(field: FieldInfo) -> str | None:
    """The kind that a field's strings refer to, however deep in its type the mark lies."""
    pending = [*field.metadata, field.annotation]
    while pending:
        part = pending.pop()
        if isinstance(part, Ref):
            return part.kind
        pending.extend(get_args(part))
    return None


def references(row: Row) -> Iterator[tuple[str, str]]:
    """The kind and slug of everything that an entry or a row points at."""
    for name, field in type(row).model_fields.items():
        yield from _references(getattr(row, name), referenced_kind(field))


def _references(value: object, kind: str | None) -> Iterator[tuple[str, str]]:
    if isinstance(value, Row):
        yield from references(value)
    elif isinstance(value, tuple):
        for item in value:
            yield from _references(item, kind)
    elif kind and isinstance(value, str):
        yield kind, value
