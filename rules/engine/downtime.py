"""The optional protocols for time: a calendar, periods of downtime, and a year's event."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Literal

from rules.engine.checks import Check, Result
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Answer, Field, Flag, Option, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT
from rules.engine.time import DAY, HOUR, MINUTE

MONTHS = 12
SANCTUARY = "sanctuary"
"""The amenity of a place that is one of the company's sanctuaries."""


@dataclass(frozen=True, slots=True)
class Unit:
    slug: str
    name: str
    seconds: float


@dataclass(frozen=True)
class Almanac:
    """A moment is the seconds since year 1 began. Spare days belong to the last month."""

    days: int
    seasons: Sequence[str] = ()

    @property
    def year(self) -> int:
        return self.days * DAY

    def year_of(self, moment: float) -> int:
        return int(moment // self.year) + 1

    def day_of(self, moment: float) -> int:
        return int(moment % self.year // DAY) + 1

    def months_by(self, moment: float) -> int:
        month = min((self.day_of(moment) - 1) // (self.days // MONTHS), MONTHS - 1)
        return (self.year_of(moment) - 1) * MONTHS + month

    def moment(self, year: int, day: int, hour: int) -> int:
        return (year - 1) * self.year + (day - 1) * DAY + hour * HOUR

    def date(self, moment: float) -> str:
        day, year = self.day_of(moment), self.year_of(moment)
        if not self.seasons:
            return f"Day {day} of year {year}"
        season, within = divmod(day - 1, self.days // len(self.seasons))
        return f"Day {within + 1} of {self.seasons[season]}, year {year}"

    def hour(self, moment: float) -> str:
        hours, rest = divmod(int(moment % DAY), HOUR)
        minutes, seconds = divmod(rest, MINUTE)
        return f"{hours:02}:{minutes:02}" + (f":{seconds:02}" if seconds else "")

    def tell(self, moment: float) -> str:
        return f"{self.date(moment)}, {self.hour(moment)}"

    def lapse(self, start: float, end: float) -> "Lapse":
        return Lapse(
            end - start,
            int(end // DAY - start // DAY),
            self.months_by(end) - self.months_by(start),
            self.year_of(end) - self.year_of(start),
        )


@dataclass(frozen=True, slots=True)
class Lapse:
    """Time that passes, and how many days, months and years end within it."""

    seconds: float
    days: int
    months: int
    years: int


@dataclass(frozen=True)
class Stay:
    """Where one hero spends a period. `together` is the activity that every hero chose, if any."""

    period: str
    whereabouts: str = ""
    _: KW_ONLY
    place: str = ""
    amenities: frozenset[str] = frozenset()
    holdings: Sequence[str] = ()
    together: str | None = None


@dataclass(frozen=True)
class Plan:
    activity: str
    answers: Values = field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    """A check that an activity calls for: a subject key and its situation."""

    subject: str
    situation: Answer = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Grant:
    """Something that the hero's company gains or loses."""

    kind: Literal["song", "sanctuary", "holding"]
    name: str
    lost: bool = False


@dataclass
class Deed(Generic[SheetT]):
    """What came of an activity beyond the sheet. With an `heir`, the hero retires."""

    lines: list[str] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)
    heir: SheetT | None = None


@dataclass(frozen=True)
class Moment:
    """An activity too brief for a period: a check with a prompt for each way that it can go."""

    slug: str
    name: str
    description: str
    subjects: Sequence[Option]
    situation: Answer
    success: str
    failure: str


class Downtime(Feature, ABC, Generic[OptionsT, SheetT]):
    """How time passes in one game. `idle` is the activity of a hero whose player chose none."""

    almanac: Almanac
    idle: str

    @abstractmethod
    def units(self, rules: Rulebook[OptionsT]) -> Sequence[Unit]:
        """What the clock can be moved by, shortest first."""

    @abstractmethod
    def periods(self, rules: Rulebook[OptionsT]) -> Sequence[Unit]:
        """What a referee can open, the most usual first."""

    def whereabouts(self, rules: Rulebook[OptionsT]) -> Sequence[Option]:
        """Where a hero can be, home first."""
        return ()

    def amenities(self, rules: Rulebook[OptionsT]) -> Sequence[Flag]:
        """What a place may offer that some activity needs."""
        return ()

    @abstractmethod
    def activities(self, rules: Rulebook[OptionsT], sheet: SheetT, stay: Stay) -> Sequence[Option]:
        """Every activity of this period. Those out of the hero's reach are barred."""

    @abstractmethod
    def name_of(self, rules: Rulebook[OptionsT], activity: str) -> str: ...

    @abstractmethod
    def questions(
        self, rules: Rulebook[OptionsT], sheet: SheetT, stay: Stay, activity: str
    ) -> Sequence[Field]: ...

    def trials(self, rules: Rulebook[OptionsT], stay: Stay, plan: Plan) -> Sequence[Trial]:
        return ()

    @abstractmethod
    def pursue(
        self,
        rules: Rulebook[OptionsT],
        sheet: SheetT,
        stay: Stay,
        plan: Plan,
        results: Sequence[Result],
        dice: Dice,
    ) -> Deed[SheetT]:
        """Change the sheet, or raise `RuleError`. Given no results, it only tests the plan."""

    @abstractmethod
    def elapse(
        self, rules: Rulebook[OptionsT], sheet: SheetT, lapse: Lapse, activity: str, dice: Dice
    ) -> list[str]:
        """What time alone does to a sheet, a sentence each. `activity` may be blank."""

    def moments(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Moment]:
        return ()


@dataclass(frozen=True)
class Fate:
    """One part of a year's story. `hero` is a position among the heroes that were given."""

    title: str
    deed: Deed[Any]
    hero: int | None = None


@dataclass
class Year:
    """`lingering` names an event that returns next year."""

    title: str
    roll: Result | None = None
    fates: list[Fate] = field(default_factory=list)
    lingering: str = ""


class AnnualEvents(Feature, ABC, Generic[OptionsT, SheetT]):
    @abstractmethod
    def check(self, rules: Rulebook[OptionsT], heroes: Sequence[SheetT]) -> Check:
        """The roll for the kind of year. Its outcomes are the kinds."""

    @abstractmethod
    def choices(self, rules: Rulebook[OptionsT]) -> Sequence[Option]:
        """What a referee may choose in place of the roll."""

    @abstractmethod
    def befall(
        self,
        rules: Rulebook[OptionsT],
        heroes: Sequence[tuple[SheetT, Stay]],
        choice: str,
        dice: Dice,
    ) -> Year:
        """Change the sheets. With a blank `choice`, everything is rolled."""
