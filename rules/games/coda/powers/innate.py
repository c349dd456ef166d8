"""Practising a spell until it needs no gestures, no words and no test."""

from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Steps
from rules.engine.time import counted
from rules.games.coda.combat import hazards
from rules.games.coda.options import Rules
from rules.games.coda.powers.chapter import STEPS, known_spells, picks_left
from rules.games.coda.powers.kinds import Spell
from rules.games.coda.sheet import CodaSheet, CodaTale

SPENT = "No innate uses are left today."


def spells(rules: Rules, sheet: CodaSheet) -> list[Spell]:
    mastery = sheet.powers.mastery
    return [s for s in known_spells(rules, sheet) if mastery.get(s.slug, 0) >= len(STEPS)]


def uses_left(sheet: CodaSheet) -> int:
    return max(max(sheet.modifier("magic"), 1) - sheet.powers.innate_uses, 0)


def practise(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    mastery, left = sheet.powers.mastery, picks_left(rules, sheet)
    options: list[Option] = []
    for each in known_spells(rules, sheet):
        if (done := mastery.get(each.slug, 0)) < len(STEPS):
            step = STEPS[done]
            hint = f"To do without {step.sheds}: {counted(step.picks, 'spell pick')}."
            short = "it costs more picks than are left." if step.picks > left else ""
            options.append(Option(each.slug, each.name, hint, barred=short))
    if all(each.barred for each in options):
        raise RuleError("That takes a known spell and 3, then 4, then 5 unspent spell picks.")
    spell = rules.get(Spell, (yield from Choose("spell", "Which spell?", options)))
    step = STEPS[mastery.get(spell.slug, 0)]
    text = f"Beat the TN by {step.margin}. One try takes {step.time}."
    result = yield from hazards.throw(tale, "practice", f"spell:{spell.slug}", spell.target, text)
    if result.margin >= step.margin:
        mastery[spell.slug] = mastery.get(spell.slug, 0) + 1
    verb = "no longer" if result.margin >= step.margin else "still"
    tale.tell(f"{spell.name} {verb} needs {step.sheds}.")


def use(tale: CodaTale) -> Steps[None]:
    options = [Option(s.slug, s.name, s.description) for s in spells(tale.rules, tale.sheet)]
    if not (options and uses_left(tale.sheet)):
        raise RuleError(SPENT if options else "No spell has been made innate.")
    spell = tale.rules.get(Spell, (yield from Choose("spell", "Which spell?", options)))
    tale.sheet.powers.innate_uses += 1
    tale.tell(f"{tale.sheet.name} uses {spell.name}. {spell.description}")
