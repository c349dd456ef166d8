"""How a part of the book joins the point-buy ledger, the wizard and advancement."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from rules.engine.feature import Feature
from rules.engine.fields import Field
from rules.engine.prompts import Ledger, Steps
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet, OmniTale

Change = Callable[[OmniSheet], object]


@dataclass(frozen=True, slots=True)
class Cost:
    label: str
    points: int


@dataclass(frozen=True)
class Improvement:
    """One step that experience can buy. `key` names what is raised, and holds no dot.

    A `skill` (or spell, or psi skill) can also be paid for with its own experience or by training,
    and rises once an adventure.
    """

    key: str
    label: str
    points: int
    apply: Change
    _: KW_ONLY
    group: str
    hint: str = ""
    barred: str = ""
    skill: bool = False


@dataclass(frozen=True)
class Visit:
    """One visit to a part of the wizard. Every prompt's key must start with `key`.

    `left` points are unspent on arrival, and improvising should spend at most `allowance`.
    `ledger` tries a change on a copy of the sheet, and gives the whole character's account.
    """

    key: str
    left: int
    allowance: int
    ledger: Callable[[Change], Ledger]


class Outlay(Feature):
    """Something to spend points on. The wizard lists them by `rank`, and may visit one often."""

    slug: ClassVar[str]
    title: ClassVar[str]
    rank: ClassVar[int]
    hint: ClassVar[str] = ""

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return True

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        return ()

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        """What a new character may not have. The budget is checked elsewhere."""
        return ()

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        yield from ()

    def wanted(self, tale: OmniTale, allowance: int) -> bool:
        """Whether an improvised character comes here."""
        return allowance > 0

    def order_fields(self, rules: Rules) -> Sequence[Field]:
        return ()

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        return ()
