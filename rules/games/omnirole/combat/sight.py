"""What darkness and bad eyes do in a fight (OMNIROLE, 5.3.3 and 5.7.3.3)."""

from rules.games.omnirole.combat import fray, vitals
from rules.games.omnirole.combat.fray import Battle, Fighter
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.powers.body import level_of
from rules.games.omnirole.prices import half_up

DARK = -100
ONE_EYE = -10
WORST_WITH_OTHER_SIGHT = -10


def one_eyed(figures: Figures) -> bool:
    return bool(figures.handicap("one-eye")) or vitals.disabled(figures.sheet, "eye")


def _sees_otherwise(battle: Battle, fighter: Fighter) -> bool:
    """By echo or by warmth. Only the second needs eyes."""
    blind = fray.figures(battle, fighter).handicap("blind") or fray.BLIND in fighter.conditions
    senses = ["sonar"] if blind else ["sonar", "infravision", "eyes-infravision"]
    return any(vitals.gifted(battle.rules, fighter.sheet, each) for each in senses)


def _eased(battle: Battle, fighter: Fighter, dm: int) -> int:
    worse = dm < WORST_WITH_OTHER_SIGHT
    return WORST_WITH_OTHER_SIGHT if worse and _sees_otherwise(battle, fighter) else dm


def fog(battle: Battle, fighter: Fighter, *, ranged: bool = False) -> int:
    return _eased(battle, fighter, int(battle.settings.get("fog") or 0) * (1 + ranged))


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
    return _eased(battle, fighter, _darkness(battle, fighter)) == DARK


def gloom(battle: Battle, fighter: Fighter, *, ranged: bool = False) -> int:
    """The DM to attack."""
    if not (dm := _darkness(battle, fighter)):
        return 0
    practice = PER_LEVEL * fray.figures(battle, fighter).advantage("blindfighting")
    return min(_eased(battle, fighter, dm * (1 + ranged)) + practice, 0)


def to_parry(battle: Battle, fighter: Fighter) -> int:
    """A dodge suffers half as much."""
    if blinded(battle, fighter):
        return gloom(battle, fighter)
    return ONE_EYE * one_eyed(fray.figures(battle, fighter))
