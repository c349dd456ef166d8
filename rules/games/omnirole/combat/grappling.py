"""What a heavy hit does besides harm: disarming, holds, throws and knock-outs."""

from collections.abc import Callable

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.games.omnirole.combat import defence, fray, gear, hits
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.fray import Deed, Fighter
from rules.games.omnirole.combat.unarmed import UNARMED
from rules.games.omnirole.rolling import TARGET, throw

DISARM, ENTANGLE, HOLD, THROW, STRANGLE = "disarm", "entangle", "hold", "throw", "strangle"
DISARMERS = ("staff", "quarterstaff", "whip")


def _score(deed: Deed, fighter: Fighter, slug: str) -> int:
    """For a duel, in which a wrestler or a judoka counts half their level as well."""
    figures = fray.figures(deed.battle, fighter)
    craft = max(figures.level("wrestling"), figures.level(UNARMED, "Judo"))
    return 5 * (figures.score(slug) + craft // 2)


def _overpowers(deed: Deed, dice: Dice) -> bool:
    mine, theirs = (_score(deed, each, "strength") for each in (deed.actor, deed.target))
    return fray.duel(deed, mine, theirs, dice) > 0


def bowl_over(deed: Deed, dice: Dice) -> None:
    mine, theirs = (fray.figures(deed.battle, each) for each in (deed.actor, deed.target))
    if fray.duel(deed, 5 * mine.score("strength"), 5 * theirs.score("strength"), dice) > 0:
        fray.befall(deed.battle, deed.target, fray.PRONE)


def _held(deed: Deed) -> Attack | None:
    held = [e for e in fray.ready(deed.battle, deed.target) if e.row and not e.off_hand]
    return max(held, key=lambda each: each.key == deed.target.state.wielding, default=None)


def require_disarmable(deed: Deed, attack: Attack) -> None:
    if (prize := _held(deed)) is None:
        raise RuleError(f"{deed.target.name} holds no weapon.")
    if attack.key.endswith(DISARMERS):
        if prize.hands == 2:
            raise RuleError("A staff or a whip cannot take a two-handed weapon.")
    elif attack.row and prize.melee and 2 * (attack.at or 0) < prize.melee.at + prize.melee.par:
        raise RuleError(f"{attack.name} has too low an attack code to take a {prize.name.lower()}.")


def _disarm(deed: Deed, attack: Attack, dice: Dice) -> None:
    target, held = deed.target, _held(deed)
    if held and (attack.row or _overpowers(deed, dice)):
        target.state.dropped.append(held.row)
        deed.battle.tell(f"{target.name} loses the {held.name.lower()}.")


def _hold(deed: Deed, attack: Attack, dice: Dice) -> None:
    deed.target.state.held_by = deed.actor.key
    deed.battle.tell(f"{deed.target.name} is held fast.")


def _throw(deed: Deed, attack: Attack, dice: Dice) -> None:
    if _overpowers(deed, dice):
        fray.befall(deed.battle, deed.target, fray.PRONE)
        fray.wound(deed.battle, deed.target, dice.roll(6), "the throw", lf=False)


def _strangle(deed: Deed, attack: Attack, dice: Dice) -> None:
    battle, target = deed.battle, deed.target
    target.state.held_by = deed.actor.key
    target.state.choked += 1
    count = target.state.choked + bool(fray.figures(battle, deed.actor).level("wrestling"))
    collar = gear.guard(battle.rules, target.sheet, "impact", "neck").protection
    fray.wound(battle, target, sum(dice.roll(3) for _ in range(count)) - collar, "strangling")


def _entangle(deed: Deed, attack: Attack, dice: Dice) -> None:
    fray.befall(deed.battle, deed.target, fray.ENTANGLED)


FOLLOW_UPS: dict[str, Callable[[Deed, Attack, Dice], None]] = {
    DISARM: _disarm,
    HOLD: _hold,
    THROW: _throw,
    STRANGLE: _strangle,
    ENTANGLE: _entangle,
}


def knock_out(deed: Deed, blow: defence.Blow, lost: hits.Loss, dice: Dice) -> None:
    boxer, victim = (fray.figures(deed.battle, each) for each in (deed.actor, deed.target))
    if boxer.level("boxing") and not (blow.place and blow.place.sort == "limb"):
        to_head = blow.place is not None and blow.place.part == "head"
        dm = 5 * lost.ed * (1 + to_head) - 5 * victim.score("health")
        if throw(dice).value + boxer.value("boxing") // 2 + dm >= TARGET:
            fray.befall(deed.battle, deed.target, fray.UNCONSCIOUS, dice.roll(6))


def break_free(deed: Deed, result: Result | None, dice: Dice) -> None:
    mine = max(_score(deed, deed.actor, slug) for slug in ("strength", "dexterity"))
    if fray.duel(deed, mine, _score(deed, deed.target, "strength"), dice) > 0:
        deed.actor.state.held_by, deed.actor.state.choked = "", 0
        deed.battle.tell(f"{deed.actor.name} breaks free.")
