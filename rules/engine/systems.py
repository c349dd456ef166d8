"""An atlas whose places are star systems, each holding worlds of its own, called its parts."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic

from rules.engine.dice import Dice
from rules.engine.fields import Field, Values
from rules.engine.rulebook import Rulebook
from rules.engine.worlds import Reading, W, Worlds


@dataclass(frozen=True, kw_only=True)
class Part:
    """A planet or, when `minor`, a moon. The company is `here` whenever it is in the system."""

    key: str
    name: str
    place: str
    summary: str
    known: bool
    here: bool
    minor: bool


@dataclass(frozen=True)
class Entered:
    """A row of a register. `deed` is the slug of the deed that changes it."""

    cells: Sequence[str]
    deed: str = ""


@dataclass(frozen=True)
class Register:
    """A table on a part's page, such as its regions."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Entered]
    note: str = ""


@dataclass(frozen=True)
class Deed(Generic[W]):
    """Something that a referee may do to a system or a part. `do` gives the changed system.

    One with no `fields` is a button. One that is not `listed` is reached from a register's row.
    One that `reveals` makes the system known too, and one that `arrives` brings the company.
    """

    slug: str
    label: str
    do: Callable[[Values, Dice], W]
    _: KW_ONLY
    fields: Sequence[Field] = ()
    values: Values = field(default_factory=dict)
    intro: str = ""
    confirm: str = ""
    news: str = ""
    listed: bool = True
    reveals: bool = False
    arrives: bool = False


class StarSystems(Worlds[W]):
    """A blank `key` means the system as a whole. Players' pages are given `as_known` systems."""

    @abstractmethod
    def parts(self, rules: Rulebook[Any], world: W) -> list[Part]: ...

    @abstractmethod
    def explain_part(self, rules: Rulebook[Any], world: W, key: str) -> list[Reading]: ...

    @abstractmethod
    def registers(self, rules: Rulebook[Any], world: W, key: str, secrets: bool) -> list[Register]:
        """With `secrets`, they hold what only a referee may read."""

    @abstractmethod
    def deeds(self, rules: Rulebook[Any], world: W, key: str) -> list[Deed[W]]: ...

    @abstractmethod
    def passage(self, rules: Rulebook[Any], start: W, end: W, key: str) -> list[Reading]:
        """How a company in the system `start` would get there. The two may be the same."""
