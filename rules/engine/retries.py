"""What a game says about trying a check that someone has already failed."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from rules.engine.checks import Result, Subject
from rules.engine.feature import Feature
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook


class Failure(NamedTuple):
    """`own` marks one by the character who is about to roll."""

    name: str
    own: bool
    result: Result


class Penalty(NamedTuple):
    """A value for one of the situation's fields, which the player may tick."""

    label: str
    field: str
    value: int


@dataclass(frozen=True)
class Caution:
    """`forbids` marks `text` as a warning that the rules are against this roll."""

    text: str
    forbids: bool = False
    penalty: Penalty | None = None


class Retries(Feature, ABC, Generic[OptionsT]):
    """It only advises, since the table alone can tell whether a situation is still the same."""

    @abstractmethod
    def caution(
        self, rules: Rulebook[OptionsT], subject: Subject, failures: Sequence[Failure]
    ) -> Caution | None:
        """`failures` are the recent ones at this subject since its last success, oldest first."""
