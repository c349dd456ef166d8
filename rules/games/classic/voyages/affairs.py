"""Ship security, and trouble with the law."""

from collections.abc import Sequence

from rules.engine.checks import Check, Modifier, Outcome, Result
from rules.engine.dice import Dice
from rules.engine.entries import band_for, slugify
from rules.engine.fields import Choice, Field, Number, Option, Values
from rules.engine.tables import fill
from rules.engine.voyages import Affair, Port, Upshot
from rules.games.classic import ehex, tasks
from rules.games.classic.combat.rolls import checks
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet
from rules.games.classic.skills.levels import level
from rules.games.classic.voyages.kinds import (
    Crime,
    LawSituation,
    Sentence,
    SentencingTable,
    ShipTask,
)
from rules.games.classic.voyages.throws import TableThrow, attempt, telling, thrown

ClassicAffair = Affair[ClassicOptions, ClassicSheet]

SMUGGLING = "smuggling"
OTHER_DM = Number("modifier", "Other DM", -99, 99, folded=True)
STOPPED = Outcome("stopped", "The law steps in", False)
LEFT_ALONE = Outcome("left-alone", "Left alone", True)
RESPONSES = {
    "check": "Officials ask for everyone’s papers. Admin or Streetwise can allay suspicion.",
    "investigate": "An investigation begins: questions, tails, taps, and a search of the ship.",
    "combat": "The police arrive ready to fight, with force to match the threat.",
}


class ShipboardTask(ClassicAffair):
    slug = "task"
    title = "Security and flying"
    ashore = False

    def fields(self, rules: Rules) -> Sequence[Field]:
        options = [Option(task.slug, task.name, group=task.topic) for task in rules.all(ShipTask)]
        return [Choice.among("task", "Task", options), OTHER_DM]

    def check(self, rules: Rules, sheet: ClassicSheet | None, port: Port, values: Values) -> Check:
        assert sheet
        task = rules.get(ShipTask, values["task"])
        return attempt(
            rules,
            sheet,
            task.skill,
            [task.characteristic],
            difficulty=task.difficulty,
            time_frame=task.time_frame,
            modifier=values["modifier"],
        )

    def upshot(self, rules: Rules, values: Values, result: Result, dice: Dice) -> Upshot:
        task = rules.get(ShipTask, values["task"])
        return Upshot([f"{task.name}. {task.description}"])


class Notice(ClassicAffair):
    slug = "notice"
    title = "The eye of the law"
    personal = False

    def fields(self, rules: Rules) -> Sequence[Field]:
        options = [Option(each.slug, each.name) for each in rules.all(LawSituation)]
        return [Choice.among("situation", "What happened", options), OTHER_DM]

    def check(self, rules: Rules, sheet: ClassicSheet | None, port: Port, values: Values) -> Check:
        situation = rules.get(LawSituation, values["situation"])
        return TableThrow(
            f"2D6 against law level {port.law}",
            telling(
                Modifier(situation.name, situation.dm), Modifier("Other DM", values["modifier"])
            ),
            lambda total: STOPPED if total < port.law else LEFT_ALONE,
        )

    def upshot(self, rules: Rules, values: Values, result: Result, dice: Dice) -> Upshot:
        situation = rules.get(LawSituation, values["situation"])
        sequel = "Nobody takes an interest." if result.outcome.success else None
        return Upshot([f"{situation.name}. {sequel or RESPONSES[situation.response]}"])


class Papers(ClassicAffair):
    slug = "papers"
    title = "Allay suspicion"

    def fields(self, rules: Rules) -> Sequence[Field]:
        return [OTHER_DM]

    def check(self, rules: Rules, sheet: ClassicSheet | None, port: Port, values: Values) -> Check:
        assert sheet
        held = {skill: level(rules, sheet, skill) for skill in ("admin", "streetwise")}
        skill = max(held, key=lambda slug: -1 if held[slug] is None else held[slug] or 0)
        subject = checks().subject(rules, sheet, f"skill:{skill}")
        return tasks.check(rules, subject, {"law_level": port.law, "modifier": values["modifier"]})

    def upshot(self, rules: Rules, values: Values, result: Result, dice: Dice) -> Upshot:
        passed = result.outcome.success
        return Upshot(["The papers pass." if passed else RESPONSES["investigate"]])


class Plea(ClassicAffair):
    slug = "plea"
    title = "Plead a case"

    def fields(self, rules: Rules) -> Sequence[Field]:
        return [OTHER_DM]

    def check(self, rules: Rules, sheet: ClassicSheet | None, port: Port, values: Values) -> Check:
        assert sheet
        allowed = ["education", "social-standing"]
        return attempt(rules, sheet, "advocate", allowed, modifier=values["modifier"])

    def upshot(self, rules: Rules, values: Values, result: Result, dice: Dice) -> Upshot:
        if result.margin > 0:
            return Upshot([f"The plea takes {result.margin} off the sentencing throw."])
        return Upshot(["The court is unmoved."])


class Sentencing(ClassicAffair):
    slug = "sentence"
    title = "Pass sentence"
    personal = False
    referee_only = True

    def fields(self, rules: Rules) -> Sequence[Field]:
        crimes = [Option(crime.slug, crime.name) for crime in rules.all(Crime)]
        return [
            Choice.among("crime", "Crime", [*crimes, Option(SMUGGLING, "Smuggling")]),
            Number("plea", "Effect of a successful plea", 0, 99),
            Number(
                "banned", "Banned from law level", 0, ehex.HIGHEST, default=1, group="Smuggling"
            ),
            Number("tons", "Tons seized", 1, 10_000, default=1, group="Smuggling"),
        ]

    def check(self, rules: Rules, sheet: ClassicSheet | None, port: Port, values: Values) -> Check:
        if values["crime"] == SMUGGLING:
            charge = Modifier(f"Goods banned from law level {values['banned']}", -values["banned"])
        else:
            crime = rules.get(Crime, values["crime"])
            charge = Modifier(crime.name, crime.dm)

        def read(total: int) -> Outcome:
            sentence = _sentence(rules, total)
            return Outcome(slugify(sentence.name), sentence.name, sentence.high <= 0)

        modifiers = (Modifier("Law level", port.law), charge, Modifier("Plea", -values["plea"]))
        return TableThrow("2D6 on the sentencing table", telling(*modifiers), read)

    def upshot(self, rules: Rules, values: Values, result: Result, dice: Dice) -> Upshot:
        sentence = _sentence(rules, result.total)
        text, _ = fill(sentence.text, dice)
        if not sentence.fine:
            return Upshot([text])
        tons = values["tons"] if values["crime"] == SMUGGLING else 1
        fine = thrown(sentence.fine, dice) * tons * CREDIT
        if sentence.alternative:
            return Upshot([f"{text} A fine of {PURSE.show(fine)} would settle it instead."])
        return Upshot([f"{text} It comes to {PURSE.show(fine)}."], fine)


def _sentence(rules: Rules, total: int) -> Sentence:
    return band_for(rules.get(SentencingTable, "sentencing").sentences, total)
