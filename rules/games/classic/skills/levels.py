"""What a sheet's skills are worth, with cascades and Jack-of-All-Trades counted in."""

from collections.abc import Mapping
from functools import lru_cache

from rules.engine.checks import Modifier
from rules.engine.entries import slugify
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Skill

UNTRAINED = -3


def skill_called(rules: Rules, name: str) -> Skill | None:
    """A skill by its slug, its name or any other name that the book uses for it."""
    slug = slugify(name)
    aliased = (skill for skill in rules.all(Skill) if slug in map(slugify, skill.aliases))
    return rules.find(Skill, slug) or next(aliased, None)


def suits_setting(rules: Rules, skill: Skill) -> bool:
    return rules.options.setting == "both" or skill.setting in ("both", rules.options.setting)


@lru_cache(maxsize=1024)
def family(rules: Rules, skill: str) -> tuple[str, ...]:
    """A skill and all that lies beneath it. A house rule may loop, so each is visited once."""
    found = [skill]
    for slug in found:
        if entry := rules.find(Skill, slug):
            found.extend([other for other in entry.specialities if other not in found])
    return tuple(found)


@lru_cache(maxsize=256)
def specialities(rules: Rules, cascade: str) -> tuple[Skill, ...]:
    """The skills on offer in which a cascade's levels can be taken, however deep they lie."""
    beneath = family(rules, cascade)
    return tuple(s for s in rules.all(Skill) if s.slug in beneath and not s.specialities)


def levels(rules: Rules, sheet: ClassicSheet) -> Mapping[str, int]:
    """Every skill that is not untrained. A cascade stands at its best speciality."""
    return _levels(rules, tuple(sheet.skills.items()))


@lru_cache(maxsize=64)
def _levels(rules: Rules, written_down: tuple[tuple[str, int], ...]) -> Mapping[str, int]:
    """Kept, because a sheet asks again for each of its seventy skills."""
    skills = dict(written_down)
    known = dict(skills)
    for cascade in rules.all(Skill):
        if not cascade.specialities:
            continue
        members = family(rules, cascade.slug)
        if held := [skills[slug] for slug in members if slug in skills]:
            known[cascade.slug] = max(held)
            if max(held) > 0 or cascade.slug in skills:
                known = dict.fromkeys(members, 0) | known
    return known


def level(rules: Rules, sheet: ClassicSheet, skill: str) -> int | None:
    """None means untrained."""
    entry = rules.find(Skill, skill)
    if skill in sheet.skills and not (entry and entry.specialities):
        return sheet.skills[skill]
    return levels(rules, sheet).get(skill)


def skill_modifiers(rules: Rules, sheet: ClassicSheet, skill: str) -> list[Modifier]:
    name = rules.name(Skill, skill)
    if (held := level(rules, sheet, skill)) is not None:
        return [Modifier(name, held)]
    untrained = Modifier(f"Untrained in {name}", UNTRAINED)
    knacks = (
        Modifier(knack.name, min(held, -UNTRAINED))
        for slug, held in sheet.skills.items()
        if held > 0 and (knack := rules.find(Skill, slug)) and knack.eases_untrained
    )
    best = max(knacks, key=lambda knack: knack.value, default=None)
    return [untrained, best] if best else [untrained]


def written(rules: Rules, skill: str, held: int) -> str:
    """As the book writes it: "Piloting-2"."""
    return f"{rules.name(Skill, skill)}-{held}"


def alphabetical(rules: Rules, skills: dict[str, int]) -> dict[str, int]:
    return dict(sorted(skills.items(), key=lambda pair: rules.name(Skill, pair[0]).casefold()))
