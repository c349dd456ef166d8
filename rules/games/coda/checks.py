"""Every chapter's tests as one, each under every chapter's standing modifiers."""

from collections.abc import Sequence

from rules.engine.checks import Check, Checks, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values
from rules.games.coda import situation as usual
from rules.games.coda.basics import Basics, Recognition
from rules.games.coda.chapter import Chapter
from rules.games.coda.combat.chapter import CHAPTERS as COMBAT
from rules.games.coda.kinds import Difficulty
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.powers.chapter import CHAPTERS as POWERS
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.subjects import subject_of
from rules.games.coda.trials import NO_SUCH_TEST, Trial

CHAPTERS = (Basics(), Recognition(), *COMBAT, *POWERS)


def _chapter(key: str) -> Chapter:
    for chapter in CHAPTERS:
        if key.partition(":")[0] in chapter.rolls:
            return chapter
    raise RuleError(NO_SUCH_TEST)


def subject_for(rules: Rules, sheet: CodaSheet, trial: Trial) -> Subject:
    standing = (m for chapter in CHAPTERS for m in chapter.standing_modifiers(rules, sheet, trial))
    return subject_of(rules, sheet, trial, standing)


class CodaChecks(Checks[CodaOptions, CodaSheet]):
    amendable = usual.AMENDABLE

    def subjects(self, rules: Rules, sheet: CodaSheet) -> Sequence[Option]:
        return [option for chapter in CHAPTERS for option in chapter.subjects(rules, sheet)]

    def subject(self, rules: Rules, sheet: CodaSheet, key: str) -> Subject:
        return subject_for(rules, sheet, _chapter(key).trial(rules, sheet, key))

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return _chapter(subject.key).situation(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return _chapter(subject.key).check(rules, subject, situation)

    def bare(
        self, rules: Rules, modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        if difficulty and not rules.find(Difficulty, difficulty):
            known = ", ".join(entry.slug for entry in rules.all(Difficulty))
            raise RuleError(f"The difficulty must be one of {known}.")
        situation = {
            "difficulty": difficulty,
            "target": usual.TARGET.read(usual.TARGET.show(target)),
            "modifier": usual.MODIFIER.read(str(modifier)),
        }
        return usual.check(rules, Subject("", "Test"), situation)

    def settle(
        self,
        rules: Rules,
        sheet: CodaSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return _chapter(subject.key).settle(rules, sheet, subject, situation, result, dice)


CHECKS = CodaChecks()
