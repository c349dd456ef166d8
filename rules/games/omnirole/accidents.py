"""What a failure leads to when the check was dangerous (OMNIROLE, 4.2.3)."""

from collections.abc import Iterator

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.fields import Values
from rules.engine.settling import dice_for
from rules.engine.time import counted
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, SIDES

_RISKS = {"hasty": 2, "cautious": 0.5}
_LEVEL_FROM = (4, 9, 12)


def accidents(situation: Values, result: Result, dice: Dice) -> Iterator[str]:
    pace = situation.get("pace", "")
    if result.outcome.success or not (situation.get("dangerous") or pace == "hasty"):
        return
    disaster, dice = result.outcome == DISASTER, dice_for("accident", dice)
    cause = "A disaster is always an accident, of twice the harm."
    if not disaster:
        chance, face = min(half_up(-result.margin * _RISKS.get(pace, 1)), SIDES), dice.roll(SIDES)
        cause = f"The risk of an accident was {chance}%, and the d100 showed {face}."
        if face > chance:
            yield f"{cause} None happens."
            return
    sides = 10 if pace == "cautious" else 12
    face = dice.roll(sides)
    levels = sum(face >= least for least in _LEVEL_FROM) * (1 + disaster)
    harm = f"{counted(levels, 'level')} of damage" if levels else "only superficial damage"
    yield f"{cause} The d{sides} shows {face}: {harm}."
