"""An attack, from its declaration to the roll."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil

from rules.engine.checks import Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.games.coda.combat import arms, blows, fray, maneuvers, nerve, parrying, targeting
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.combat.kinds import EnergySetting, Location, Maneuver, Weapon
from rules.games.coda.combat.state import Blow
from rules.games.coda.naming import skill_name
from rules.games.coda.options import Rules
from rules.games.coda.rolling import CodaCheck
from rules.games.coda.situation import EXTRA_ACTION_PENALTY

RAPID_PENALTY = -3


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    targets, held = fray.enemies(battle, fighter), arms.weapons(battle.rules, fighter.sheet)
    for arm in held:
        barred = "" if targets else "There is nobody left to attack."
        move = fray.act(
            fighter,
            f"attack:{arm.slug}",
            arm.name,
            1,
            partial(_resolve, arm),
            group="Attack",
            hint=f"Damage {arms.damage_in_words(fighter.sheet, arm)}",
            barred="It lies on the ground." if arm.slug in fighter.state.dropped else barred,
            targets=targets,
            provokes=True,
            fields=partial(maneuvers.fields, arm),
            check=partial(_check, arm),
        )
        # What an attack costs depends on the maneuver, so it pays for itself.
        yield replace(move, resolve=partial(_resolve, arm))
    miss = fighter.state.round.missed
    if miss and miss.target in battle.fighters and miss.weapon in {each.slug for each in held}:
        yield from _courage(battle, fighter, miss)


def _courage(battle: Battle, fighter: Fighter, miss: Blow) -> Iterator[Move]:
    arm = arms.weapon(battle.rules, fighter.sheet, miss.weapon)
    points, margin = nerve.needed(battle.rules, fighter, _key(battle.rules, arm, miss), miss.margin)

    def land(deed: Deed, result: Result | None, dice: Dice) -> None:
        nerve.spend(deed.battle, deed.actor, points)
        deed.actor.state.round.missed = None
        blows.land(deed.battle, deed.actor, miss.model_copy(update={"margin": margin}), dice)

    if points:
        hint = "The attack that just missed hits after all."
        yield Move("courage", f"Spend {points} Courage", land, group="Attack", hint=hint)


def _key(rules: Rules, arm: Weapon, blow: Blow) -> str:
    """The test to make. A blow that belongs to one unarmed style is struck in that style."""
    styles = [skill_name(each) for each in rules.get(Maneuver, blow.maneuver).skills]
    if arm.slug == arms.UNARMED and styles and styles[0].branch:
        return styles[0].key
    thrown = blow.band >= 0 and arm.parry is not None and blow.maneuver != maneuvers.THROW
    return f"{'thrown' if thrown else 'weapon'}:{arm.slug}"


def _shot(rules: Rules, arm: Weapon, blow: Blow) -> int:
    """The rounds or charges that it takes."""
    setting = rules.find(EnergySetting, blow.setting)
    return arms.in_mode(rules, arm, blow.mode).spends or (setting.charges if setting else 1)


def _shifts(deed: Deed, arm: Weapon, blow: Blow) -> Iterator[Modifier]:
    rules = deed.battle.rules
    maneuver = rules.get(Maneuver, blow.maneuver)
    yield from targeting.shifts(deed, blow.band)
    yield Modifier(maneuver.name, maneuver.target)
    if place := rules.find(Location, blow.location):
        yield Modifier(place.name, place.target)
    if blow.maneuver == maneuvers.COUP:
        yield Modifier(maneuver.name, -(rules.options.base_defense // 2))
    if blow.maneuver == maneuvers.STUN and not arm.blunt:
        yield Modifier("Head", rules.get(Location, "head").target)
    if blow.maneuver == maneuvers.DISARM and blow.band >= 0:
        yield Modifier("Arms", rules.get(Location, "arms").target)


def _aim(rules: Rules, actor: Fighter, arm: Weapon, blow: Blow) -> int:
    if not actor.state.aiming:
        return 0
    sighted = blow.band > 1 and arms.in_mode(rules, arm, blow.mode).sights
    bonus = 5 if sighted else 3 if blow.band >= 0 else 1
    return bonus * (2 if arms.knack(rules, actor.sheet, "dead-aim", arm) else 1)


def _strain(rules: Rules, actor: Fighter, arm: Weapon, cost: int) -> Modifier:
    if not cost:
        return fray.strain_so_far(actor)
    rapid = fray.excess(actor, cost) == 1 and arms.knack(rules, actor.sheet, "rapid-attack")
    return fray.strain(actor, cost, RAPID_PENALTY if rapid else EXTRA_ACTION_PENALTY + arm.quick)


def _check(arm: Weapon, deed: Deed) -> CodaCheck:
    battle, actor, blow = deed.battle, deed.actor, maneuvers.declare(arm, deed)
    rules, footing = battle.rules, actor.state
    maneuver, cost = rules.get(Maneuver, blow.maneuver), maneuvers.cost(deed, arm, blow.maneuver)
    fray.require_actions(actor, cost)
    if arm.rounds and footing.fired.get(arm.slug, 0) + _shot(rules, arm, blow) > arm.rounds:
        raise RuleError(f"{arm.name} must be reloaded first.")
    sweeps = len(footing.round.swept) + 1 if blow.maneuver == maneuvers.SWEEP else 1
    return fray.attempt(
        battle,
        actor,
        _key(rules, arm, blow),
        targeting.defense(battle, deed.target, ranged=blow.band >= 0),
        Modifier(maneuver.name, maneuver.attack * sweeps + blow.power),
        Modifier(arm.name, arm.disarms * (blow.maneuver == maneuvers.DISARM)),
        Modifier("Aim", _aim(rules, actor, arm, blow)),
        Modifier("An opening", footing.opening),
        Modifier("Deliberate Attack", -blow.deliberate),
        Modifier("Defensive Attack", -parrying.DEFENSIVE_BONUS * footing.defensive),
        _strain(rules, actor, arm, cost),
        shifts=list(_shifts(deed, arm, blow)),
        asked=deed.values,
    )


def _commit(deed: Deed, arm: Weapon, blow: Blow) -> None:
    """What an attack uses up and lays open, hit or miss."""
    actor, footing, now = deed.actor, deed.actor.state, deed.actor.state.round
    fray.spend(actor, maneuvers.cost(deed, arm, blow.maneuver))
    footing.aiming, footing.defensive, footing.opening = False, False, 0
    deed.target.state.wards.pop(actor.key, None)
    now.exposed += ceil(blow.power / 2)
    now.shieldless |= blow.maneuver == maneuvers.TWO_HANDED
    footing.lunged = blow.maneuver == maneuvers.LUNGE
    now.off_hand |= blow.maneuver == maneuvers.OFF_HAND
    if arm.rounds:
        spent = _shot(deed.battle.rules, arm, blow)
        footing.fired[arm.slug] = footing.fired.get(arm.slug, 0) + spent
        now.shot = blow.target if blow.maneuver == maneuvers.BASIC and not blow.mode else ""
    if blow.band >= 0 and arm.parry is not None:
        footing.dropped.append(arm.slug)
    if blow.maneuver == maneuvers.ROUNDHOUSE:
        footing.lagging = deed.battle.round + 1
    if blow.maneuver in (maneuvers.CHARGE, maneuvers.TACKLE):
        footing.moved += deed.battle.distance(actor, deed.target)
        actor.position, footing.cover = deed.target.position, ""
        now.charged |= maneuvers.cost(deed, arm, blow.maneuver) > 1


def _resolve(arm: Weapon, deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    actor, now, blow = deed.actor, deed.actor.state.round, maneuvers.declare(arm, deed)
    blow.tn, blow.margin = _check(arm, deed).target, result.margin
    _commit(deed, arm, blow)
    swept, now.swept = now.swept, []
    if not result.outcome.success:
        now.missed = blow
        deed.battle.tell(f"{actor.name} misses {deed.target.name}.")
    elif blows.land(deed.battle, actor, blow, dice) and blow.maneuver == maneuvers.SWEEP:
        now.swept = [*swept, blow.target]
