"""Courage in a fight, where it is counted by the round."""

from math import ceil

from rules.engine import conflict
from rules.games.coda import vitals
from rules.games.coda.checks import CHECKS
from rules.games.coda.combat.state import Footing
from rules.games.coda.courage import courage_worth, denied
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.subjects import Particulars

Battle = conflict.Battle[CodaOptions, CodaSheet, Footing]
Fighter = conflict.Fighter[CodaSheet, Footing]


def left(rules: Rules, fighter: Fighter) -> int:
    return vitals.courage_left(rules, fighter.sheet) + fighter.state.valor


def to_hand(rules: Rules, fighter: Fighter) -> int:
    """What can still be spent in this round."""
    allowed = vitals.courage_limit(rules, fighter.sheet) - fighter.state.round.courage
    return max(min(left(rules, fighter), allowed), 0)


def worth(rules: Rules, fighter: Fighter, key: str) -> int:
    """What a point adds to a test, or 0 if a flaw forbids it."""
    test = Particulars.of(CHECKS.subject(rules, fighter.sheet, key))
    return 0 if denied(rules, fighter.sheet, test) else courage_worth(rules, fighter.sheet, test)


def needed(rules: Rules, fighter: Fighter, key: str, margin: int) -> tuple[int, int]:
    """The points that would save a failed test, and its margin then. None, if too few are left."""
    most = to_hand(rules, fighter)
    if margin < 0 and most and (each := worth(rules, fighter, key)) > 0:
        points = ceil(-margin / each)
        if points <= most:
            return points, margin + each * points
    return 0, margin


def spend(battle: Battle, fighter: Fighter, points: int) -> None:
    footing = fighter.state
    borrowed = min(points, footing.valor)
    footing.valor -= borrowed
    fighter.sheet.courage_spent += points - borrowed
    footing.round.courage += points
    battle.tell(f"{fighter.name} spends {points} Courage.")


def rescue(battle: Battle, fighter: Fighter, key: str, margin: int) -> int:
    """The margin of a test, once a resolute fighter has spent what it takes to pass."""
    if not fighter.state.resolute:
        return margin
    points, margin = needed(battle.rules, fighter, key, margin)
    if points:
        spend(battle, fighter, points)
    return margin
