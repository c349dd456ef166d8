"""Casting from the sheet: `spell:<slug>` casts a spell, and `focus:<row>` casts it into a focus."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Modifier, Result, Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, Values, signed
from rules.engine.prompts import Build, Choose, Steps, Throw
from rules.games.classic import tasks
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.sorcery import spells
from rules.games.classic.sorcery.kinds import Spell, Talisman
from rules.games.classic.sorcery.misfortunes import risk_mishap
from rules.games.classic.sorcery.state import Focus
from rules.games.classic.sorcery.throws import (
    AVOIDING,
    CASTING,
    CRITICAL,
    FROM_A_CODEX,
    SORCERY,
    SorceryThrow,
)
from rules.games.classic.throws import OTHER_DM

UNSTUDIED = Modifier("Unstudied, from a codex", -2)
HASTY = Modifier("Hasty casting", -2)
STORING = Modifier("Storing in a focus", -1)


def spell_subject(rules: Rules, sheet: ClassicSheet, slug: str) -> Subject:
    spell = rules.get(Spell, slug)
    spells.require_sorcery(rules, sheet)
    subject = _subject(rules, sheet, f"spell:{slug}", f"Cast {spell.name}", spell)
    if slug in sheet.sorcery.known:
        return subject
    return replace(subject.plus(UNSTUDIED), facts=subject.facts | {"unstudied": 1})


def focus_subject(rules: Rules, sheet: ClassicSheet, slot: str) -> Subject:
    focus = focus_at(sheet, slot)
    spell = rules.get(Spell, focus.spell)
    if focus.charged:
        raise RuleError(f"That focus already holds {spell.name}.")
    if spell.slug not in sheet.sorcery.known:
        raise RuleError(f"You must know {spell.name} to store it in a focus.")
    subject = _subject(rules, sheet, f"focus:{slot}", f"Charge a focus with {spell.name}", spell)
    return replace(subject.plus(STORING), facts=subject.facts | {"focus": slot})


def focus_at(sheet: ClassicSheet, slot: str) -> Focus:
    if slot not in sheet.sorcery.foci:
        raise RuleError("That focus is no longer on the sheet.")
    return sheet.sorcery.foci[slot]


def _subject(rules: Rules, sheet: ClassicSheet, key: str, title: str, spell: Spell) -> Subject:
    spells.require_power_to_cast(sheet)
    subject = tasks.skill_subject(rules, sheet, key, title, SORCERY, None)
    subject = subject.plus(*_best_talisman(rules, sheet))
    return replace(subject, facts=subject.facts | {"spell": spell.slug})


def _best_talisman(rules: Rules, sheet: ClassicSheet) -> tuple[Modifier, ...]:
    slugs = (held.talisman for held in sheet.sorcery.talismans.values() if held.attuned)
    talismans = (talisman for slug in slugs if (talisman := rules.find(Talisman, slug)))
    best = max(talismans, key=lambda talisman: talisman.bonus, default=None)
    return (Modifier(best.name, best.bonus),) if best else ()


def _spell(rules: Rules, subject: Subject) -> Spell:
    return rules.get(Spell, str(subject.facts["spell"]))


def situation(rules: Rules, subject: Subject) -> Sequence[Field]:
    spell = _spell(rules, subject)
    fields: list[Field] = [OTHER_DM]
    if spell.circumstances:
        options = [Option(c.when, f"{c.when} ({signed(c.value)})") for c in spell.circumstances]
        fields.append(Choice("circumstance", "Circumstance", [Option("", "None"), *options]))
    if "focus" not in subject.facts:
        fields += spells.effect_fields(rules, spell)
        if rules.options.hasty_casting:
            fields.append(Flag("hasty", f"In one round ({signed(HASTY.value)})"))
    broken = "Taking damage, or pausing for over a round, is a critical failure."
    return [*fields, Flag("broken", "Concentration broken", help=broken, folded=True)]


def check(rules: Rules, subject: Subject, told: Values) -> SorceryThrow:
    spell = _spell(rules, subject)
    added = [
        Modifier(c.when, c.value) for c in spell.circumstances if c.when == told.get("circumstance")
    ]
    if told.get("hasty"):
        added.append(HASTY)
    target = spells.circle_of(rules, spell).target
    return SorceryThrow(
        tasks.check(rules, subject, {"target": target} | told, added),
        FROM_A_CODEX if "unstudied" in subject.facts else CASTING,
        broken=bool(told.get("broken")),
    )


def aftermath(
    tale: ClassicTale, subject: Subject, told: Values, result: Result
) -> Steps[spells.Worked]:
    spell = _spell(tale.rules, subject)
    if not result.outcome.success:
        tale.tell(f"{spell.name} fails.")
        if result.outcome == CRITICAL:
            again = replace(check(tale.rules, subject, told), stakes=AVOIDING, broken=False)
            yield from risk_mishap(tale, "casting", again)
    elif "focus" in subject.facts:
        focus_at(tale.sheet, str(subject.facts["focus"])).charged = True
        tale.tell(f"The focus now holds {spell.name}.")
    else:
        return (yield from spells.take_effect(tale, spell, told, result.margin))
    return {}


def cast_from_codex(tale: ClassicTale) -> Steps[None]:
    rules = tale.rules
    spells.require_sorcery(rules, tale.sheet)
    spells.require_power_to_cast(tale.sheet)
    options = spells.spell_options(rules, spells.unknown_spells(rules, tale.sheet))
    if not options:
        raise RuleError("You already know every spell.")
    text = "Reading out a spell that you have not studied is at DM−2, and any failure is critical."
    slug = yield from Choose("spell", "The spell in the codex", options, text=text)
    subject = spell_subject(rules, tale.sheet, slug)
    told = yield from Build("situation", "The casting", situation(rules, subject))
    result = yield from Throw("cast", subject.title, check(rules, subject, told))
    yield from aftermath(tale, subject, told, result)
