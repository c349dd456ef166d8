"""Children, whose attributes start from a lower average and grow for free (OMNIROLE, 2.19)."""

from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import AVERAGE, Boost, OmniSheet

GROWN_AT = 18
POINTS_A_YEAR = 5

_COLUMNS = (
    ("strength", "health"),
    ("appearance", "dexterity", "reaction"),
    ("intelligence",),
    ("charisma",),
)
_AVERAGES_UP_TO = {
    1: (1, 2, 2, 1),
    3: (3, 3, 4, 2),
    5: (5, 5, 5, 3),
    8: (6, 6, 6, 4),
    11: (7, 7, 7, 5),
    13: (8, 8, 8, 6),
    15: (9, 9, 9, 8),
    17: (10, 9, 10, 9),
}


def years_to_grow(sheet: OmniSheet) -> int:
    return max(GROWN_AT - sheet.age, 0) if sheet.child and sheet.age is not None else 0


def boosts(rules: Rules, sheet: OmniSheet) -> list[Boost]:
    if not (years := years_to_grow(sheet)):
        return []
    averages = next(row for age, row in _AVERAGES_UP_TO.items() if GROWN_AT - years <= age)
    return [
        Boost("Youth", slug, average - AVERAGE)
        for slugs, average in zip(_COLUMNS, averages, strict=True)
        for slug in slugs
        if average != AVERAGE
    ]
