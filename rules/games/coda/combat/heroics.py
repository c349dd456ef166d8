"""The moves that Courage and certain traits open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.checks import Check, Result
from rules.engine.dice import Dice
from rules.games.coda import vitals
from rules.games.coda.combat import arms, fray, harm, nerve, targeting
from rules.games.coda.combat.chapter import DODGE, INITIATIVE
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.effects import traits_of
from rules.games.coda.rolling import SIDES
from rules.games.coda.sheet import Held

GROUP = "Courage and traits"
VALIANT_TN = 10
VALOR = 2
BURST_TN = 7
_BURSTS = {
    "Swift Strike": (fray.AGILITY, 2),
    "Swift Attack": (fray.AGILITY, 2),
    "Responsive": (fray.AGILITY, 2),
    "Endurance": (fray.STAMINA, 5),
}
"""The abilities that win a free action: the test, and what each further try adds to its TN."""


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    yield from _courage(battle, fighter)
    for trait, held in traits_of(battle.rules, fighter.sheet):
        shown = {"group": GROUP, "hint": trait.description.partition(". ")[0]}
        key = f"{trait.kind}:{trait.slug}"
        if trait.name in _BURSTS and trait.kind == "ability":
            now, (test, step) = fighter.state.round, _BURSTS[trait.name]
            done = "No tries are left this round." * (now.stalled or now.tries >= held.level)
            check = partial(_testing, test, BURST_TN + step * now.tries)
            yield fray.act(fighter, key, trait.name, 0, _hasten, check=check, barred=done, **shown)
        elif key == "combat-trait:valiant" and not held.used:
            check = partial(_testing, "attribute:bearing", VALIANT_TN)
            yield fray.act(fighter, key, trait.name, 0, partial(_dare, held), check=check, **shown)
        elif key == "combat-trait:feint" and (foes := fray.enemies(battle, fighter)):
            feint, haste = partial(_feint, held.level), partial(fray.haste, cost=1)
            yield fray.act(fighter, key, trait.name, 1, feint, targets=foes, check=haste, **shown)
    for key in battle.pending:
        yield from (move for owner, move in responses(battle, key) if owner is fighter)


def _testing(key: str, target: int, deed: Deed) -> Check:
    return fray.attempt(deed.battle, deed.actor, key, target)


def _courage(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    rules, footing = battle.rules, fighter.state
    move = partial(Move, group=GROUP, any_time=True)
    if footing.resolute:
        yield move("resolute", "Save your Courage", _resolve, hint="Spend none unless you say so")
    elif nerve.left(rules, fighter):
        hint = "Whenever it would save a parry, a resistance, a contest or a spell"
        yield move("resolute", "Spend Courage as needed", _resolve, hint=hint)
    if not nerve.to_hand(rules, fighter):
        return
    if footing.round.dodged is not None and (worth := nerve.worth(rules, fighter, DODGE)):
        label, hint = (
            "Spend 1 Courage on the dodge",
            f"Its result becomes {footing.round.dodged + worth}",
        )
        yield Move("courage-dodge", label, _twist, group="Attack", hint=hint, any_time=True)
    fresh = battle.round == 1 or (battle.round and battle.settings["reroll"])
    if fresh and not fighter.begun and (worth := nerve.worth(rules, fighter, INITIATIVE)):
        hint = f"It becomes {fighter.initiative + worth}"
        yield move("courage-initiative", "Spend 1 Courage on initiative", _spring, hint=hint)


def _resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
    footing = deed.actor.state
    footing.resolute = not footing.resolute
    words = "will spend Courage as needed" if footing.resolute else "is saving their Courage"
    deed.battle.tell(f"{deed.actor.name} {words}.")


def _twist(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, actor = deed.battle, deed.actor
    nerve.spend(battle, actor, 1)
    total = (actor.state.round.dodged or 0) + nerve.worth(battle.rules, actor, DODGE)
    targeting.dodge(battle, actor, total)


def _spring(deed: Deed, result: Result | None, dice: Dice) -> None:
    nerve.spend(deed.battle, deed.actor, 1)
    deed.actor.initiative += nerve.worth(deed.battle.rules, deed.actor, INITIATIVE)
    deed.battle.tell(f"{deed.actor.name}: initiative {deed.actor.initiative}.")


def _hasten(deed: Deed, result: Result | None, dice: Dice) -> None:
    actor, now, won = deed.actor, deed.actor.state.round, bool(result and result.outcome.success)
    now.tries, now.gained, now.stalled = now.tries + 1, now.gained + won, not won
    actor.actions = fray.actions_left(actor)
    deed.battle.tell(f"{actor.name} {'gains an action' if won else 'can take no extra actions'}.")


def _dare(held: Held, deed: Deed, result: Result | None, dice: Dice) -> None:
    held.used += 1
    if result and result.outcome.success:
        deed.actor.state.valor = VALOR
        deed.battle.tell(f"{deed.actor.name} finds {VALOR} Courage for one heroic act.")
    else:
        deed.battle.tell(f"{deed.actor.name} finds nothing more to give.")


def _feint(level: int, deed: Deed, result: Result | None, dice: Dice) -> None:
    value = max(dice.roll(SIDES) - deed.target.sheet.modifier("perception"), level - 1)
    deed.actor.state.opening = value if not result or result.outcome.success else 0
    deed.battle.tell(f"{deed.actor.name}’s feint is worth {deed.actor.state.opening}.")


def responses(battle: Battle, key: str) -> Iterator[tuple[Fighter, Move]]:
    """What can be done about damage while it waits."""
    rules, pending = battle.rules, battle.pending[key]
    if not (fighter := battle.fighters.get(pending.fighter)):
        return
    sheet, move = fighter.sheet, partial(Move, group=GROUP, any_time=True)
    if arms.knack(rules, sheet, "lion-hearted") and nerve.to_hand(rules, fighter):
        hint = "1 Courage cancels 1d6 of it, and your Vitality modifier"
        yield fighter, move(f"lion:{key}", "Lion-hearted", partial(_endure, key), hint=hint)
    charm = next((each for each in sheet.edges.values() if each.slug == "charmed-life"), None)
    if charm and not charm.used and (pending.amount or 0) > _room(battle, fighter):
        check = partial(_testing, "attribute:vitality", 10 if charm.level == 1 else 5)
        escape, hint = partial(_escape, key, charm), "Stay in your wound level, once a session"
        yield fighter, move(f"charm:{key}", "Charmed Life", escape, check=check, hint=hint)


def _room(battle: Battle, fighter: Fighter) -> int:
    """The damage that would fill the present wound level."""
    health, wounds = vitals.health(battle.rules, fighter.sheet), fighter.sheet.wounds
    return -wounds % health if wounds else health


def _lessen(deed: Deed, key: str, points: int) -> None:
    battle = deed.battle
    if points > 0:
        battle.pending[key] = replace(battle.pending[key], amount=points)
    else:
        del battle.pending[key]
    battle.tell(f"The damage to {deed.actor.name} falls to {max(points, 0)}.")


def _endure(key: str, deed: Deed, result: Result | None, dice: Dice) -> None:
    nerve.spend(deed.battle, deed.actor, 1)
    saved = harm.roll_damage(dice, 1, deed.actor.sheet.modifier("vitality"))
    _lessen(deed, key, (deed.battle.pending[key].amount or 0) - saved)


def _escape(key: str, charm: Held, deed: Deed, result: Result | None, dice: Dice) -> None:
    charm.used += 1
    if result and result.outcome.success:
        _lessen(deed, key, _room(deed.battle, deed.actor) - 1)
    else:
        deed.battle.tell(f"{deed.actor.name}’s luck fails.")
