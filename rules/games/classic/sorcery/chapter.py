from collections.abc import Mapping, Sequence
from functools import partial

from rules.engine.checks import Check, Result, Subject
from rules.engine.dice import Dice
from rules.engine.fields import Field, Option, Values
from rules.engine.procedure import Procedure
from rules.engine.sheet import Editor, Section
from rules.games.classic.chapter import Chapter
from rules.games.classic.combat.rolls import unattended
from rules.games.classic.rules import ClassicProcedure, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.sorcery import casting, section, senses, spells, tools
from rules.games.classic.sorcery.kinds import Circle, Shade, SorceryTable, Spell, Talisman
from rules.games.classic.sorcery.learning import learn_spell
from rules.games.classic.sorcery.misfortunes import roll_on_a_table
from rules.games.classic.throws import OTHER_DM


class SorceryChapter(Chapter):
    kinds = (Spell, Circle, Shade, Talisman, SorceryTable)
    procedures: Mapping[str, ClassicProcedure] = {
        "learn-spell": Procedure("Learn a spell", learn_spell, "changes"),
        "cast-from-codex": Procedure("Cast from a codex", casting.cast_from_codex, "changes"),
        "make-focus": Procedure("Make a focus", tools.make_focus, "changes"),
        "release-focus": Procedure("Release a focus", tools.release_focus, "changes"),
        "make-talisman": Procedure("Make a talisman", tools.make_talisman, "changes"),
        "attune-talisman": Procedure("Attune to a talisman", tools.attune, "changes"),
        "suffer-sorcery": Procedure("Mishap, weakness or mutation", roll_on_a_table, "changes"),
    }
    rolls = frozenset({"spell", "focus", "magic"})

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        return section.sections(rules, sheet)

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        return {shown.slug: section.editor(rules, sheet) for shown in self.sections(rules, sheet)}

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        names = {key: knack.name for key, knack in senses.knacks(rules, sheet).items()}
        if not any(held.stops_casting for held in sheet.sorcery.afflictions.values()):
            names |= {f"spell:{s.slug}": s.name for s in spells.known_spells(rules, sheet)}
        return [Option(key, name, group="Sorcery") for key, name in names.items()]

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        kind, _, which = key.partition(":")
        if kind == "spell":
            return casting.spell_subject(rules, sheet, which)
        if kind == "focus":
            return casting.focus_subject(rules, sheet, which)
        return senses.subject(rules, sheet, key)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        if subject.key in senses.KNACKS:
            return [OTHER_DM]
        return casting.situation(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        if subject.key in senses.KNACKS:
            return senses.check(rules, subject, situation)
        return casting.check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        if subject.key in senses.KNACKS:
            return senses.aftermath(subject, result)
        # The aftermath asks only for dice, so the steps that procedures use run here unattended.
        steps = partial(casting.aftermath, subject=subject, told=situation, result=result)
        return unattended(rules, sheet, steps, dice)
