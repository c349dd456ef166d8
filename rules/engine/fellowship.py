from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from rules.engine.checks import Result
from rules.engine.feature import Feature
from rules.engine.fields import Option
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT


class SharedPoints(Feature, ABC, Generic[OptionsT, SheetT]):
    """A pool of points that a company shares, and that is refilled for each game session."""

    def in_use(self, rules: Rulebook[OptionsT]) -> bool:
        return True

    def rating(self, heroes: int) -> int:
        """The points in a full pool."""
        return heroes

    @abstractmethod
    def uses(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Option]:
        """What a point could do for this hero. One that would do nothing now is barred."""

    @abstractmethod
    def spend(self, rules: Rulebook[OptionsT], sheet: SheetT, use: str) -> str:
        """Apply one of the open uses, and say what it did: "heals 1 Social damage"."""

    def earns_a_point(self, result: Result) -> bool:
        """Whether a hero's check adds one to the pool."""
        return False

    def renew(self, sheet: SheetT) -> None:
        """Give back whatever else a hero has afresh in each game session."""


class Fellowship(SharedPoints[OptionsT, SheetT], ABC):
    """A game whose companies also give each hero a focus, and keep songs and sanctuaries."""
