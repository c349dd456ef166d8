"""Every chapter's checks as one."""

from collections.abc import Iterable

from rules.engine.chapters import ChecksByChapter
from rules.engine.checks import Check, Modifier, Subject
from rules.games.omnirole import situation as usual
from rules.games.omnirole.basics import Basics
from rules.games.omnirole.bestiary.chapter import CHAPTERS as BESTIARY
from rules.games.omnirole.combat.chapter import CHAPTERS as COMBAT
from rules.games.omnirole.craft.chapter import CHAPTERS as CRAFT
from rules.games.omnirole.magic.chapter import CHAPTERS as MAGIC
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.powers.chapter import CHAPTERS as POWERS
from rules.games.omnirole.races.chapter import CHAPTERS as RACES
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial, subject_of

CHAPTERS = (Basics(), *COMBAT, *MAGIC, *POWERS, *RACES, *BESTIARY, *CRAFT)


class OmniChecks(ChecksByChapter[OmniOptions, OmniSheet, Trial]):
    amendable = usual.AMENDABLE

    def subject_of(
        self, rules: Rules, sheet: OmniSheet, trial: Trial, standing: Iterable[Modifier]
    ) -> Subject:
        return subject_of(rules, sheet, trial, standing)

    def bare(
        self, rules: Rules, modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        return usual.check(rules, Subject("", "Check"), {"modifier": modifier, "target": target})


CHECKS = OmniChecks(CHAPTERS)
