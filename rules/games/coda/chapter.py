"""How a chapter of the book adds tests of its own, and modifiers to everyone else's."""

from collections.abc import Sequence

from rules.engine import chapters
from rules.engine.checks import Check, Subject
from rules.engine.fields import Field, Values
from rules.games.coda import situation as usual
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.trials import Trial


class Chapter(chapters.Chapter[CodaOptions, CodaSheet, Trial]):
    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return usual.fields(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return usual.check(rules, subject, situation)
