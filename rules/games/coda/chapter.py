"""How a chapter of the book adds tests of its own, and modifiers to everyone else's."""

from collections.abc import Sequence
from typing import ClassVar

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.feature import Feature
from rules.engine.fields import Field, Option, Values
from rules.games.coda import situation as usual
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.trials import NO_SUCH_TEST, Trial


class Chapter(Feature):
    """It answers for the subject keys whose part before the colon is in `rolls`."""

    rolls: ClassVar[frozenset[str]] = frozenset()

    def standing_modifiers(
        self, rules: Rules, sheet: CodaSheet, trial: Trial
    ) -> Sequence[Modifier]:
        """What this chapter adds to any test: a stun, a load, a spell."""
        return ()

    def subjects(self, rules: Rules, sheet: CodaSheet) -> Sequence[Option]:
        return ()

    def trial(self, rules: Rules, sheet: CodaSheet, key: str) -> Trial:
        raise RuleError(NO_SUCH_TEST)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return usual.fields(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return usual.check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: CodaSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return []
