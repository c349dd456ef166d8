"""Psionic Strength: what it adds to a check, and how it is spent and recovered."""

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Number
from rules.engine.prompts import Build, Steps
from rules.engine.time import counted
from rules.games.classic.combat.wounds import allocate
from rules.games.classic.psionics.state import Psionics
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sheet import ClassicSheet, characteristic_dm

INHIBITED = Modifier("Inhibitor drug", -4)
HOURS_BEFORE_RECOVERY = 3


def strength_modifiers(psionics: Psionics) -> list[Modifier]:
    own = Modifier("Psionic Strength", characteristic_dm(psionics.points))
    return [own, INHIBITED] if psionics.inhibited else [own]


def spend(sheet: ClassicSheet, cost: int) -> list[str]:
    psionics = sheet.psionics
    paid = min(cost, psionics.points)
    from_boost = min(paid, psionics.boost)
    psionics.boost -= from_boost
    psionics.spent += paid - from_boost
    said = [f"Spent {counted(paid, 'point')} of Psionic Strength, leaving {psionics.points}."]
    if excess := cost - paid:
        taken = min(excess, sheet.current("endurance"))
        allocate(sheet, excess, "endurance")
        beyond = f", and {excess - taken} to Strength or Dexterity" if excess > taken else ""
        said.append(f"The overreach deals {taken} damage to Endurance{beyond}.")
    return said


def restore(psionics: Psionics, points: int) -> int:
    """Give back spent points, and say how many."""
    spent = min(psionics.spent, psionics.strength or 0)
    restored = min(points, spent)
    psionics.spent = spent - restored
    if not psionics.spent:
        psionics.regenerated = False
    return restored


def require_recovery(psionics: Psionics) -> None:
    if psionics.inhibited:
        raise RuleError("No Psionic Strength returns until you shake off the inhibitor drug.")


def recover(tale: ClassicTale) -> Steps[None]:
    psionics = tale.sheet.psionics
    if not (psionics.spent or psionics.boost):
        raise RuleError("Your Psionic Strength is already whole.")
    require_recovery(psionics)
    in_full = HOURS_BEFORE_RECOVERY + psionics.spent
    values = yield from Build(
        "rest",
        "Recover Psionic Strength",
        [Number("hours", "Hours since you last used a power", 1, 9999, default=in_full)],
        text=f"After {HOURS_BEFORE_RECOVERY} hours, each further hour gives back a point. "
        "Any boost from a drug wears off.",
    )
    restored = restore(psionics, max(values["hours"] - HOURS_BEFORE_RECOVERY, 0))
    psionics.boost = 0
    tale.tell(
        f"Recovered {counted(restored, 'point')} of Psionic Strength in "
        f"{counted(values['hours'], 'hour')}, and has {psionics.points}."
    )
