"""The order of play."""

from dataclasses import replace

from rules.engine.checks import Result
from rules.engine.conflict.battle import AnyBattle, AnyFighter
from rules.engine.conflict.moves import AnyDeed, AnyMove
from rules.engine.conflict.protocol import AnyConflict
from rules.engine.dice import Dice


def order(conflict: AnyConflict, battle: AnyBattle) -> list[AnyFighter]:
    """Who goes before whom. Equals keep the order in which they joined. Idle craft come last."""
    people = [each for each in battle.fighters.values() if each.takes_turns]
    people.sort(key=lambda each: conflict.precedence(battle, each), reverse=True)
    return people + [each for each in battle.fighters.values() if not each.takes_turns]


def begin(conflict: AnyConflict, battle: AnyBattle, dice: Dice) -> None:
    conflict.begin(battle, dice)
    for fighter in battle.fighters.values():
        if fighter.takes_turns:
            fighter.initiative = conflict.initiative(battle, fighter, dice)
    _begin_round(conflict, battle, dice)
    _call_next(conflict, battle, dice)


def give_turn(conflict: AnyConflict, battle: AnyBattle, fighter: AnyFighter, dice: Dice) -> None:
    """Whoever is interrupted keeps their actions, and goes on when their place comes up again."""
    battle.turn, fighter.acted = fighter.key, False
    if not fighter.begun:
        fighter.begun = True
        conflict.begin_turn(battle, fighter, dice)


def end_turn(conflict: AnyConflict, battle: AnyBattle, dice: Dice) -> None:
    """Pass to the next fighter, in a new round if need be. A round may have nobody to act."""
    if fighter := battle.fighters.get(battle.turn):
        fighter.acted = True
        conflict.end_turn(battle, fighter, dice)
    if not _call_next(conflict, battle, dice):
        _end_round(conflict, battle, dice)
        _begin_round(conflict, battle, dice)
        _call_next(conflict, battle, dice)


def hindrance(conflict: AnyConflict, battle: AnyBattle, fighter: AnyFighter, move: AnyMove) -> str:
    """Why the order of play forbids a move now, or nothing."""
    if not move.any_time:
        if conflict.status(battle, fighter).out:
            return f"{fighter.name} is out of the fight."
        if battle.turn != fighter.key:
            return f"It is not {fighter.name}’s turn."
    if move.cost > fighter.actions:
        return f"That takes {conflict.actions_in_words(move.cost)}, which is more than is left."
    return ""


def make(
    conflict: AnyConflict, move: AnyMove, deed: AnyDeed, result: Result | None, dice: Dice
) -> None:
    """Pay for a move whose check has been rolled, and let it take effect."""
    deed.actor.actions = max(0, deed.actor.actions - move.cost)
    move.resolve(deed, result, dice)
    if move.ends_turn and deed.battle.turn == deed.actor.key:
        end_turn(conflict, deed.battle, dice)


def _call_next(conflict: AnyConflict, battle: AnyBattle, dice: Dice) -> bool:
    battle.turn = ""
    for each in order(conflict, battle):
        idle = each.acted or each.surprised or not each.takes_turns
        if not (idle or conflict.status(battle, each).out):
            give_turn(conflict, battle, each, dice)
            return True
    return False


def _begin_round(conflict: AnyConflict, battle: AnyBattle, dice: Dice) -> None:
    battle.round += 1
    for fighter in battle.fighters.values():
        fighter.begun = fighter.acted = False
        fighter.actions = 0
    conflict.begin_round(battle, dice)


def _end_round(conflict: AnyConflict, battle: AnyBattle, dice: Dice) -> None:
    conflict.end_round(battle, dice)
    for fighter in battle.fighters.values():
        fighter.surprised = False
        for slug, condition in list(fighter.conditions.items()):
            if condition.rounds is None:
                continue
            if condition.rounds > 1:
                fighter.conditions[slug] = replace(condition, rounds=condition.rounds - 1)
            else:
                del fighter.conditions[slug]
                battle.tell(f"{condition.name} ends for {fighter.name}.")
