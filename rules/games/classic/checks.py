"""Every chapter's checks as one, each under every chapter's standing modifiers."""

from collections.abc import Sequence

from rules.engine.checks import (
    Check,
    Checks,
    Modifier,
    Result,
    Subject,
    require_difficulty,
    total_of,
)
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values
from rules.games.classic import tasks
from rules.games.classic.chapter import Chapter
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Difficulty
from rules.games.classic.throws import TARGET


class ClassicChecks(Checks[ClassicOptions, ClassicSheet]):
    amendable = tasks.AMENDABLE

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self.chapters = chapters

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        return [option for chapter in self.chapters for option in chapter.subjects(rules, sheet)]

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        subject = self._chapter(key).subject(rules, sheet, key)
        skill = tasks.skill_of(subject)
        return tasks.freeze(subject, lambda slug: self._standing(rules, sheet, skill, slug))

    def usual_dm(self, rules: Rules, sheet: ClassicSheet, key: str) -> int:
        """What a check adds before the table changes anything."""
        subject = self._chapter(key).subject(rules, sheet, key)
        skill, characteristic = tasks.skill_of(subject), tasks.usual_characteristic(subject)
        standing = self._standing(rules, sheet, skill, characteristic)
        return total_of([*tasks.sheet_modifiers(subject), *standing])

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return self._chapter(subject.key).situation(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return self._chapter(subject.key).check(rules, subject, situation)

    def bare(
        self, rules: Rules, modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        require_difficulty(rules.all(Difficulty), difficulty)
        situation = {
            "modifier": modifier,
            "difficulty": difficulty,
            "target": TARGET if target is None else target,
        }
        return tasks.check(rules, Subject("", "Check"), situation)

    def settle(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return self._chapter(subject.key).settle(rules, sheet, subject, situation, result, dice)

    def _chapter(self, key: str) -> Chapter:
        for chapter in self.chapters:
            if key.partition(":")[0] in chapter.rolls:
                return chapter
        raise RuleError("There is no such check on this sheet.")

    def _standing(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> list[Modifier]:
        return [
            modifier
            for chapter in self.chapters
            for modifier in chapter.standing_modifiers(rules, sheet, skill, characteristic)
        ]
