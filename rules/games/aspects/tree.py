"""The way down from an aspect to a competency, and what each step adds to a check."""

from rules.engine.checks import Modifier, Subject, total_of
from rules.engine.errors import RuleError
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Aspect, Characteristic, KnowledgeArea, SkillLevel
from rules.games.aspects.options import Rules

UNTRAINED = -3

Path = tuple[Modifier, ...]


def characteristics_of(rules: Rules, aspect: str) -> list[Characteristic]:
    return [each for each in rules.all(Characteristic) if each.aspect == aspect]


def known_areas(rules: Rules, hero: Hero) -> list[str]:
    """In the book's order, followed by any that these rules do not offer."""
    offered = [area.slug for area in rules.all(KnowledgeArea) if area.slug in hero.skills]
    return offered + sorted(hero.skills.keys() - set(offered))


def untrained_areas(rules: Rules, hero: Hero) -> list[str]:
    return [area.slug for area in rules.all(KnowledgeArea) if area.slug not in hero.skills]


def branch(rules: Rules, area: str) -> str:
    """Where a knowledge area hangs: "Physical › Stamina"."""
    return " › ".join(step.origin for step in _above(rules, Hero(), area)) or "Other"


def level_title(rules: Rules, level: int) -> str:
    titles = [each.name for each in rules.all(SkillLevel) if each.level == level]
    return ", ".join([f"Level {level}", *titles[:1]])


def talent(rules: Rules, hero: Hero, area: str) -> int:
    """What a hero brings to a knowledge area before any training."""
    return total_of(_above(rules, hero, area))


def aspect_path(rules: Rules, hero: Hero, slug: str) -> Path:
    return (Modifier(rules.name(Aspect, slug), hero.aspect(slug)),)


def characteristic_path(rules: Rules, hero: Hero, slug: str) -> Path:
    entry = rules.get(Characteristic, slug)
    return (
        *aspect_path(rules, hero, entry.aspect),
        Modifier(entry.name, hero.characteristic(slug)),
    )


def skill_path(rules: Rules, hero: Hero, area: str) -> Path:
    name = rules.name(KnowledgeArea, area)
    if area in hero.skills:
        return (*_above(rules, hero, area), Modifier(name, hero.skills[area]))
    return (*_above(rules, hero, area), Modifier(f"Untrained in {name}", UNTRAINED))


def competency_path(rules: Rules, hero: Hero, key: str) -> Path:
    competency = hero.competencies[key]
    path = skill_path(rules, hero, competency.area)
    if competency.area not in hero.skills:
        return path
    return (*path, Modifier(competency.name, competency.level))


def _above(rules: Rules, hero: Hero, area: str) -> Path:
    entry = rules.find(KnowledgeArea, area)
    return characteristic_path(rules, hero, entry.characteristic) if entry else ()


def may_attempt(rules: Rules, hero: Hero, area: str) -> bool:
    return area in hero.skills or rules.options.untrained


def subject_for(rules: Rules, hero: Hero, key: str) -> Subject:
    tech_level = hero.native_tech_level(rules)
    match key.split(":", 1):
        case ["aspect", slug]:
            title, path = rules.get(Aspect, slug).name, aspect_path(rules, hero, slug)
        case ["characteristic", slug]:
            title, path = rules.name(Characteristic, slug), characteristic_path(rules, hero, slug)
        case ["skill", slug] if slug in hero.skills or rules.find(KnowledgeArea, slug):
            _require_training(rules, hero, slug)
            title, path = rules.name(KnowledgeArea, slug), skill_path(rules, hero, slug)
        case ["competency", row] if row in hero.competencies:
            competency = hero.competencies[row]
            _require_training(rules, hero, competency.area)
            title = f"{competency.name} ({rules.name(KnowledgeArea, competency.area)})"
            path = competency_path(rules, hero, row)
            if competency.tech_level is not None:
                tech_level = competency.tech_level
        case _:
            raise RuleError("That is not something this hero can roll.")
    return Subject(key, title, path, {"tech_level": tech_level})


def _require_training(rules: Rules, hero: Hero, area: str) -> None:
    if not may_attempt(rules, hero, area):
        name = rules.name(KnowledgeArea, area)
        raise RuleError(
            f"{name} is not on this sheet, and these rules allow no untrained attempts."
        )
