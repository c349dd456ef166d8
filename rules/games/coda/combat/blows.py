"""What comes of an attack that hits."""

from rules.engine import notation
from rules.engine.checks import Modifier
from rules.engine.dice import Dice
from rules.engine.time import counted
from rules.games.coda.combat import arms, fray, harm
from rules.games.coda.combat.fray import Battle, Deed, Fighter
from rules.games.coda.combat.kinds import EnergySetting, Location, Maneuver, Weapon
from rules.games.coda.combat.state import Blow
from rules.games.coda.naming import skill_name
from rules.games.coda.rolling import SIDES

PARRY, DEFENSIVE = "parry", "defensive"
COUP, STUN, DISARM = "coup-de-grace", "stun-attack", "disarm"
DEFENSIVE_BONUS = 3
CHARGE_PENALTY = -3

_STUNS = ((5, "3d6", 3, -5), (10, "2d6+3", 10, -9), (15, "1d6", 100, -12))
"""By grade of success: the Stamina TN, dice, the rounds in each pip, and the woozy penalty."""


def land(battle: Battle, actor: Fighter, blow: Blow, dice: Dice) -> bool:
    """Whether it got past the defender's parry."""
    target = battle.fighters[blow.target]
    if _parried(battle, target, blow, dice):
        return False
    deed, arm = Deed(battle, actor, [target]), arms.weapon(battle.rules, actor.sheet, blow.weapon)
    battle.tell(f"{actor.name} hits {target.name}.")
    special = {STUN: _stun, DISARM: _disarm, "grab": _grab, "trip": _trip}
    if effect := special.get(blow.maneuver):
        effect(deed, blow, dice)
    else:
        _injure(deed, arm, blow, dice)
    return True


def in_hand(battle: Battle, fighter: Fighter) -> list[Weapon]:
    every = arms.weapons(battle.rules, fighter.sheet)
    return [each for each in every if each.slug not in fighter.state.dropped]


def _parried(battle: Battle, fighter: Fighter, blow: Blow, dice: Dice) -> bool:
    unable = fray.plight(battle.rules, fighter) or fray.FROZEN in fighter.conditions
    spent = fray.excess(fighter, 1) > fray.MOST_EXTRA
    if blow.reaction not in (PARRY, DEFENSIVE) or blow.band >= 0 or unable or spent:
        return False
    fighter.state.defensive = blow.reaction == DEFENSIVE
    extra = [
        Modifier("Shield", arms.shield_bonus(battle.rules, fighter.sheet)),
        Modifier("Charged", CHARGE_PENALTY * fighter.state.round.charged),
        Modifier("Defensive Attack", DEFENSIVE_BONUS * fighter.state.defensive),
        fray.strain(fighter, 1),
    ]
    total = blow.tn + blow.margin
    checks = [
        fray.attempt(battle, fighter, f"weapon:{a.slug}", total, Modifier("Parry", a.parry), *extra)
        for a in in_hand(battle, fighter)
        if a.parry is not None
    ]
    if not checks:
        return False
    result = max(checks, key=lambda check: check.odds().success).roll(dice)
    fray.spend(fighter, 1)
    verb = "parries" if result.outcome.success else "fails to parry"
    battle.tell(f"{fighter.name} {verb}: {result.total} against {total}.")
    return result.outcome.success


