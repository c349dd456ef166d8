"""Choosing weapons and armor. The book sets no prices, so the referee has the last word."""

from rules.engine.entries import Entry
from rules.engine.fields import Option
from rules.engine.prompts import Pick, Steps
from rules.engine.sheet import add_row
from rules.games.coda.combat import arms
from rules.games.coda.combat.kinds import Armor, Shield, Weapon
from rules.games.coda.naming import listed, skill_name, tag
from rules.games.coda.sheet import CodaSheet, CodaTale, Possession

MOST_AT_ONCE = 6


def _suited(sheet: CodaSheet, weapons: list[Weapon]) -> list[str]:
    """One weapon for each combat skill: its specialty if there is one, or else the hardest hitter
    that needs one hand."""
    names = []
    for training in sorted(sheet.skills.values(), key=lambda each: -each.ranks):
        specialties = set(map(tag, listed(training.specialties)))
        ranked = [
            (tag(name.specialty) in specialties, each.size != "large", each.dice, each.name)
            for each in weapons
            if sheet.training(name := skill_name(each.skill)) is training
        ]
        names += [max(ranked)[-1]] if ranked else []
    return names


def take_up_arms(tale: CodaTale) -> Steps[None]:
    rules, eras = tale.rules, (None, tale.rules.options.era)
    weapons = [each for each in rules.all(Weapon) if each.era in eras and each.slug != arms.UNARMED]
    armors = [each for each in rules.all(Armor) if each.era in eras]
    wares: list[Entry] = [*weapons, *armors, *rules.all(Shield)]
    options = [Option(each.name, each.name, each.description, group=each.plural) for each in wares]
    suited = _suited(tale.sheet, weapons)
    favoured = [*suited[:2], *(each.name for each in armors[:1] if suited)]
    text = "They join your gear. The referee sets any price."
    asked = Pick("arms", "Which arms?", options, 0, MOST_AT_ONCE, text=text, favoured=favoured)
    for name in (yield from asked):
        add_row(tale.sheet.gear, Possession(name=name))
        tale.tell(f"{tale.sheet.name or 'The hero'} takes up: {name}.")
