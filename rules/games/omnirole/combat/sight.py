"""What darkness and bad eyes do in a fight (OMNIROLE, 5.3.3 and 5.7.3.3)."""

from rules.games.omnirole.combat import fray, vitals
from rules.games.omnirole.combat.fray import Battle, Fighter
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.powers.body import level_of
from rules.games.omnirole.prices import half_up

DARK = -100
ONE_EYE = -10


def one_eyed(figures: Figures) -> bool:
    return bool(figures.handicap("one-eye")) or vitals.disabled(figures.sheet, "eye")


def _darkness(battle: Battle, fighter: Fighter) -> int:
    figures, dm = fray.figures(battle, fighter), int(battle.settings.get("light") or 0)
    if vitals.nature(fighter.sheet) != "living":
        return 0
    if figures.handicap("blind") or fray.BLIND in fighter.conditions:
        return DARK
    if not dm or vitals.gifted(battle.rules, fighter.sheet, "true-night-vision"):
        return 0
    lenses = 1 + level_of(battle.rules, fighter.sheet, "eyes-light-intensification")
    eyes = max(2 ** figures.advantage("night-vision"), lenses)
    return dm if dm == DARK else -half_up(-dm / eyes)


def blinded(battle: Battle, fighter: Fighter) -> bool:
    return _darkness(battle, fighter) == DARK


def gloom(battle: Battle, fighter: Fighter, *, ranged: bool = False) -> int:
    """The DM to attack."""
    if not (dm := _darkness(battle, fighter)):
        return 0
    practice = PER_LEVEL * fray.figures(battle, fighter).advantage("blindfighting")
    return min(dm * (1 + ranged) + practice, 0)


def to_parry(battle: Battle, fighter: Fighter) -> int:
    """A dodge suffers half as much."""
    if blinded(battle, fighter):
        return gloom(battle, fighter)
    return ONE_EYE * one_eyed(fray.figures(battle, fighter))
