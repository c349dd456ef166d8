"""Every chapter's checks as one, each under every chapter's standing modifiers."""

from rules.engine.chapters import RoutedChecks
from rules.engine.checks import Check, Modifier, Subject, require_difficulty, total_of
from rules.games.classic import tasks
from rules.games.classic.chapter import Chapter
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Difficulty
from rules.games.classic.throws import TARGET


class ClassicChecks(RoutedChecks[ClassicOptions, ClassicSheet, Chapter]):
    amendable = tasks.AMENDABLE

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        subject = self.chapter(key).subject(rules, sheet, key)
        skill = tasks.skill_of(subject)
        return tasks.freeze(subject, lambda slug: self._standing(rules, sheet, skill, slug))

    def usual_dm(self, rules: Rules, sheet: ClassicSheet, key: str) -> int:
        """What a check adds before the table changes anything."""
        subject = self.chapter(key).subject(rules, sheet, key)
        skill, characteristic = tasks.skill_of(subject), tasks.usual_characteristic(subject)
        standing = self._standing(rules, sheet, skill, characteristic)
        return total_of([*tasks.sheet_modifiers(subject), *standing])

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

    def _standing(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> list[Modifier]:
        return [
            modifier
            for chapter in self.chapters
            for modifier in chapter.standing_modifiers(rules, sheet, skill, characteristic)
        ]