def _injure(deed: Deed, arm: Weapon, blow: Blow, dice: Dice) -> None:
    battle, rules, target = deed.battle, deed.battle.rules, deed.target
    setting, place = rules.find(EnergySetting, blow.setting), rules.find(Location, blow.location)
    grade, source = harm.grade(blow.margin), f"{deed.actor.name} ({arm.name})"
    if (setting and setting.kills) or (place and grade == 2 and place.worst == "dead"):
        fray.wound(battle, target, harm.to_kill(rules, target.sheet), f"{source}, a killing blow")
        return
    if setting and setting.stun:
        _shock(deed, setting, dice)
    points = _damage(deed, arm, blow, dice)
    if points and blow.band >= 0:
        points = fray.past_cover(battle, target, points)
    if points:
        fray.strike(battle, target, points, source)
    if place and grade and place.bleeding:
        target.state.bleeding += place.bleeding
        battle.tell(f"{target.name} bleeds until given First Aid.")
    if place and grade == 2 and place.worst:
        battle.tell(f"{target.name} earns the Crippled flaw: {place.name.lower()}.")
    if blow.maneuver == "charge":
        force = Modifier("Charge", harm.success_levels(blow.margin))
        if (feet := fray.contest(deed, fray.STRENGTH, fray.STRENGTH, dice, force)) > 0:
            battle.tell(f"{target.name} is knocked back {feet} ft.")
        if feet >= 10:
            fray.strike(battle, target, harm.roll_damage(dice, feet // 10), "being knocked back")


def _damage(deed: Deed, arm: Weapon, blow: Blow, dice: Dice) -> int:
    rules, steps = deed.battle.rules, max(blow.band, 0)
    source = rules.find(EnergySetting, blow.setting) or arm
    if not source.dice:
        return max(source.bonus, 0)
    count = max(source.dice - arm.fading_dice * steps, 0)
    bonus = source.bonus - arm.fading * steps + arm.muscle * deed.actor.sheet.modifier("strength")
    if blow.maneuver == COUP:
        return 2 * max(SIDES * count + bonus, 1) * harm.success_levels(blow.margin)
    if place := rules.find(Location, blow.location):
        count += place.dice[harm.grade(blow.margin)]
    if (skill := skill_name(arm.skill)).branch == "Bows" and (grade := harm.grade(blow.margin)):
        count += deed.actor.sheet.ranks(skill) // (4 if grade == 1 else 3)
    bonus += rules.get(Maneuver, blow.maneuver).damage + 2 * blow.power
    points = harm.roll_damage(dice, count, bonus)
    return points * 3 // 2 if blow.maneuver == "charge" else points


def _knock_out(deed: Deed, rounds: int) -> None:
    fray.afflict(deed.target, fray.UNCONSCIOUS, rounds)
    deed.battle.tell(f"{deed.target.name} is unconscious for {counted(rounds, 'round')}.")


def _shock(deed: Deed, setting: EnergySetting, dice: Dice) -> None:
    if fray.resists(deed.battle, deed.target, fray.STAMINA, setting.stun, dice) < 0:
        _knock_out(deed, setting.minutes * fray.ROUNDS_A_MINUTE)


def _stun(deed: Deed, blow: Blow, dice: Dice) -> None:
    target, pips, length, penalty = _STUNS[harm.grade(blow.margin)]
    margin = fray.resists(deed.battle, deed.target, fray.STAMINA, target, dice)
    if margin >= harm.EXTRAORDINARY:
        deed.battle.tell(f"{deed.target.name} shrugs it off.")
        return
    rounds = notation.roll(pips, dice) * length // (1 + harm.grade(margin))
    if margin < 0:
        _knock_out(deed, rounds)
    else:
        deed.target.state.woozy = penalty
        fray.afflict(deed.target, fray.WOOZY, rounds)
        deed.battle.tell(f"{deed.target.name} is woozy for {counted(rounds, 'round')}.")


def _disarm(deed: Deed, blow: Blow, dice: Dice) -> None:
    battle, target = deed.battle, deed.target
    held = [each for each in in_hand(battle, target) if each.slug != arms.UNARMED]
    total = blow.tn + blow.margin - 5 * (blow.band >= 0)
    if held and fray.resists(battle, target, fray.STRENGTH, total, dice) <= 0:
        target.state.dropped.append(held[0].slug)
        battle.tell(f"{target.name} drops the {held[0].name}.")
    else:
        battle.tell(f"{target.name} drops nothing.")


def _grab(deed: Deed, blow: Blow, dice: Dice) -> None:
    deed.target.state.held_by = deed.actor.key
    deed.battle.tell(f"{deed.target.name} is held fast.")


def _trip(deed: Deed, blow: Blow, dice: Dice) -> None:
    if fray.contest(deed, "attribute:agility", "attribute:agility", dice) >= 0:
        fray.afflict(deed.target, fray.PRONE)
        deed.battle.tell(f"{deed.target.name} falls prone.")
