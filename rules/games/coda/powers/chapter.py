"""Spells as tests, and what Willpower adds to a Mind Shield."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values
from rules.games.coda import situation as usual
from rules.games.coda import skills, trials, vitals
from rules.games.coda.chapter import Chapter
from rules.games.coda.combat import harm
from rules.games.coda.combat.chapter import WEARINESS, Combat
from rules.games.coda.effects import level_of
from rules.games.coda.naming import SkillName
from rules.games.coda.options import Rules
from rules.games.coda.powers.kinds import Spell
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.subjects import subject_of

SPELLCRAFT = "spellcraft"
TN_PER_PICK = 5
PICKS_A_LEVEL = 5
_CASTING = ("Channeling", "Spellcasting", "Greater Channeling", "Greater Spellcasting")


class Step(NamedTuple):
    """One step towards an innate spell."""

    sheds: str
    picks: int
    margin: int
    time: str


STEPS = (
    Step("gestures", 3, 6, "a week"),
    Step("words", 4, 6, "a month"),
    Step("a test", 5, 11, "as many weeks as the TN"),
)


def known_spells(rules: Rules, sheet: CodaSheet) -> list[Spell]:
    found = (rules.find(Spell, slug) for slug, known in sheet.powers.spells.items() if known)
    return sorted((each for each in found if each), key=lambda each: each.name)


def picks_left(rules: Rules, sheet: CodaSheet) -> int:
    granted = PICKS_A_LEVEL * sum(level_of(rules, sheet, name) for name in _CASTING)
    return granted - sum(
        spell.picks + sum(step.picks for step in STEPS[: sheet.powers.mastery.get(spell.slug, 0)])
        for spell in known_spells(rules, sheet)
    )


def count_casting(rules: Rules, sheet: CodaSheet, spell: Spell, dice: Dice) -> list[str]:
    if not rules.options.spells_tire:
        return []
    sheet.powers.cast += 1
    if sheet.powers.cast <= vitals.reaction(rules, sheet, "stamina"):
        return []
    subject = subject_of(rules, sheet, Combat().trial(rules, sheet, WEARINESS))
    target = TN_PER_PICK * spell.picks
    result = usual.check(rules, subject, {"target": target}).roll(dice)
    told = f"The strain of casting: Stamina {result.total} against {target}."
    return [told] if result.outcome.success else [told, harm.tire(rules, sheet)]


def _spell(rules: Rules, key: str) -> Spell:
    return rules.get(Spell, key.partition(":")[2])


class Magic(Chapter):
    rolls = frozenset({"spell"})

    def subjects(self, rules: Rules, sheet: CodaSheet) -> Sequence[Option]:
        return [
            Option(f"spell:{s.slug}", s.name, group="Spells") for s in known_spells(rules, sheet)
        ]

    def trial(self, rules: Rules, sheet: CodaSheet, key: str) -> trials.Trial:
        spell = _spell(rules, key)
        if not sheet.powers.spells.get(spell.slug):
            raise RuleError(f"{spell.name} has not been learned.")
        if sheet.ranks(SkillName(SPELLCRAFT)):
            trial = trials.skill_trial(rules, sheet, SkillName(SPELLCRAFT, "", spell.specialty))
        else:
            trial = trials.attribute_trial(rules, sheet, "intellect")
            untrained = Modifier("Untrained", skills.UNTRAINED_PENALTY)
            trial = replace(trial, modifiers=(*trial.modifiers, untrained))
        return trial.for_purpose(key, spell.name, "casting a spell")

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        hint = f"Replaces the spell’s own TN {_spell(rules, subject.key).target}."
        return [
            replace(each, help=hint) if each is usual.TARGET else each
            for each in usual.fields(rules, subject)
            if each.name != "difficulty"
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        if situation.get("target") is None:
            situation = {**situation, "target": _spell(rules, subject.key).target}
        return usual.check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: CodaSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return count_casting(rules, sheet, _spell(rules, subject.key), dice)


class Psionics(Chapter):
    def standing_modifiers(
        self, rules: Rules, sheet: CodaSheet, trial: trials.Trial
    ) -> Sequence[Modifier]:
        if "mind-shield" not in trial.tags:
            return ()
        half = ceil(vitals.reaction(rules, sheet, "willpower") / 2)
        return [Modifier("Half of Willpower", half)] if half > 0 else ()


CHAPTERS: list[Chapter] = [Magic(), Psionics()]
