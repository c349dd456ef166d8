"""Levels in the 33 environs and the four gravities."""

from rules.games.universe.kinds import Environ, Gravity
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet

URBAN = "urban"
URBAN_TERRAIN = 3
LOWEST_ENVIRON = -6
HIGHEST_ENVIRON = 6
HIGHEST_URBAN = 6
LOWEST_GRAVITY = -5
HIGHEST_GRAVITY = 5


def environs_from(rules: Rules, home: Environ, level: int) -> dict[str, int]:
    return {e.slug: max(level - home.steps_to(e), LOWEST_ENVIRON) for e in rules.all(Environ)}


def gravities_from(rules: Rules, home: Gravity, level: int) -> dict[str, int]:
    bands = sorted({home, *rules.all(Gravity)}, key=lambda gravity: gravity.low)
    return {
        each.slug: max(level - 2 * abs(place - bands.index(home)), LOWEST_GRAVITY)
        for place, each in enumerate(bands)
    }


def raise_environ(sheet: UniverseSheet, slug: str, levels: int = 1) -> None:
    sheet.environs[slug] = min(sheet.environs.get(slug, 0) + levels, HIGHEST_ENVIRON)


def study_environ(rules: Rules, sheet: UniverseSheet, slug: str, points: int = 1) -> None:
    """A Skill Point raises an environ's neighbours with it."""
    studied = rules.get(Environ, slug)
    for environ in rules.all(Environ):
        if studied.steps_to(environ) <= 1:
            raise_environ(sheet, environ.slug, points)
