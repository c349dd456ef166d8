from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from rules.engine.feature import Feature
from rules.engine.fields import Option
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT


class Fellowship(Feature, ABC, Generic[OptionsT, SheetT]):
    """A game whose companies share a pool of points, in which each hero has a focus, and which
    keeps lists of songs and sanctuaries."""

    @abstractmethod
    def rating(self, heroes: int) -> int:
        """The points in a full pool."""

    @abstractmethod
    def uses(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Option]:
        """What a point could do for this hero. One that would do nothing now is barred."""

    @abstractmethod
    def spend(self, rules: Rulebook[OptionsT], sheet: SheetT, use: str) -> str:
        """Apply one of the open uses, and say what it did: "heals 1 Social damage"."""
