"""Every chapter's checks as one."""

from collections.abc import Iterable

from rules.engine.chapters import ChecksByChapter
from rules.engine.checks import Check, Modifier, Result, Subject, require_difficulty
from rules.engine.dice import Dice
from rules.engine.fields import Values
from rules.engine.time import counted
from rules.games.omnirole import situation as usual
from rules.games.omnirole.accidents import accidents
from rules.games.omnirole.basics import Basics, Calling, Pursuit, Reading, Understanding
from rules.games.omnirole.bestiary.chapter import CHAPTERS as BESTIARY
from rules.games.omnirole.combat.chapter import CHAPTERS as COMBAT
from rules.games.omnirole.kinds import Difficulty
from rules.games.omnirole.magic.chapter import CHAPTERS as MAGIC
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.powers.chapter import CHAPTERS as POWERS
from rules.games.omnirole.races.chapter import CHAPTERS as RACES
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial, subject_of

CHAPTERS = (
    Basics(),
    Understanding(),
    Reading(),
    Calling(),
    Pursuit(),
    *COMBAT,
    *MAGIC,
    *POWERS,
    *RACES,
    *BESTIARY,
)


class OmniChecks(ChecksByChapter[OmniOptions, OmniSheet, Trial]):
    amendable = usual.AMENDABLE

    def subject_of(
        self, rules: Rules, sheet: OmniSheet, trial: Trial, standing: Iterable[Modifier]
    ) -> Subject:
        return subject_of(rules, sheet, trial, standing)

    def bare(
        self, rules: Rules, modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        """With a difficulty, the modifier is an attribute for it to multiply."""
        situation = {"target": usual.TO_REACH.read(usual.TO_REACH.show(target))}
        value = usual.MODIFIER.read(str(modifier)) or 0
        if not difficulty:
            return usual.check(rules, Subject("", "Check"), {**situation, "modifier": value})
        require_difficulty(rules.all(Difficulty), difficulty)
        subject = Subject("", "Attribute", facts={"score": value})
        return usual.check(rules, subject, {**situation, "difficulty": difficulty})

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        told = super().settle(rules, sheet, subject, situation, result, dice)
        if points := situation.get("luck", 0):
            sheet.luck_spent += points
            told.insert(0, f"Spent {counted(points, 'luck point')}.")
        return [*told, *accidents(situation, result, dice)]


CHECKS = OmniChecks(CHAPTERS)
