from rules.engine.dice import Dice, pick
from rules.engine.entries import NameList


def invent_name(names: NameList, dice: Dice) -> str:
    return " ".join(pick(dice, part) for part in (names.given, names.family) if part)
