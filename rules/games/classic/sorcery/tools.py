"""Foci and talismans: making them, and putting them to use."""

from rules.engine.errors import RuleError
from rules.engine.fields import Option, Values
from rules.engine.prompts import Build, Choose, Roll, Steps
from rules.engine.sheet import add_row
from rules.engine.time import counted
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sheet import credits_text
from rules.games.classic.skills.levels import level
from rules.games.classic.sorcery import spells
from rules.games.classic.sorcery.casting import focus_at
from rules.games.classic.sorcery.fees import pay, shortfall
from rules.games.classic.sorcery.kinds import Circle, Spell, Talisman
from rules.games.classic.sorcery.learning import experiment
from rules.games.classic.sorcery.state import Focus, HeldTalisman
from rules.games.classic.sorcery.throws import SORCERY

ARTIFICE = "artifice"
ARTIFICE_TARGET = 6


def make_focus(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if (level(rules, sheet, SORCERY) or 0) < 1:
        raise RuleError("Making a focus takes Sorcery-1 or better.")
    known = spells.known_spells(rules, sheet)
    if not known:
        raise RuleError("A focus is made for a spell that you know, and you know none.")
    slug = yield from Choose("spell", "The spell it will hold", spells.spell_options(rules, known))
    spell = rules.get(Spell, slug)
    circle = spells.circle_of(rules, spell)
    ways: dict[str, tuple[str, float, str]] = {
        "disposable": ("Disposable", circle.disposable_focus, "a day"),
        "rechargeable": ("Rechargeable", circle.rechargeable_focus, "a week"),
    }
    ways |= {
        f"{way}-recycled": (f"{label}, from another sorcerer's focus", price / 2, time)
        for way, (label, price, time) in ways.items()
    }
    options = [
        Option(way, label, f"{credits_text(price)} and {time}.", barred=shortfall(sheet, price))
        for way, (label, price, time) in ways.items()
    ]
    if all(option.barred for option in options):
        raise RuleError(shortfall(sheet, min(price for _, price, _ in ways.values())))
    text = "Another sorcerer's focus of the same circle halves the price."
    way = yield from Choose("kind", "The kind of focus", options, text=text)
    _, price, time = ways[way]
    pay(sheet, price)
    add_row(sheet.sorcery.foci, Focus(spell=slug, rechargeable=way.startswith("rechargeable")))
    tale.tell(f"Spent {time} and {credits_text(price)} making a focus for {spell.name}.")


def release_focus(tale: ClassicTale) -> Steps[None]:
    focus = focus_at(tale.sheet, tale.argument)
    spell = tale.rules.get(Spell, focus.spell)
    if not focus.charged:
        raise RuleError(f"That focus is empty. Cast {spell.name} into it first.")
    spells.require_power_to_cast(tale.sheet)
    told: Values = {}
    if fields := spells.effect_fields(tale.rules, spell):
        told = yield from Build("situation", f"Release {spell.name}", fields)
    yield from discharge(tale, tale.argument, told)


def discharge(tale: ClassicTale, slot: str, told: Values) -> Steps[spells.Worked]:
    focus = focus_at(tale.sheet, slot)
    spell = tale.rules.get(Spell, focus.spell)
    focus.charged = False
    if not focus.rechargeable:
        del tale.sheet.sorcery.foci[slot]
    tale.tell("The focus is emptied." if focus.rechargeable else "The focus is used up.")
    return (yield from spells.take_effect(tale, spell, told, effect=0))


def make_talisman(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    spells.require_sorcery(rules, sheet)
    talismans = rules.all(Talisman)
    if not talismans:
        raise RuleError("These rules have no talismans.")
    if reason := shortfall(sheet, min(talisman.cost for talisman in talismans)):
        raise RuleError(reason)
    options = [
        Option(t.slug, t.name, f"{_terms(t)}. {t.description}", barred=shortfall(sheet, t.cost))
        for t in talismans
    ]
    talisman = rules.get(Talisman, (yield from Choose("talisman", "The talisman", options)))
    pay(sheet, talisman.cost)
    tale.tell(f"Spent {_terms(talisman)} on a {talisman.name}.")
    circle, title = rules.get(Circle, talisman.circle), f"Make a {talisman.name}"
    if (yield from experiment(tale, title, ARTIFICE, ARTIFICE_TARGET, circle, "Workshop")):
        add_row(sheet.sorcery.talismans, HeldTalisman(talisman=talisman.slug))
        tale.tell("It is made, and will help once you attune to it.")


def _terms(talisman: Talisman) -> str:
    return f"{counted(talisman.days, 'day')} and {credits_text(talisman.cost)}"


def attune(tale: ClassicTale) -> Steps[None]:
    held = tale.sheet.sorcery.talismans.get(tale.argument)
    if held is None or held.attuned:
        raise RuleError("That talisman is already attuned, or no longer on the sheet.")
    weeks = yield from Roll("weeks", "Weeks to attune", "1d6")
    held.attuned = True
    name = tale.rules.name(Talisman, held.talisman)
    tale.tell(f"Attuned to the {name} over {counted(weeks, 'week')}.")
