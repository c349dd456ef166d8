"""A parry or block, which is rolled for the defender when a blow would hit."""

from math import ceil

from rules.engine.checks import Modifier
from rules.engine.dice import Dice
from rules.games.coda.combat import arms, fray, maneuvers, nerve, targeting
from rules.games.coda.combat.fray import Battle, Fighter
from rules.games.coda.combat.kinds import Weapon
from rules.games.coda.combat.state import Blow
from rules.games.coda.rolling import CodaCheck

PARRY, DEFENSIVE = "parry", "defensive"
DEFENSIVE_BONUS = 3
CHARGE_PENALTY = -3
ROUNDHOUSE_BONUS = 2


def in_hand(battle: Battle, fighter: Fighter) -> list[Weapon]:
    every = arms.weapons(battle.rules, fighter.sheet)
    return [each for each in every if each.slug not in fighter.state.dropped]


def _check(battle: Battle, fighter: Fighter, arm: Weapon, blow: Blow) -> CodaCheck:
    footing = fighter.state
    return fray.attempt(
        battle,
        fighter,
        f"weapon:{arm.slug}",
        blow.tn + blow.margin,
        Modifier("Parry", arm.parry or 0),
        Modifier("Shield", targeting.shield(battle, fighter)),
        Modifier("Charged", CHARGE_PENALTY * footing.round.charged),
        Modifier("Defensive Attack", DEFENSIVE_BONUS * footing.defensive),
        Modifier("Cross", footing.guard * (arm.slug == arms.UNARMED)),
        Modifier("A slow punch", ROUNDHOUSE_BONUS * (blow.maneuver == maneuvers.ROUNDHOUSE)),
        fray.strain(fighter, 1),
    )


def parried(battle: Battle, attacker: Fighter, blow: Blow, dice: Dice) -> bool:
    fighter = battle.fighters[blow.target]
    unable = fray.plight(battle.rules, fighter) or fray.FROZEN in fighter.conditions
    means = [each for each in in_hand(battle, fighter) if each.parry is not None]
    willing = blow.reaction in (PARRY, DEFENSIVE) and blow.band < 0 and not fighter.state.lunged
    if not (willing and means) or unable or fray.overreach(fighter, 1):
        return False
    fighter.state.defensive = blow.reaction == DEFENSIVE
    checks = (_check(battle, fighter, arm, blow) for arm in means)
    check = max(checks, key=lambda each: each.odds().success)
    result = check.roll(dice)
    fray.spend(fighter, 1)
    fighter.state.guard = 0
    margin = nerve.rescue(battle, fighter, check.key, result.margin)
    verb, total = "parries" if margin >= 0 else "fails to parry", check.target + margin
    battle.tell(f"{fighter.name} {verb}: {total} against {check.target}.")
    nikyo = arms.knack(battle.rules, fighter.sheet, "nikyo")
    if nikyo and margin > 0 and check.key == f"weapon:{arms.UNARMED}":
        fighter.state.wards[attacker.key] = margin if nikyo > 1 else ceil(margin / 2)
    return margin >= 0
