from collections.abc import Mapping, Sequence

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.fields import Field, Option, Values
from rules.engine.sheet import Editor, Section
from rules.games.classic.chapter import Chapter
from rules.games.classic.gear import attacks, load, section
from rules.games.classic.gear.actions import PROCEDURES
from rules.games.classic.gear.arms import every_arm
from rules.games.classic.gear.kinds import GOODS, TABLES
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet


class GearChapter(Chapter):
    kinds = (*GOODS, *TABLES)
    procedures = PROCEDURES
    rolls = frozenset({"weapon"})

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        return [section.section(rules, sheet)]

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        return {section.SLUG: section.editor(rules, sheet)}

    def standing_modifiers(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> Sequence[Modifier]:
        return load.standing_modifiers(rules, sheet, skill, characteristic)

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        return [
            Option(arm.key, arm.title, group="Attacks", barred=attacks.hindrance(rules, sheet, arm))
            for arm in every_arm(rules, sheet)
            if arm.held is None or arm.held.usable
        ]

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        return attacks.subject(rules, sheet, key)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return attacks.situation(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return attacks.check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return attacks.settle(rules, sheet, subject, situation, result, dice)
