"""What comes of an attack that hits."""

from rules.engine import notation
from rules.engine.checks import Modifier
from rules.engine.dice import Dice, RecordedDice
from rules.engine.fields import signed
from rules.engine.time import counted
from rules.games.coda.combat import arms, fray, harm, maneuvers, nerve, parrying
from rules.games.coda.combat.fray import Battle, Deed, Fighter
from rules.games.coda.combat.kinds import EnergySetting, Location, Maneuver, Weapon
from rules.games.coda.combat.state import Blow
from rules.games.coda.naming import skill_name
from rules.games.coda.rolling import SIDES

COURAGE_A_DEGREE = 2
TUMBLE_TN = 12
SMASH = "flying-smash"

_STUNS = ((5, "3d6", 3, -5), (10, "2d6+3", 10, -9), (15, "1d6", 100, -12))
"""By grade of success: the Stamina TN, dice, the rounds in each pip, and the woozy penalty."""


def land(battle: Battle, actor: Fighter, blow: Blow, dice: Dice) -> bool:
    """Whether it got past the defender's parry."""
    if parrying.parried(battle, actor, blow, dice):
        return False
    deed = Deed(battle, actor, [battle.fighters[blow.target]])
    arm = arms.in_mode(battle.rules, arms.weapon(battle.rules, actor.sheet, blow.weapon), blow.mode)
    battle.tell(f"{actor.name} hits {deed.target.name}.")
    if effect := _INSTEAD_OF_DAMAGE.get(blow.maneuver):
        effect(deed, blow, dice)
    else:
        _injure(deed, arm, _flinch(deed, blow) if blow.location else blow, dice)
        _follow_through(deed, arm, blow, dice)
    return True


