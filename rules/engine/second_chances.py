"""What the one who rolled may still do about it: spend luck, or roll again."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from rules.engine.checks import Result, Subject
from rules.engine.feature import Feature
from rules.engine.fields import Option, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT


class SecondChances(Feature, ABC, Generic[OptionsT, SheetT]):
    def after(self, situation: Values, result: Result) -> Values:
        """The situation, with whatever an offer must know of how the dice fell."""
        return situation

    @abstractmethod
    def offers(
        self, rules: Rulebook[OptionsT], sheet: SheetT, subject: Subject, situation: Values
    ) -> Sequence[Option]:
        """What this sheet can pay for now, given what the situation says was taken already."""

    @abstractmethod
    def take(
        self,
        rules: Rulebook[OptionsT],
        sheet: SheetT,
        subject: Subject,
        situation: Values,
        offer: str,
    ) -> Values:
        """Pay for an offer, and give the situation in which the check is made again.

        That check must read the old faces first and in their order. It may then roll more.
        """

    @abstractmethod
    def renew(self, sheet: SheetT) -> None:
        """Give back what comes back with each session."""
