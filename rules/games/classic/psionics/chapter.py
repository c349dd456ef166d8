from collections.abc import Mapping, Sequence

from rules.engine.checks import Result, Subject
from rules.engine.dice import Dice
from rules.engine.fields import Field, Option, Values
from rules.engine.procedure import Procedure
from rules.engine.sheet import Editor, Section
from rules.games.classic.chapter import Chapter
from rules.games.classic.psionics import drugs, powers, section, steps, strength
from rules.games.classic.psionics.kinds import (
    Power,
    PsiDrug,
    PsionicRange,
    PsionicSociety,
    PsionicTechnology,
    Talent,
)
from rules.games.classic.rules import ClassicProcedure, Rules
from rules.games.classic.sheet import ClassicSheet


class PsionicsChapter(Chapter):
    kinds = (Talent, Power, PsionicRange, PsiDrug, PsionicTechnology, PsionicSociety)
    procedures: Mapping[str, ClassicProcedure] = {
        "test-psionics": Procedure("Psionic testing", steps.be_tested, "changes"),
        "train-psionics": Procedure("Psionic training", steps.be_trained, "changes"),
        "improve-talent": Procedure("Improve a talent", steps.improve_talent, "changes"),
        "recover-psi": Procedure("Recover Psionic Strength", strength.recover, "changes"),
        "buy-psionic-gear": Procedure("Buy psionic gear", drugs.buy_technology, "changes"),
        "take-psi-drug": Procedure("Take a psi-drug", drugs.take_drug, "changes"),
        "shake-off-inhibitor": Procedure(
            "Shake off an inhibitor", drugs.shake_off_inhibitor, "changes"
        ),
    }
    rolls = frozenset({"power"})

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        return section.sections(rules, sheet)

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        return {shown.slug: section.editor(rules, sheet) for shown in self.sections(rules, sheet)}

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        return [
            Option(f"power:{power.slug}", power.name, group="Psionics")
            for power in rules.all(Power)
            if not powers.obstacle(rules, sheet, power)
        ]

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        return powers.subject(rules, sheet, key)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return powers.situation(rules, subject)

    def settle(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return powers.use(rules, sheet, subject, situation, result, dice)[0]
