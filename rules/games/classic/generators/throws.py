"""Throws made for someone whose skill the referee gives as a number."""

from rules.engine.fields import Number
from rules.engine.generators import Scribe
from rules.games.classic.skills.levels import UNTRAINED

HIGHEST_LEVEL = 15


def skill_field(name: str, label: str, default: int | None = 1) -> Number:
    return Number(
        name, label, 0, HIGHEST_LEVEL, default=default, optional=True, help="Blank if untrained."
    )


def skill_dm(level: int | None) -> int:
    return UNTRAINED if level is None else level


def effect(scribe: Scribe, dm: int, target: int) -> int:
    return scribe.roll("2d6") + dm - target
