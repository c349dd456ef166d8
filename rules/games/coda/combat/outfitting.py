"""Choosing weapons and armor. The book sets no prices, so the referee has the last word."""

from collections import defaultdict
from typing import NamedTuple

from rules.engine.entries import Entry
from rules.engine.fields import Option
from rules.engine.prompts import Pick, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.sheet import add_row
from rules.games.coda.combat import arms
from rules.games.coda.combat.kinds import Armor, Grenade, Shield, Weapon
from rules.games.coda.naming import listed, skill_name, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet, CodaTale, Possession

MOST_AT_ONCE = 6


class Armory(NamedTuple):
    """`weapons` are by skill and branch, each with the specialty that it takes."""

    options: list[Option]
    weapons: dict[tuple[str, str], list[tuple[str, Weapon]]]
    armors: list[Armor]


@per_rulebook
def _armory(rules: Rules) -> Armory:
    eras = (None, rules.options.era)
    weapons = [each for each in rules.all(Weapon) if each.era in eras and each.slug != arms.UNARMED]
    armors = [each for each in rules.all(Armor) if each.era in eras]
    grenades = rules.all(Grenade) if rules.options.era == "high-tech" else ()
    wares: list[Entry] = [*weapons, *grenades, *armors, *rules.all(Shield)]
    options = [Option(each.name, each.name, each.description, group=each.plural) for each in wares]
    by_skill = defaultdict(list)
    for each in weapons:
        if not each.launches:
            name = skill_name(each.skill)
            by_skill[name.skill, tag(name.branch)].append((tag(name.specialty), each))
    return Armory(options, by_skill, armors)


def _suited(sheet: CodaSheet, armory: Armory) -> list[str]:
    """One weapon for each combat skill: its specialty if there is one, or else the hardest hitter
    that needs one hand."""
    names = []
    for training in sorted(sheet.skills.values(), key=lambda each: -each.ranks):
        if usable := armory.weapons.get((training.skill, tag(training.branch))):
            known = set(map(tag, listed(training.specialties)))
            ranked = ((use in known, w.size != "large", w.dice, w.name) for use, w in usable)
            names.append(max(ranked)[-1])
    return names


def take_up_arms(tale: CodaTale) -> Steps[None]:
    armory = _armory(tale.rules)
    suited = _suited(tale.sheet, armory)
    favoured = [*suited[:2], *(each.name for each in armory.armors[:1] if suited)]
    text = "They join your gear. The referee sets any price."
    names = yield from Pick(
        "arms", "Which arms?", armory.options, 0, MOST_AT_ONCE, text=text, favoured=favoured
    )
    for name in names:
        add_row(tale.sheet.gear, Possession(name=name))
    if names:
        tale.tell(f"{tale.sheet.name or 'The hero'} took up arms: {', '.join(names)}.")
