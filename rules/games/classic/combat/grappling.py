"""Wrestling: an opposed throw, and the winner's choice of what comes of it."""

from collections.abc import Sequence
from functools import partial

from rules.engine.checks import Check, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option
from rules.games.classic.combat import blows, edge, footwork
from rules.games.classic.combat.poise import (
    CLOSE,
    PERSONAL,
    Battle,
    Deed,
    Fighter,
    Move,
    lose_aim,
    other_dm,
    release,
    significant,
    skill_check,
    standing,
)
from rules.games.classic.throws import OTHER_DM, Task, effect_of

WRESTS = 6
HOLDS = [
    Option("hurt", "Hurt them: 2 + Effect + Strength DM"),
    Option("hold", "Just hold on"),
    Option("disarm", "Disarm them"),
    Option("floor", "Knock them prone"),
    Option("drag", "Drag them 3 m"),
    Option("throw", "Throw them: 1D6 + Strength DM"),
    Option("escape", "Break free and move away"),
]


def _throw(battle: Battle, fighter: Fighter, deed: Deed | None = None) -> Task:
    best = max(("strength", "dexterity"), key=fighter.sheet.current)
    return skill_check(
        battle, fighter, "natural-weapons", best, *([other_dm(deed)] if deed else [])
    )


def _check(deed: Deed) -> Check:
    if deed.battle.distance(deed.actor, deed.target) >= PERSONAL:
        raise RuleError(f"Close in to Personal range before grappling {deed.target.name}.")
    return _throw(deed.battle, deed.actor, deed)


def _wrestle(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, actor, target = deed.battle, deed.actor, deed.target
    answer = _throw(battle, target).roll(dice)
    lead = effect_of(result) - answer.margin
    battle.tell(f"{target.name} throws {answer.total} against it.")
    lose_aim(actor)
    if not lead:
        battle.tell("Neither gets the better of it.")
        return
    winner, loser = (actor, target) if lead > 0 else (target, actor)
    release(battle, target)
    actor.state.grappling, target.state.grappling = target.key, actor.key
    data = {"loser": loser.key, "effect": abs(lead)}
    battle.ask(Pending("hold", winner.key, f"Has the better of {loser.name}", data=data))


def _fields(deed: Deed) -> Sequence[Field]:
    return [Choice("hold", "And then", HOLDS, default="hurt"), Flag("let_go", "Let go afterwards")]


def _disarm(battle: Battle, loser: Fighter, effect: int) -> None:
    held = next((arm.held for arm in edge.arms_in_hand(battle, loser) if arm.held), None)
    if held is None:
        battle.tell(f"{loser.name} holds no weapon.")
        return
    loser.state.dropped.append(held.row)
    fate = "is wrested away" if effect >= WRESTS else "falls to the ground"
    battle.tell(f"{loser.name}’s {held.name} {fate}.")


def _use_hold(pending: Pending, deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, winner, hold = deed.battle, deed.actor, deed.values["hold"]
    loser, effect = battle.fighters.get(pending.data["loser"]), pending.data["effect"]
    if loser is None or hold in ("throw", "escape") or deed.values["let_go"]:
        release(battle, winner)
    if loser is None:
        return
    verbs = {"hurt": "crushes", "floor": "floors", "escape": "breaks free of"}
    battle.tell(f"{winner.name} {verbs.get(hold, f'{hold}s')} {loser.name}.")
    if hold == "disarm":
        _disarm(battle, loser, effect)
    elif hold == "escape":
        footwork.shift(winner, footwork.away(battle, winner), footwork.pace(battle, winner))
    elif hold == "drag":
        footwork.shift(winner, footwork.away(battle, winner), CLOSE)
        loser.position = winner.position
    elif hold in ("floor", "throw"):
        loser.state.stance = "prone"
    if hold == "throw":
        footwork.shift(loser, footwork.away(battle, loser), CLOSE)
    if hold in ("hurt", "throw"):
        damage = winner.sheet.dm("strength") + (2 + effect if hold == "hurt" else dice.roll(6))
        blows.land(battle, loser, damage, f"grappling with {winner.name}", dice, effect=effect)


def hold(pending: Pending) -> Move:
    return Move(
        "hold", "Choose what follows", partial(_use_hold, pending), fields=_fields, any_time=True
    )


def move(battle: Battle, fighter: Fighter) -> Move:
    partner = battle.fighters.get(fighter.state.grappling)
    return Move(
        "grapple",
        "Grapple",
        _wrestle,
        group="Attacks",
        hint="Opposed Natural Weapons",
        cost=significant(battle.rules),
        targets=[partner] if partner else standing(battle, fighter, craft=False),
        fields=lambda _: [OTHER_DM],
        check=_check,
    )
