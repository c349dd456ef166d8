"""What every move of a CODA fight is built from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rules.engine import conflict
from rules.engine.checks import Check, Modifier, Result, nonzero
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Values
from rules.engine.time import counted
from rules.games.coda import vitals
from rules.games.coda.checks import CHECKS
from rules.games.coda.combat import arms, nerve
from rules.games.coda.combat.kinds import Cover, Fear, Stride
from rules.games.coda.combat.state import Footing
from rules.games.coda.effects import level_of
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.rolling import CodaCheck, outcome_of
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.situation import EXTRA_ACTION_PENALTY
from rules.games.coda.subjects import Particulars

Battle = nerve.Battle
Fighter = nerve.Fighter
Deed = conflict.Deed[CodaOptions, CodaSheet, Footing]
Move = conflict.Move[CodaOptions, CodaSheet, Footing]
Resolve = Callable[[Deed, Result | None, Dice], None]

ACTIONS = 2
MOST_EXTRA = 3
ROUNDS_A_MINUTE = 10
MOUNT_SIZE = "large"
PRONE, UNCONSCIOUS, WOOZY, FROZEN = "prone", "unconscious", "woozy", "frozen"
DAZZLED, CHOKING = "dazzled", "choking"
STAMINA, STRENGTH = "reaction:stamina", "attribute:strength"
AGILITY = "attribute:agility"
EXTRA_ACTIONS = "Extra actions"
CAPABLE_BONUS = 2
DAZE_PENALTY = -5
_BY_SIGHT = {"combat-skills", "swiftness", "observe"}


def plight(rules: Rules, fighter: Fighter) -> str:
    """Why a fighter is out, or nothing."""
    if vitals.is_dead(rules, fighter.sheet):
        return "Dead"
    if UNCONSCIOUS in fighter.conditions or vitals.is_exhausted(rules, fighter.sheet):
        return "Unconscious"
    return fighter.state.out


def enemies(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those still fighting come first."""
    rules = battle.rules
    living = (each for each in battle.enemies(fighter) if not vitals.is_dead(rules, each.sheet))
    return sorted(living, key=lambda each: bool(plight(rules, each)))


