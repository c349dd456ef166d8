"""Damage and its mending, in a fight or out of one."""

from dataclasses import dataclass

from rules.engine.dice import Dice, Die
from rules.engine.prompts import Roll
from rules.games.coda import vitals
from rules.games.coda.options import Rules
from rules.games.coda.rolling import SIDES, exploded, shown
from rules.games.coda.sheet import CodaSheet

WEARINESS_TN = 10
SUPERIOR = 6
EXTRAORDINARY = 11


def grade(margin: int) -> int:
    """0 for a Marginal or Complete Success, 1 for a Superior and 2 for an Extraordinary one."""
    return (margin >= SUPERIOR) + (margin >= EXTRAORDINARY)


def success_levels(margin: int) -> int:
    return grade(margin) + (margin >= 0) + (margin >= 1)


def roll_damage(dice: Dice, count: int, bonus: int = 0) -> int:
    """It explodes as a test does, and is at least 1 before armor."""
    thrown = exploded(dice, [Die(SIDES, dice.roll(SIDES)) for _ in range(count)])
    return max(shown(thrown) + bonus, 1)


@dataclass
class Damage(Roll):
    """Its `dice` are plain d6, as in "2d6"."""

    def _total(self, dice: Dice) -> int:
        return roll_damage(dice, int(self.dice.partition("d")[0]), self.modifier)


def in_words(rules: Rules, sheet: CodaSheet) -> str:
    return "Dead" if vitals.is_dead(rules, sheet) else vitals.wound_level(rules, sheet).name


def to_kill(rules: Rules, sheet: CodaSheet) -> int:
    return max(vitals.most_wounds(rules, sheet) - sheet.wounds + 1, 1)


def hurt(rules: Rules, sheet: CodaSheet, points: int, name: str = "") -> str:
    sheet.wounds += points
    sheet.condition.tended = False
    return f"{name or sheet.name} takes {points} damage: {in_words(rules, sheet)}."


def mend(rules: Rules, sheet: CodaSheet, points: int) -> str:
    points = min(points, sheet.wounds)
    sheet.wounds -= points
    return f"{sheet.name} recovers {points}: {in_words(rules, sheet)}."


def tire(rules: Rules, sheet: CodaSheet) -> str:
    sheet.weariness += not vitals.is_exhausted(rules, sheet)
    return f"{sheet.name} is {vitals.weariness_level(rules, sheet).name}."


def healing_target(rules: Rules, sheet: CodaSheet) -> int:
    """The TN of First Aid and of the weekly Stamina test: 5 when Healthy, up to 30."""
    return 5 + 5 * vitals.wound_level(rules, sheet).step


def aid_barred(rules: Rules, sheet: CodaSheet) -> str:
    if vitals.is_dead(rules, sheet):
        return f"{sheet.name} is past help."
    if not sheet.wounds:
        return f"{sheet.name} is unhurt."
    return "These wounds have had First Aid already." if sheet.condition.tended else ""


def first_aid(rules: Rules, sheet: CodaSheet) -> str:
    """A success clears the wound level that the patient is in."""
    sheet.condition.tended = True
    return mend(rules, sheet, (sheet.wounds - 1) % vitals.health(rules, sheet) + 1)
