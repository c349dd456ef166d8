"""Spells as checks, and what keeping them up does to every other check."""

from collections.abc import Sequence

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.fields import Field, Option, Values
from rules.engine.time import counted
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.magic import asking, grimoire, paying, shaping, values, words
from rules.games.omnirole.magic.casting import EXPERIMENT, Ritual
from rules.games.omnirole.magic.staffs import Staffs
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial

MAINTAINING = -20


class Spells(Chapter):
    rolls = frozenset({"spell", EXPERIMENT})

    def standing_modifiers(
        self, rules: Rules, sheet: OmniSheet, trial: Trial
    ) -> Sequence[Modifier]:
        count = len(sheet.magic.maintained)
        if not count or trial.tags & {"attribute", "dodge", "defence", "unhindered"}:
            return ()
        return [Modifier(f"Keeping up {counted(count, 'spell')}", MAINTAINING * count)]

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        if sheet.magic.cut_off or not grimoire.has_spells(rules):
            return []
        found = [
            Option(f"spell:{each.key}", each.name, group="Spells")
            for each, row in grimoire.known(rules, sheet)
            if row.limit != "alchemy"
        ]
        if values.improvisable(rules, sheet):
            found.append(Option(EXPERIMENT, "Improvise a spell", group="Spells"))
        return found

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        if key == EXPERIMENT:
            return values.experiment_trial(rules, sheet)
        return values.spell_trial(rules, sheet, key.partition(":")[2])

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return asking.fields(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return Ritual(rules, subject, situation).check()

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        ritual, sheet.magic.casting = Ritual(rules, subject, situation), None
        after = paying.settle(rules, sheet, ritual.effort, situation, result, dice)
        if after.disaster:
            return after.told
        if ritual.written:
            written = f"{ritual.name} waits in its rune for up to 49 days."
            return after.told + [written] * result.outcome.success
        casting = paying.casting_of(sheet, ritual, result, dice)
        return after.told + shaping.conclude(rules, sheet, casting, dice)


class FreeMagic(Chapter):
    rolls = frozenset({words.WORDS})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        speaks = words.known(rules, sheet) and not sheet.magic.cut_off
        return [Option(words.WORDS, "Free magic", group="Spells")] if speaks else []

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        return words.trial(rules, sheet)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return words.fields(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return words.effort(rules, subject, situation).check(rules, situation)

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        effort = words.effort(rules, subject, situation)
        told = paying.settle(rules, sheet, effort, situation, result, dice).told
        if (steps := result.margin // 50) > 0:
            told.append(f"The effect is {counted(steps, 'step')} stronger than was meant.")
        return told


SPELLS, STAFFS, FREE_MAGIC = Spells(), Staffs(), FreeMagic()
CHAPTERS: tuple[Chapter, ...] = (SPELLS, STAFFS, FREE_MAGIC)
