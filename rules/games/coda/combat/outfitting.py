"""Choosing weapons and armor. The book sets no prices, so the referee has the last word."""

from collections import defaultdict

from rules.engine.entries import Entry
from rules.engine.fields import Option
from rules.engine.prompts import Pick, Steps
from rules.engine.sheet import add_row
from rules.games.coda.combat import arms
from rules.games.coda.combat.kinds import Armor, Grenade, Shield, Weapon
from rules.games.coda.naming import listed, skill_name, tag
from rules.games.coda.sheet import CodaSheet, CodaTale, Possession

MOST_AT_ONCE = 6


def _suited(sheet: CodaSheet, weapons: list[Weapon]) -> list[str]:
    """One weapon for each combat skill: its specialty if there is one, or else the hardest hitter
    that needs one hand."""
    by_skill = defaultdict(list)
    for each in weapons:
        if not each.launches:
            name = skill_name(each.skill)
            by_skill[name.skill, tag(name.branch)].append((tag(name.specialty), each))
    names = []
    for training in sorted(sheet.skills.values(), key=lambda each: -each.ranks):
        if usable := by_skill.get((training.skill, tag(training.branch))):
            known = set(map(tag, listed(training.specialties)))
            ranked = ((use in known, w.size != "large", w.dice, w.name) for use, w in usable)
            names.append(max(ranked)[-1])
    return names


def take_up_arms(tale: CodaTale) -> Steps[None]:
    rules, eras = tale.rules, (None, tale.rules.options.era)
    weapons = [each for each in rules.all(Weapon) if each.era in eras and each.slug != arms.UNARMED]
    armors = [each for each in rules.all(Armor) if each.era in eras]
    grenades = rules.all(Grenade) if rules.options.era == "high-tech" else ()
    wares: list[Entry] = [*weapons, *grenades, *armors, *rules.all(Shield)]
    options = [Option(each.name, each.name, each.description, group=each.plural) for each in wares]
    suited = _suited(tale.sheet, weapons)
    favoured = [*suited[:2], *(each.name for each in armors[:1] if suited)]
    text = "They join your gear. The referee sets any price."
    asked = Pick("arms", "Which arms?", options, 0, MOST_AT_ONCE, text=text, favoured=favoured)
    for name in (yield from asked):
        add_row(tale.sheet.gear, Possession(name=name))
        tale.tell(f"{tale.sheet.name or 'The hero'} takes up: {name}.")
