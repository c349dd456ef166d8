"""Experience Points: earned from the digits of a roll, and spent on the next level."""

from collections.abc import Collection

from rules.engine.time import counted
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet

FIRST_LEVEL_IF_FAMILIAR = 3
FIRST_LEVEL_IF_UNKNOWN = 8
PSIONIC_MIND = 4

GRID_SKILLS = frozenset({"environs", "gravity", "urban"})
"""These have places of their own on the sheet, and rise by the referee's award."""


def cap(sheet: UniverseSheet, skill: Skill) -> int:
    return min(skill.maximum, sheet.full(skill.limit)) if skill.limit else skill.maximum


def cost(sheet: UniverseSheet, skill: str) -> int:
    """Of the next level."""
    if level := sheet.level(skill):
        return level + 1
    return FIRST_LEVEL_IF_FAMILIAR if skill in sheet.skills else FIRST_LEVEL_IF_UNKNOWN


def can_learn(sheet: UniverseSheet, skill: Skill) -> bool:
    if skill.category == "psionic" and sheet.full(MENTAL_POWER) < PSIONIC_MIND:
        return False
    return skill.slug not in GRID_SKILLS and sheet.level(skill.slug) < cap(sheet, skill)


def is_due(sheet: UniverseSheet, skill: Skill) -> bool:
    earned = sheet.experience.get(skill.slug, 0)
    return can_learn(sheet, skill) and earned >= cost(sheet, skill.slug)


def shows(roll: int, digits: Collection[int], *, one_die: bool = False) -> bool:
    """Whether either percentile die shows one of the digits. 100 is 00, and a d10's 10 is 0."""
    return roll % 10 in digits or (not one_die and roll // 10 % 10 in digits)


def award(rules: Rules, sheet: UniverseSheet, slug: str, points: int = 1) -> list[str]:
    skill = rules.find(Skill, slug)
    if not skill or not can_learn(sheet, skill):
        return []
    earned = sheet.experience[slug] = sheet.experience.get(slug, 0) + points
    needed, level = cost(sheet, slug), sheet.level(slug) + 1
    progress = "enough" if earned >= needed else f"{earned} of {needed}"
    gained = counted(points, "Experience Point")
    return [f"{gained} in {skill.name}: {progress} for level {level}."]


def earn(
    rules: Rules,
    sheet: UniverseSheet,
    slug: str,
    roll: int,
    digits: Collection[int] | None = None,
    *,
    one_die: bool = False,
) -> list[str]:
    """What any roll with a skill does to the sheet: it uses up a psionic boost, or else earns a
    point if it shows one of the `digits`, which are the skill's own unless given."""
    skill = rules.find(Skill, slug)
    if not skill:
        return []
    if sheet.boosts.pop(slug, None) is not None:
        return [f"The boost to {skill.name} is spent."]
    lucky = shows(roll, skill.digits if digits is None else digits, one_die=one_die)
    return award(rules, sheet, slug) if lucky else []
