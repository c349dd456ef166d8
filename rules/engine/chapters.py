"""Checks put together from a book's chapters, each with rolls and modifiers of its own.

A trial is the game's own account of what is being attempted, before any modifier is known.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from rules.engine.checks import Check, Checks, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.feature import Feature
from rules.engine.fields import Field, Option, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT

TrialT = TypeVar("TrialT")
ChapterT = TypeVar("ChapterT", bound="RollingChapter[Any, Any]")

NOTHING_TO_ROLL = "There is nothing of that name to roll for."


class RollingChapter(Feature, ABC, Generic[OptionsT, SheetT]):
    """It answers for the subject keys whose part before the colon is in `rolls`."""

    rolls: ClassVar[frozenset[str]] = frozenset()

    def subjects(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Option]:
        return ()

    @abstractmethod
    def situation(self, rules: Rulebook[OptionsT], subject: Subject) -> Sequence[Field]: ...

    @abstractmethod
    def check(self, rules: Rulebook[OptionsT], subject: Subject, situation: Values) -> Check: ...

    def settle(
        self,
        rules: Rulebook[OptionsT],
        sheet: SheetT,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return []


class RoutedChecks(Checks[OptionsT, SheetT], Generic[OptionsT, SheetT, ChapterT]):
    """Every chapter's checks as one."""

    def __init__(self, chapters: Sequence[ChapterT]) -> None:
        self.chapters = chapters

    def chapter(self, key: str) -> ChapterT:
        for chapter in self.chapters:
            if key.partition(":")[0] in chapter.rolls:
                return chapter
        raise RuleError(NOTHING_TO_ROLL)

    def subjects(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Option]:
        return [option for chapter in self.chapters for option in chapter.subjects(rules, sheet)]

    def situation(self, rules: Rulebook[OptionsT], subject: Subject) -> Sequence[Field]:
        return self.chapter(subject.key).situation(rules, subject)

    def check(self, rules: Rulebook[OptionsT], subject: Subject, situation: Values) -> Check:
        return self.chapter(subject.key).check(rules, subject, situation)

    def settle(
        self,
        rules: Rulebook[OptionsT],
        sheet: SheetT,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return self.chapter(subject.key).settle(rules, sheet, subject, situation, result, dice)


class Chapter(RollingChapter[OptionsT, SheetT], Generic[OptionsT, SheetT, TrialT]):
    def standing_modifiers(
        self, rules: Rulebook[OptionsT], sheet: SheetT, trial: TrialT
    ) -> Sequence[Modifier]:
        """What this chapter adds to any chapter's check: a wound, a load, a spell."""
        return ()

    def trial(self, rules: Rulebook[OptionsT], sheet: SheetT, key: str) -> TrialT:
        raise RuleError(NOTHING_TO_ROLL)


class ChecksByChapter(RoutedChecks[OptionsT, SheetT, Chapter[OptionsT, SheetT, TrialT]]):
    """Each chapter's trials, under every chapter's standing modifiers."""

    @abstractmethod
    def subject_of(
        self,
        rules: Rulebook[OptionsT],
        sheet: SheetT,
        trial: TrialT,
        standing: Iterable[Modifier],
    ) -> Subject: ...

    def subject_for(self, rules: Rulebook[OptionsT], sheet: SheetT, trial: TrialT) -> Subject:
        standing = (
            m for each in self.chapters for m in each.standing_modifiers(rules, sheet, trial)
        )
        return self.subject_of(rules, sheet, trial, standing)

    def subject(self, rules: Rulebook[OptionsT], sheet: SheetT, key: str) -> Subject:
        return self.subject_for(rules, sheet, self.chapter(key).trial(rules, sheet, key))
