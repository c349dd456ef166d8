"""Checks that are called for at a table, alone or linked to other people's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic

from rules.engine.checks import Result, Subject
from rules.engine.feature import Feature
from rules.engine.fields import Answer, Field, Option, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT
from rules.engine.ways import Way


class LinkedChecks(Feature, ABC, Generic[OptionsT, SheetT]):
    withheld: ClassVar[Answer] = {}
    """Situation fields that a called check does not ask, with the answers that it assumes."""

    @abstractmethod
    def ways(self, rules: Rulebook[OptionsT]) -> Sequence[Way]:
        """The plain `Way` comes first."""

    @abstractmethod
    def subjects(self, rules: Rulebook[OptionsT]) -> Sequence[Option]:
        """What can be called for: the subject keys that mean the same on every sheet."""

    @abstractmethod
    def terms(self, rules: Rulebook[OptionsT]) -> Sequence[Field]:
        """The situation fields that the caller sets for everyone. They include all that can
        state or replace the difficulty."""

    @abstractmethod
    def tiebreak(
        self, rules: Rulebook[OptionsT], sheet: SheetT, subject: Subject, situation: Values
    ) -> int:
        """The score that settles an even contest."""

    def specialities(self, rules: Rulebook[OptionsT], sheet: SheetT, key: str) -> Sequence[Option]:
        """Narrower subjects with which this sheet may answer a call."""
        return ()

    def passive(
        self, rules: Rulebook[OptionsT], sheet: SheetT, key: str, difficulty: str
    ) -> Result | None:
        """The result with no dice, if the game has such checks and this sheet can make one."""
        return None


class Burning(Feature, ABC, Generic[OptionsT, SheetT]):
    """Giving up a part of oneself for good, in place of a roll or to change someone else."""

    @abstractmethod
    def fuel(self, rules: Rulebook[OptionsT], sheet: SheetT, key: str) -> Sequence[Option]:
        """What this sheet may burn to succeed at a subject. For most, nothing."""

    @abstractmethod
    def succeed(
        self, rules: Rulebook[OptionsT], sheet: SheetT, key: str, fuel: str
    ) -> tuple[Result, str]:
        """Change the sheet. Gives the success, and a sentence on what it cost."""

    @abstractmethod
    def gift_fields(self, rules: Rulebook[OptionsT], giver: SheetT) -> Sequence[Field]:
        """What to ask before this sheet changes another. For most, nothing."""

    @abstractmethod
    def bestow(
        self, rules: Rulebook[OptionsT], giver: SheetT, taker: SheetT, gift: Values
    ) -> tuple[str, str]:
        """Change both sheets. Gives a sentence for each, which does not name the other."""
