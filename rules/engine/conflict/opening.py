"""The usual start of a fight on foot: two sides, some way apart, and one perhaps unready."""

from rules.engine.conflict.battle import FOES, HEROES, Zone
from rules.engine.fields import Option

EITHER_SIDE = (Option("", "Nobody"), Option(HEROES, "The heroes"), Option(FOES, "The foes"))


def facing(apart: float) -> list[Zone]:
    if not apart:
        return [Zone("The fray", 0)]
    return [Zone("The near side", 0), Zone("The far side", apart)]
