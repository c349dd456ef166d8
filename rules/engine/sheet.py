"""A character sheet: the model that is stored, and the blocks that every game draws it with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.engine.errors import RuleError, first_problem
from rules.engine.fields import Field, Text
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook

STORY_LIMIT = 20_000


class SheetPart(BaseModel):
    """A sheet or a piece of one. A field that may be None must default to None."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class Connection(SheetPart):
    """Someone in a character's life. `rank` runs from −4, a sworn enemy, to +4, a true ally.

    `bond` names a tie that no rank tells, such as patron. `npc` is their character at a table.
    """

    name: str = ""
    rank: int = 0
    bond: str = ""
    history: str = ""
    npc: int | None = None


class Sheet(SheetPart):
    """What was chosen; the rest is derived. Every field has a default, which makes a blank sheet.

    Lists of things are dicts, keyed by slug or by `add_row`, so that a change to one thing has a
    path of its own and merges with changes to its neighbours.
    """

    version: ClassVar[int] = 1
    counters: ClassVar[frozenset[str]] = frozenset()
    """Dotted paths of amounts, such as money, whose changes add up instead of conflicting."""

    name: str = ""
    story: str = ""
    connections: dict[str, Connection] = {}

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise RuleError(first_problem(error)) from None

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


SheetT = TypeVar("SheetT", bound=Sheet)
T = TypeVar("T")


def add_row(rows: dict[str, T], row: T) -> str:
    # Counting keys keep their order in SQLite's JSON text and in PostgreSQL's jsonb alike.
    key = str(max(map(int, rows), default=0) + 1)
    rows[key] = row
    return key


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Action:
    """A button that starts one of the game's sheet procedures, about `argument`."""

    label: str
    procedure: str
    argument: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    """Something on a sheet. With a subject key in `roll`, tapping it starts a check.

    `entry` is the kind and slug of the rule that explains it.
    """

    label: str
    value: str = ""
    hint: str = ""
    _: KW_ONLY
    roll: str = ""
    entry: tuple[str, str] | None = None
    actions: Sequence[Action] = ()
    children: Sequence["Line"] = ()


@dataclass(frozen=True)
class Facts:
    """Labels with short values. Blank ones are left out."""

    block = "facts"
    facts: Sequence[Fact]


@dataclass(frozen=True)
class Scores:
    """Large numbers in tiles, each with its children listed beneath."""

    block = "scores"
    lines: Sequence[Line]


@dataclass(frozen=True)
class Track:
    """A row of boxes. Its `path` is a number that the section's editor offers."""

    block = "track"
    label: str
    filled: int
    size: int
    path: str
    hint: str = ""


class LinesOnDemand(Sequence[Line]):
    """Lines that are worked out only if read. The wizard, for one, leaves folded listings out."""

    def __init__(self, line_of: Callable[[str], Line], keys: Sequence[str]) -> None:
        self._line_of, self._keys = line_of, keys

    @cached_property
    def _lines(self) -> list[Line]:
        return [self._line_of(key) for key in self._keys]

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, index: Any) -> Any:
        return self._lines[index]


@dataclass(frozen=True)
class Listing:
    """Skills, gear or people, one to a line. A `folded` listing opens on request."""

    block = "listing"
    lines: Sequence[Line]
    title: str = ""
    empty: str = ""
    folded: bool = False


@dataclass(frozen=True)
class Prose:
    """Text as written. `verbatim` text keeps its tabs and has a button to copy it."""

    block = "prose"
    text: str
    title: str = ""
    verbatim: bool = False


@dataclass(frozen=True)
class Grid:
    """A small table. Each row is a line whose children are its cells; a cell with a hint stands
    out. Four short columns fit a phone."""

    block = "grid"
    title: str
    columns: Sequence[str]
    rows: Sequence[Line]


Block = Facts | Scores | Track | Listing | Prose | Grid


@dataclass(frozen=True)
class Section:
    """A part of the sheet. `advice` points out a broken limit without forbidding it.

    The table shows only the sections that are `in_play`.
    """

    slug: str
    title: str
    blocks: Sequence[Block]
    _: KW_ONLY
    actions: Sequence[Action] = ()
    advice: Sequence[str] = ()
    in_play: bool = True


@dataclass(frozen=True)
class Rows:
    """An editable dict of rows at `path`, keyed by `add_row`. The first column names a row."""

    path: str
    label: str
    columns: Sequence[Field]
    limit: int = 200


@dataclass(frozen=True)
class Editor:
    """The form for one section. Field names are dotted paths into the sheet.

    An optional number left blank removes its key, which is how a skill is struck off.
    """

    fields: Sequence[Field] = ()
    rows: Sequence[Rows] = ()


STORY_EDITOR = Editor([Text("story", "Life story", STORY_LIMIT, long=True)])


def story_section(sheet: Sheet) -> Section:
    return Section("story", "Life story", [Prose(sheet.story)], in_play=False)


class Layout(ABC, Generic[OptionsT, SheetT]):
    """How one game shows and edits its sheet. It must cope with a blank or half-made one."""

    @abstractmethod
    def sections(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Section]: ...

    @abstractmethod
    def editors(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Mapping[str, Editor]:
        """The editor of each section that has one, by the section's slug."""

    @abstractmethod
    def tagline(self, rules: Rulebook[OptionsT], sheet: SheetT) -> str:
        """Who this is, in one short line."""

    @abstractmethod
    def digest(self, rules: Rulebook[OptionsT], sheet: SheetT) -> dict[str, Any]:
        """For scripts: at least `name`, `age`, and `scores` and `skills` as names to numbers."""