def in_reach(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    return battle.distance(fighter, other) <= arms.stride(battle.rules, fighter.sheet).reach


def holder(battle: Battle, fighter: Fighter) -> Fighter | None:
    other = battle.fighters.get(fighter.state.held_by)
    return other if other and not plight(battle.rules, other) else None


def allowance(fighter: Fighter) -> int:
    footing = fighter.state
    if CHOKING in fighter.conditions:
        return 1
    return ACTIONS + fighter.sheet.condition.extra_actions + footing.round.gained - footing.ambushed


def actions_left(fighter: Fighter) -> int:
    return max(allowance(fighter) - fighter.state.round.actions, 0)


def excess(fighter: Fighter, cost: int) -> int:
    """How far past the allowance the last of these actions would fall."""
    return max(fighter.state.round.actions + cost - allowance(fighter), 0) if cost else 0


def overreach(fighter: Fighter, cost: int) -> str:
    """Why these actions will not fit in the round, or nothing."""
    past = excess(fighter, cost)
    if past and (fighter.state.round.stalled or CHOKING in fighter.conditions):
        return f"{fighter.name} can take no extra actions in this round."
    too_many = f"A round holds at most {MOST_EXTRA} actions past the allowance."
    return too_many if past > MOST_EXTRA else ""


def require_actions(fighter: Fighter, cost: int) -> None:
    if reason := overreach(fighter, cost):
        raise RuleError(reason)


def spend(fighter: Fighter, cost: int) -> None:
    now = fighter.state.round
    now.actions += cost
    fighter.state.lunged = False
    now.missed, now.dodged, now.shot = None, None, ""
    fighter.actions = actions_left(fighter) if fighter.begun else 0


def act(fighter: Fighter, key: str, label: str, cost: int, resolve: Resolve, **more: Any) -> Move:
    """A move that may run past the allowance, so the tracker is charged only what is left."""

    def paid(deed: Deed, result: Result | None, dice: Dice) -> None:
        # A dodge that merely matched Defense would gain nothing, so it has its own button.
        if result and result.margin < 0 and deed.actor.state.resolute and key != "dodge":
            margin = nerve.rescue(deed.battle, deed.actor, more["check"](deed).key, result.margin)
            result = replace(result, margin=margin, outcome=outcome_of(deed.battle.rules, margin))
        spend(deed.actor, cost)
        resolve(deed, result, dice)

    if FROZEN in fighter.conditions:
        more["barred"] = f"{fighter.name} is frozen with fear."
    elif reason := overreach(fighter, cost):
        more["barred"] = reason
    return conflict.Move(key, label, paid, cost=min(cost, fighter.actions), **more)


def haste(deed: Deed, cost: int) -> Check | None:
    """An extra action with no test of its own needs Agility, at a TN as large as the penalty."""
    require_actions(deed.actor, cost)
    target = -EXTRA_ACTION_PENALTY * excess(deed.actor, cost)
    return attempt(deed.battle, deed.actor, AGILITY, target) if target else None


def strain(fighter: Fighter, cost: int, step: int = EXTRA_ACTION_PENALTY) -> Modifier:
    return Modifier(EXTRA_ACTIONS, step * excess(fighter, cost))


def strain_so_far(fighter: Fighter) -> Modifier:
    """For a test that is rolled after its actions were paid."""
    past = max(fighter.state.round.actions - allowance(fighter), 0)
    return Modifier(EXTRA_ACTIONS, EXTRA_ACTION_PENALTY * past)


def attempt(
    battle: Battle,
    fighter: Fighter,
    key: str,
    target: int,
    *extra: Modifier,
    shifts: Sequence[Modifier] = (),
    asked: Values | None = None,
) -> CodaCheck:
    """One of the sheet's tests, under whatever the fight has done to the fighter."""
    rules, footing = battle.rules, fighter.state
    added = list(extra)
    if fear := rules.find(Fear, footing.fear):
        added.append(Modifier(fear.name, fear.penalty))
    if WOOZY in fighter.conditions:
        added.append(Modifier("Woozy", footing.woozy))
    dazes = sum(last >= battle.round for _, last in footing.dazes)
    added.append(Modifier("Stunned", DAZE_PENALTY * dazes))
    hurried = any(each.origin == EXTRA_ACTIONS and each.value for each in extra)
    if hurried and level_of(rules, fighter.sheet, "Capable"):
        added.append(Modifier("Capable", CAPABLE_BONUS))
    if holder(battle, fighter):
        shifts = (*shifts, Modifier("Grabbed", 5))
    subject = CHECKS.subject(rules, fighter.sheet, key)
    if DAZZLED in fighter.conditions and _BY_SIGHT & {*Particulars.of(subject).tags}:
        added.append(Modifier("Cannot see", footing.dazzle))
    subject = subject.plus(*nonzero(added))
    check = CHECKS.check(rules, subject, {**(asked or {}), "target": target})
    assert isinstance(check, CodaCheck)
    return replace(check, key=key, shifts=(*check.shifts, *nonzero(shifts)))


def resists(battle: Battle, fighter: Fighter, key: str, target: int, dice: Dice) -> int:
    """The margin of a test that the fight forces on someone."""
    result = attempt(battle, fighter, key, target).roll(dice)
    title = CHECKS.subject(battle.rules, fighter.sheet, key).title
    battle.tell(f"{fighter.name}, {title}: {result.total} against {target}.")
    return nerve.rescue(battle, fighter, key, result.margin)


def contest(deed: Deed, key: str, against: str, dice: Dice, *extra: Modifier) -> int:
    """How far the actor beats the target. A tie goes to the actor."""
    battle, actor, other = deed.battle, deed.actor, deed.target
    mine = attempt(battle, actor, key, 0, *extra).roll(dice).total
    theirs = attempt(battle, other, against, 0).roll(dice).total
    battle.tell(f"{actor.name} rolls {mine} against {other.name}’s {theirs}.")
    margin = mine - theirs
    # Each may answer the other's Courage, until the loser has too little left.
    while True:
        if margin < 0:
            answered = nerve.rescue(battle, actor, key, margin)
        else:
            answered = -nerve.rescue(battle, other, against, -margin - 1) - 1
        if answered == margin:
            return margin
        margin = answered


def knock_out(battle: Battle, fighter: Fighter, rounds: int) -> None:
    fighter.afflict(UNCONSCIOUS, rounds)
    battle.tell(f"{fighter.name} is unconscious for {counted(rounds, 'round')}.")


def wound(battle: Battle, target: Fighter, points: int, source: str) -> None:
    battle.ask(conflict.Pending("damage", target.key, f"damage from {source}", points))


def pace(rules: Rules, fighter: Fighter) -> float:
    """Yards an action."""
    if fighter.state.mounted:
        return rules.get(Stride, MOUNT_SIZE).walk
    walk = arms.walk(rules, fighter.sheet)
    return walk and quickened(rules, fighter, walk, feet=5)


def quickened(rules: Rules, fighter: Fighter, yards: float, *, feet: int) -> float:
    """A distance with the edge called Speed, and the `feet` that the combat trait adds."""
    edge = any(each.slug == "speed" for each in fighter.sheet.edges.values())
    return yards * (1.25 if edge else 1) + feet / 3 * arms.knack(rules, fighter.sheet, "speed")


def past_cover(battle: Battle, target: Fighter, points: int) -> int:
    """What is left of a shot. The same amount wears the cover down."""
    footing = target.state
    if not (cover := battle.rules.find(Cover, footing.cover)):
        return points
    left = max(points - cover.hardness, 0)
    battle.tell(f"{target.name}’s cover stops {points - left} of {points}.")
    footing.cover_damage += left
    if footing.cover_damage >= cover.points:
        footing.cover = ""
        battle.tell(f"{target.name}’s cover is destroyed.")
    return left


def strike(battle: Battle, target: Fighter, points: int, source: str, change: int = 0) -> None:
    """Armor takes its share at once, and the rest waits to be confirmed."""
    if held := arms.absorb(battle.rules, target.sheet, points, change):
        battle.tell(f"{target.name}’s armor stops {held} of {points}.")
    if points > held:
        wound(battle, target, points - held, source)
