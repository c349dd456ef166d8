"""What one chapter of the book adds to the game. The sheet and the checks are their sum."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values
from rules.engine.sheet import Editor, Section
from rules.games.classic import tasks
from rules.games.classic.rules import ClassicProcedure, Rules
from rules.games.classic.sheet import ClassicSheet


class Chapter:
    """The check methods are those of `Checks`, called for the subject keys whose part before the
    colon is in `rolls`."""

    kinds: ClassVar[Sequence[type[Entry]]] = ()
    procedures: ClassVar[Mapping[str, ClassicProcedure]] = {}
    rolls: ClassVar[frozenset[str]] = frozenset()

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        return ()

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        return {}

    def standing_modifiers(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> Sequence[Modifier]:
        """What this chapter adds to any chapter's check: a trait's bonus, a load's penalty."""
        return ()

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        return ()

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        raise RuleError("There is no such check on this sheet.")

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return tasks.situation(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return tasks.check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return []
