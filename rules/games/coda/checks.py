"""Every chapter's tests as one, each under every chapter's standing modifiers."""

from collections.abc import Iterable

from rules.engine.chapters import ChecksByChapter
from rules.engine.checks import Check, Modifier, Subject, require_difficulty
from rules.games.coda import situation as usual
from rules.games.coda.basics import Basics, Recognition
from rules.games.coda.combat.chapter import CHAPTERS as COMBAT
from rules.games.coda.kinds import Difficulty
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.powers.chapter import CHAPTERS as POWERS
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.subjects import subject_of
from rules.games.coda.trials import Trial

CHAPTERS = (Basics(), Recognition(), *COMBAT, *POWERS)


class CodaChecks(ChecksByChapter[CodaOptions, CodaSheet, Trial]):
    amendable = usual.AMENDABLE

    def subject_of(
        self, rules: Rules, sheet: CodaSheet, trial: Trial, standing: Iterable[Modifier]
    ) -> Subject:
        return subject_of(rules, sheet, trial, standing)

    def bare(
        self, rules: Rules, modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        require_difficulty(rules.all(Difficulty), difficulty)
        situation = {
            "difficulty": difficulty,
            "target": usual.TARGET.read(usual.TARGET.show(target)),
            "modifier": usual.MODIFIER.read(str(modifier)),
        }
        return usual.check(rules, Subject("", "Test"), situation)


CHECKS = CodaChecks(CHAPTERS)
