"""A roll as a call keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from characters.checks.attempts import Rolled
from rules.engine.checks import Modifier
from rules.engine.fields import Answer
from rules.models import Ruleset


@dataclass(frozen=True)
class Made:
    """The last `carried` of the subject's modifiers came from other people's rolls.

    `proxy` is the referee who rolled for a player, and `at_first` what an amended roll once was.
    """

    rolled: Rolled
    tiebreak: int
    carried: int = 0
    burned: bool = False
    proxy: str = ""
    at_first: str = ""

    @classmethod
    def load(cls, data: Any) -> "Made":
        return _MADE.validate_python(data)

    def dump(self) -> Any:
        return _MADE.dump_python(self, mode="json")

    def amended(self, ruleset: Ruleset, answer: Answer) -> "Made":
        rolled = self.rolled.amended(ruleset, answer)
        return self if rolled.situation == self.rolled.situation else self._become(rolled)

    def carrying(self, ruleset: Ruleset, carried: Sequence[Modifier]) -> "Made":
        """The same dice, after the rolls that led up to them were amended."""
        subject = self.rolled.subject
        own = subject.modifiers[: len(subject.modifiers) - self.carried]
        if self.burned or subject.modifiers == (*own, *carried):
            return self
        rolled = replace(self.rolled, subject=replace(subject, modifiers=(*own, *carried)))
        return replace(self._become(rolled.amended(ruleset, {})), carried=len(carried))

    def _become(self, rolled: Rolled) -> "Made":
        was = self.rolled.result
        at_first = self.at_first or f"{was.total}, {was.outcome.name}"
        return replace(self, rolled=rolled, at_first=at_first)


_MADE = TypeAdapter(Made)
