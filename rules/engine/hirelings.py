"""People who serve for pay: what they ask, how many a hero may keep, and what tests them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal

from pydantic import Field as Declared

from rules.engine.checks import Check, Result
from rules.engine.dice import Dice
from rules.engine.entries import Entry
from rules.engine.feature import Feature
from rules.engine.fields import Amount, Choice, Field, Number, Option, Values
from rules.engine.money import Purse
from rules.engine.options import OptionsT
from rules.engine.quick import QuickSheets
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Fact, SheetT

Standing = Literal["offered", "serving", "gone"]


class HirelingSort(Entry):
    kind = "hireling"
    plural = "Hirelings"

    retained: bool = Declared(False, title="A full character who follows one hero")
    share: int = Declared(0, ge=0, le=100, title="Share of the employer's treasure (%)")
    wage: int = Declared(0, ge=0, le=10**9, title="Usual monthly wage")


@dataclass(frozen=True)
class Terms:
    """`wage` is a month's pay for the whole band, in the smallest coin."""

    role: str
    wage: int
    morale: int = 0


@dataclass(frozen=True)
class Service(Generic[SheetT]):
    """A hireling as the rules see one. `morale` is their own, before the employer's part in it."""

    retained: bool
    standing: Standing
    morale: int
    devoted: bool
    employer: SheetT | None


@dataclass(frozen=True)
class Verdict:
    """What comes of a trial. `morale` is a change; `bonus_months` of pay are due at once."""

    text: str
    standing: Standing | None = None
    morale: int = 0
    devoted: bool = False
    hostile: bool = False
    bonus_months: int = 0


class Trial(ABC, Generic[OptionsT, SheetT]):
    """A check that decides what a hireling does. The employer rolls it, or the referee alone."""

    slug: ClassVar[str]
    title: ClassVar[str]
    referee_only: ClassVar[bool] = False

    @abstractmethod
    def applies(self, service: Service[SheetT]) -> bool: ...

    @abstractmethod
    def situation(self, rules: Rulebook[OptionsT]) -> Sequence[Field]: ...

    @abstractmethod
    def check(
        self, rules: Rulebook[OptionsT], service: Service[SheetT], situation: Values
    ) -> Check: ...

    @abstractmethod
    def verdict(self, rules: Rulebook[OptionsT], situation: Values, result: Result) -> Verdict: ...


@dataclass(frozen=True)
class Search:
    cost: int
    found: Sequence[Fact]


class Recruiting(Feature, ABC, Generic[OptionsT]):
    """A game in which looking for hirelings costs money, and finds only so many."""

    @abstractmethod
    def places(self, rules: Rulebook[OptionsT]) -> Sequence[Option]: ...

    @abstractmethod
    def search(self, rules: Rulebook[OptionsT], place: str, dice: Dice) -> Search:
        """One week's search."""


class Hirelings(Feature, ABC, Generic[OptionsT, SheetT]):
    trials: Sequence[Trial[OptionsT, SheetT]] = ()
    most_morale: ClassVar[int] = 20

    @abstractmethod
    def questions(self, rules: Rulebook[OptionsT], sort: HirelingSort) -> Sequence[Field]:
        """What the game must know to hire one of this sort."""

    @abstractmethod
    def muster(self, rules: Rulebook[OptionsT], sort: HirelingSort, order: Values) -> SheetT:
        """A short sheet for a hireling who is not a full character."""

    @abstractmethod
    def terms(
        self, rules: Rulebook[OptionsT], sort: HirelingSort, order: Values, sheet: SheetT, band: int
    ) -> Terms: ...

    @abstractmethod
    def retainer_limit(self, rules: Rulebook[OptionsT], employer: SheetT) -> int: ...

    def morale(self, rules: Rulebook[OptionsT], service: Service[SheetT]) -> int | None:
        """The whole modifier, in a game that has morale."""
        return None


class PlainHirelings(Hirelings[OptionsT, SheetT]):
    """For a book with no terms of its own: an ordinary person with one skill, at an agreed wage."""

    kinds = (HirelingSort,)
    quick: ClassVar[QuickSheets]
    purse: ClassVar[Purse]
    wage_label: ClassVar[str] = "Monthly wage"
    level_label: ClassVar[str] = "Level"

    @abstractmethod
    def ordinary(self) -> SheetT: ...

    def _skill(self, rules: Rulebook[OptionsT]) -> Choice:
        skills = sorted(self.quick.skills(rules), key=lambda option: option.label)
        return Choice("skill", "Skill", [Option("", "None"), *skills])

    def questions(self, rules: Rulebook[OptionsT], sort: HirelingSort) -> Sequence[Field]:
        places = self.purse.field.places
        wage = Amount("wage", self.wage_label, places, default=sort.wage, help="For them all.")
        if sort.retained:
            return [wage]
        level = Number("level", self.level_label, 1, self.quick.highest_level, default=3)
        return [self._skill(rules), level, wage]

    def muster(self, rules: Rulebook[OptionsT], sort: HirelingSort, order: Values) -> SheetT:
        sheet = self.ordinary()
        data = sheet.dump()
        if order["skill"]:
            self.quick.set_level(data, order["skill"], order["level"])
        return sheet.load(data)

    def terms(
        self, rules: Rulebook[OptionsT], sort: HirelingSort, order: Values, sheet: SheetT, band: int
    ) -> Terms:
        if not order.get("skill"):
            return Terms(sort.name, order["wage"])
        skill = self._skill(rules).describe(order["skill"])
        return Terms(f"{sort.name}, {skill} {order['level']}", order["wage"])


def split_share(share: int, percents: Sequence[int]) -> tuple[int, list[int]]:
    """What a hero keeps of a share, and what each retainer gets, rounded down.

    Claims that come to more than the whole share shrink in proportion.
    """
    whole = max(sum(percents), 100)
    cuts = [share * percent // whole for percent in percents]
    return share - sum(cuts), cuts
