"""Experience that a game proposes from the checks in the log, for the referee to award."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic

from rules.engine.checks import Result
from rules.engine.feature import Feature
from rules.engine.fields import Field, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT


class Experience(Feature, ABC, Generic[OptionsT, SheetT]):
    explanation: ClassVar[str]

    @abstractmethod
    def worth(self, result: Result) -> tuple[int, int]:
        """What a check earns for the hero who made it, and for each of the others."""

    @abstractmethod
    def milestones(self, rules: Rulebook[OptionsT]) -> Sequence[Field]:
        """What else the referee may reward."""

    @abstractmethod
    def share(self, rules: Rulebook[OptionsT], milestones: Values, heroes: int) -> int:
        """Each hero's part of the milestones."""

    @abstractmethod
    def award(self, sheet: SheetT, amount: int) -> None: ...