def _flinch(deed: Deed, blow: Blow) -> Blow:
    """A called shot, less the degrees that a resolute victim buys off."""
    grade, affordable = harm.grade(blow.margin), nerve.to_hand(deed.battle.rules, deed.target)
    degrees = min(grade, affordable // COURAGE_A_DEGREE) * deed.target.state.resolute
    if not degrees:
        return blow
    nerve.spend(deed.battle, deed.target, degrees * COURAGE_A_DEGREE)
    return blow.model_copy(update={"margin": harm.SUPERIOR if grade > degrees else 1})


def _injure(deed: Deed, arm: Weapon, blow: Blow, dice: Dice) -> None:
    battle, rules, target = deed.battle, deed.battle.rules, deed.target
    setting, place = rules.find(EnergySetting, blow.setting), rules.find(Location, blow.location)
    grade, source = harm.grade(blow.margin), f"{deed.actor.name} ({arm.name})"
    if (setting and setting.kills) or (place and grade == 2 and place.worst == "dead"):
        fray.wound(battle, target, harm.to_kill(rules, target.sheet), f"{source}, a killing blow")
        return
    if setting and setting.stun:
        shock(battle, target, setting, dice)
    points, change = _damage(deed, arm, blow, dice), _armor_change(deed, arm, blow)
    if points and blow.band >= 0:
        points = fray.past_cover(battle, target, points)
    if blow.maneuver == maneuvers.COUP:
        points = _spared(deed, blow, points, change, dice)
    if points:
        fray.strike(battle, target, points, source, change)
    if place and grade and place.bleeding:
        target.state.bleeding += place.bleeding
        battle.tell(f"{target.name} bleeds until given First Aid.")
    if place and grade == 2 and place.worst:
        battle.tell(f"{target.name} earns the Crippled flaw: {place.name.lower()}.")


def _by_degree(figures: tuple[int, ...], arm: Weapon, blow: Blow) -> int:
    gripped = blow.maneuver == maneuvers.TWO_HANDED or not arm.both_hands
    return figures[min(harm.grade(blow.margin), len(figures) - 1)] if figures and gripped else 0


def _armor_change(deed: Deed, arm: Weapon, blow: Blow) -> int:
    armor = arms.worn(deed.battle.rules, deed.target.sheet)
    braced = armor.against_clubs if armor and skill_name(arm.skill).branch == "Clubs" else 0
    return braced - (0 if armor and armor.plate else _by_degree(arm.pierces, arm, blow))


def _damage(deed: Deed, arm: Weapon, blow: Blow, dice: Dice) -> int:
    rules, actor, steps = deed.battle.rules, deed.actor, max(blow.band, 0)
    source, maneuver = rules.find(EnergySetting, blow.setting) or arm, blow.maneuver
    if not source.dice:
        return max(source.bonus, 0)
    count = max(source.dice - arm.fading_dice * steps, 0)
    bonus = source.bonus - arm.fading * steps + arm.muscle * actor.sheet.modifier("strength")
    if maneuver == maneuvers.COUP:
        return 2 * max(SIDES * count + bonus, 1) * harm.success_levels(blow.margin)
    if place := rules.find(Location, blow.location):
        count += place.dice[harm.grade(blow.margin)]
    if (skill := skill_name(arm.skill)).branch == "Bows" and (grade := harm.grade(blow.margin)):
        count += actor.sheet.ranks(skill) // (4 if grade == 1 else 3)
    if not arms.armor_rating(rules, deed.target.sheet):
        bonus += _by_degree(arm.rends, arm, blow)
    way = rules.get(Maneuver, maneuver)
    upgrades = max(maneuvers.level(rules, actor, arm, way) - 1, 0)
    bonus += way.damage + way.per_upgrade * upgrades + 2 * blow.power + blow.deliberate
    times = way.times * (arm.ambush if deed.target.state.ambushed else 1)
    times *= 2 if maneuver == SMASH and upgrades else 1
    thrown = RecordedDice(dice)
    points = max(int(harm.roll_damage(thrown, count, bonus) * times), 1)
    faces = ", ".join(str(die.face) for die in thrown.rolled)
    added = (f" {signed(bonus)}" if bonus else "") + (f", × {times:g}" if times != 1 else "")
    deed.battle.tell(f"Damage {points}: {count}d6 ({faces}){added}.", secret=not actor.player)
    return points


def _spared(deed: Deed, blow: Blow, points: int, change: int, dice: Dice) -> int:
    """A coup de grace leaves one point of life to whoever passes Stamina."""
    rules, target = deed.battle.rules, deed.target
    fatal = harm.to_kill(rules, target.sheet) + max(
        arms.armor_rating(rules, target.sheet) + change, 0
    )
    difficulty = 5 + 5 * harm.success_levels(blow.margin)
    if points < fatal or fray.resists(deed.battle, target, fray.STAMINA, difficulty, dice) < 0:
        return points
    deed.battle.tell(f"{target.name} clings to life.")
    return max(fatal - 2, 0)


def _follow_through(deed: Deed, arm: Weapon, blow: Blow, dice: Dice) -> None:
    battle, actor, target = deed.battle, deed.actor, deed.target
    maneuver = battle.rules.get(Maneuver, blow.maneuver)
    level = maneuvers.level(battle.rules, actor, arm, maneuver)
    actor.state.opening = maneuver.opening
    if maneuver.knocks_out:
        difficulty = maneuver.knocks_out + 2 * (level - 1) + harm.success_levels(blow.margin) - 1
        if fray.resists(battle, target, fray.STAMINA, difficulty, dice) < 0:
            fray.knock_out(battle, target, max(actor.sheet.modifier("strength") + 1, 1))
    if maneuver.slug == "cross":
        actor.state.guard = level
    elif maneuver.slug == maneuvers.CHARGE:
        force = Modifier("Charge", harm.success_levels(blow.margin))
        if (feet := fray.contest(deed, fray.STRENGTH, fray.STRENGTH, dice, force)) > 0:
            battle.tell(f"{target.name} is knocked back {feet} ft.")
        if feet >= 10:
            fray.strike(battle, target, harm.roll_damage(dice, feet // 10), "being knocked back")
    elif maneuver.slug == maneuvers.TACKLE:
        difficulty = actor.sheet.scores.get("strength", 0) + 4
        if fray.resists(battle, target, "reaction:swiftness", difficulty, dice) < 0:
            _fell(battle, target)
    elif maneuver.slug == SMASH:
        _fell(battle, target)
        if fray.resists(battle, actor, "skill:acrobatics::tumble", TUMBLE_TN, dice) < 0:
            _fell(battle, actor)


def _fell(battle: Battle, fighter: Fighter) -> None:
    fighter.afflict(fray.PRONE)
    battle.tell(f"{fighter.name} falls prone.")


def shock(battle: Battle, fighter: Fighter, setting: EnergySetting, dice: Dice) -> None:
    if fray.resists(battle, fighter, fray.STAMINA, setting.stun, dice) < 0:
        fray.knock_out(battle, fighter, setting.minutes * fray.ROUNDS_A_MINUTE)


def _daze(deed: Deed, blow: Blow, dice: Dice) -> None:
    """A Blunt Attack. The third within three rounds knocks out, for as many minutes."""
    battle, footing = deed.battle, deed.target.state
    length = max(dice.roll(SIDES) + deed.actor.sheet.modifier("strength"), 1)
    footing.dazes.append((battle.round, battle.round + length - 1))
    if sum(battle.round - first < 3 for first, _ in footing.dazes) >= 3:
        fray.knock_out(battle, deed.target, length * fray.ROUNDS_A_MINUTE)
    else:
        battle.tell(f"{deed.target.name} is stunned for {counted(length, 'round')}.")


def _stun(deed: Deed, blow: Blow, dice: Dice) -> None:
    target, pips, length, penalty = _STUNS[harm.grade(blow.margin)]
    margin = fray.resists(deed.battle, deed.target, fray.STAMINA, target, dice)
    if margin >= harm.EXTRAORDINARY:
        deed.battle.tell(f"{deed.target.name} shrugs it off.")
        return
    rounds = notation.roll(pips, dice) * length // (1 + harm.grade(margin))
    if margin < 0:
        fray.knock_out(deed.battle, deed.target, rounds)
    else:
        deed.target.state.woozy = penalty
        deed.target.afflict(fray.WOOZY, rounds)
        deed.battle.tell(f"{deed.target.name} is woozy for {counted(rounds, 'round')}.")


def _disarm(deed: Deed, blow: Blow, dice: Dice) -> None:
    battle, target = deed.battle, deed.target
    held = [each for each in parrying.in_hand(battle, target) if each.slug != arms.UNARMED]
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
    if fray.contest(deed, fray.AGILITY, fray.AGILITY, dice) >= 0:
        _fell(deed.battle, deed.target)


_INSTEAD_OF_DAMAGE = {
    maneuvers.STUN: _stun,
    maneuvers.DISARM: _disarm,
    "blunt-attack": _daze,
    "grab": _grab,
    "trip": _trip,
}
