"""The book's price tables, in character points."""

from fractions import Fraction
from functools import cache
from math import ceil, floor

from rules.games.omnirole.kinds import Skill, Table

UNIVERSAL_DISCOUNT = 5
_FIRST_MULTIPLIERS = (0, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20)


def half_up(number: Fraction | float) -> int:
    return floor(number + Fraction(1, 2))


def attribute_cost(level: int) -> int:
    beyond = max(level - 20, 0)
    return 20 * (level - 10) + 5 * beyond * (beyond + 1) // 2


def luck_cost(level: int) -> int:
    if level < 3:
        return (-100, -50, -20)[max(level, 0)]
    return 10 * (level - 3) * (level + 2)


@cache
def multiplier(table: Table, level: int) -> int:
    """Past level 10, the step doubles (physical) or grows by one (mental) every five levels."""
    bands = ((each - 11) // 5 for each in range(11, level + 1))
    steps = (4 << band if table == "physical" else 3 + band for band in bands)
    return _FIRST_MULTIPLIERS[min(level, 10)] + sum(steps)


@cache
def level_cost(table: Table, difficulty: int, level: int, *, universal: bool = False) -> int:
    """Psi skills use the physical table, and spells the mental one."""
    if level <= 0:
        return 0
    return ceil((multiplier(table, level) - UNIVERSAL_DISCOUNT * universal) * difficulty / 2)


def skill_cost(skill: Skill, level: int) -> int:
    cost = level_cost(skill.table, skill.difficulty, level, universal=skill.universal)
    return ceil(cost / 2) if skill.hobby else cost
