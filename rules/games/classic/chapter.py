"""What one chapter of the book adds to the game. The sheet and the checks are their sum."""

from collections.abc import Sequence

from rules.engine.chapters import NOTHING_TO_ROLL, RollingChapter
from rules.engine.checks import Check, Modifier, Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Values
from rules.games.classic import tasks
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet


class Chapter(RollingChapter[ClassicOptions, ClassicSheet]):
    """The player picks the characteristic, so standing modifiers are asked for each of them."""

    def standing_modifiers(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> Sequence[Modifier]:
        """What this chapter adds to any chapter's check: a trait's bonus, a load's penalty."""
        return ()

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        raise RuleError(NOTHING_TO_ROLL)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return tasks.situation(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return tasks.check(rules, subject, situation)
