from collections.abc import Sequence

from rules.engine import chapters
from rules.engine.checks import Check, Subject
from rules.engine.fields import Field, Values
from rules.games.omnirole import situation as usual
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial


class Chapter(chapters.Chapter[OmniOptions, OmniSheet, Trial]):
    """A part of the book whose rolls are the usual d100 check unless it says otherwise."""

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return usual.fields(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return usual.check(rules, subject, situation)
