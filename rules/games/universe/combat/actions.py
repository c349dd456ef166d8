"""Moving, and everything else in a round that is not an attack."""

from collections.abc import Iterator
from dataclasses import replace
from math import copysign

from rules.engine.checks import Result
from rules.engine.conflict import HEROES, turns
from rules.engine.conflict.protocol import AnyConflict
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number
from rules.engine.wording import first_of
from rules.games.universe.combat import firing, fray
from rules.games.universe.combat.fray import Battle, Deed, Fighter, Move
from rules.games.universe.combat.kinds import RoundAction
from rules.games.universe.combat.marksmanship import hexes_in_words
from rules.games.universe.gear.catalogue import article
from rules.games.universe.gear.kinds import Vehicle
from rules.games.universe.gear.state import works

MOVING, OTHER = "Move", "Other"
HEXES_A_KMH = 0.6
"""The land chart's ratio, for aircraft, whose chart gives no hexes."""


def travel(battle: Battle, mover: Fighter, other: Fighter, hexes: int) -> int:
    """Towards `other` and no further, or away by a negative number. Returns the hexes gone."""
    gap = battle.position(other) - mover.position
    hexes = min(hexes, round(abs(gap)))
    homeward = 1 if mover.side == HEROES else -1
    mover.position += hexes * copysign(1, gap or homeward)
    mover.state.round.moved, mover.state.emplaced = True, 0
    if held := next((e for e in battle.fighters.values() if e.state.held_by == mover.key), None):
        held.position = mover.position
    return abs(hexes)


def _reach(battle: Battle, fighter: Fighter) -> int:
    """How far the fighter, or what they drive, can still go."""
    craft = battle.fighters.get(fighter.aboard)
    if craft is None:
        near = (e for e in fray.enemies(battle, fighter) if not fray.hexes(battle, fighter, e))
        crowded = any(not (fray.plight(e) or fray.holder(battle, e)) for e in near)
        toll = battle.rules.get(RoundAction, "exit-an-enemys-hex").hexes or 0
        return max(fighter.actions - toll, min(fighter.actions, 1)) if crowded else fighter.actions
    vehicle = fray.model(battle.rules, craft)
    if not isinstance(vehicle, Vehicle):
        return 0
    speed = vehicle.hexes or round(vehicle.speed * HEXES_A_KMH)
    return vehicle.over(fray.ground(battle).environ, speed)


def _stalled(battle: Battle, fighter: Fighter) -> str:
    """Why someone aboard a vehicle cannot move it, or nothing."""
    if (craft := battle.fighters.get(fighter.aboard)) is None:
        return ""
    reasons = {
        "Only the driver moves it.": fighter.station != fray.DRIVER,
        f"{craft.name} is out of action.": fray.plight(craft),
        f"{craft.name} has moved this round.": craft.state.round.moved,
        f"{craft.name} cannot cross this ground.": not _reach(battle, fighter),
    }
    return first_of(reasons)


def _move(battle: Battle, fighter: Fighter) -> Move:
    most, now = _reach(battle, fighter), fighter.state.round

    def fields(deed: Deed) -> list[Field]:
        gap = fray.hexes(battle, fighter, deed.target)
        usual = min(most, gap) if gap else most
        return [
            Number("hexes", "Hexes", 1, max(most, 1), default=max(usual, 1)),
            Flag("away", "Away from them", default=not gap),
        ]

    def go(deed: Deed, result: Result | None, dice: Dice) -> None:
        actor, away = deed.actor, deed.values["away"]
        mover = deed.battle.fighters.get(actor.aboard, actor)
        if not (away or fray.hexes(deed.battle, actor, deed.target)):
            raise RuleError(f"{deed.target.name} is in this hex already.")
        gone = travel(deed.battle, mover, deed.target, deed.values["hexes"] * (-1 if away else 1))
        actor.state.round.moved = True
        actor.actions = 0 if actor.aboard else max(most - gone, 0)
        left = hexes_in_words(fray.hexes(deed.battle, actor, deed.target))
        deed.battle.tell(f"{mover.name} moves {hexes_in_words(gone)}, and is {left} off.")

    reasons = {
        "Break off first.": fray.adversary(battle, fighter) and not fray.captive(battle, fighter),
        "Get up first.": fray.PRONE in fighter.conditions and not fighter.aboard,
        "One move a round.": now.moved,
        "Not after firing from a standstill.": now.fired and not now.roving,
        "No movement is left.": not most,
    }
    barred = first_of(reasons)
    return fray.act(
        battle,
        fighter,
        "move",
        go,
        _stalled(battle, fighter) or barred,
        label="Drive" if fighter.aboard else "Move",
        hint=f"Up to {hexes_in_words(most)}.",
        group=MOVING,
        targets=battle.others(fighter),
        fields=fields,
    )


def _prone(deed: Deed, result: Result | None, dice: Dice) -> None:
    fray.fall_prone(deed.actor)
    deed.battle.tell(f"{deed.actor.name} drops flat.")


def _rise(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.conditions.pop(fray.PRONE, None)
    deed.battle.tell(f"{deed.actor.name} gets up.")


def _pick_up(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.dropped = False
    deed.battle.tell(f"{deed.actor.name} has a weapon in hand again.")


def _emplace(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.emplaced += 1
    done = deed.actor.state.emplaced >= firing.EMPLACING
    deed.battle.tell(f"{deed.actor.name} {'has set' if done else 'is setting'} the gun up.")


def _break_off(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, actor = deed.battle, deed.actor
    if other := fray.adversary(battle, actor):
        other.state.engaged = actor.state.engaged = ""
        travel(battle, actor, other, -min(actor.actions, 1))
        battle.tell(f"{actor.name} breaks away from {other.name}.")


def _release(deed: Deed, result: Result | None, dice: Dice) -> None:
    if held := fray.captive(deed.battle, deed.actor):
        held.state.held_by = held.state.engaged = deed.actor.state.engaged = ""
        deed.battle.tell(f"{deed.actor.name} lets {held.name} go.")


def _jetpack(deed: Deed, result: Result | None, dice: Dice) -> None:
    actor = deed.actor
    airborne = fray.movement(deed.battle, actor)
    if actor.conditions.pop(fray.FLYING, None):
        actor.actions = min(actor.actions, -(-airborne // 2))
        deed.battle.tell(f"{actor.name} comes in to land.")
    else:
        actor.afflict(fray.FLYING)
        actor.actions = -(-fray.movement(deed.battle, actor) // 2)
        deed.battle.tell(f"{actor.name} takes off.")


def _has_jetpack(battle: Battle, fighter: Fighter) -> bool:
    owned = (
        article(battle.rules, it.name)
        for it in fighter.sheet.kit.items.values()
        if works(it.damage)
    )
    return any(goods and goods.slug == "jetpack" for goods in owned)


def _announced(entry: RoundAction) -> fray.Resolve:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.battle.tell(f"{deed.actor.name}: {entry.name.lower()}.")

    return resolve


def _reloading(key: str, name: str) -> fray.Resolve:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.actor.state.unloaded.remove(key)
        deed.battle.tell(f"{deed.actor.name} readies the {name}.")

    return resolve


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    footing, busy = fighter.state, fray.free_hands(battle, fighter)

    def act(action: str, resolve: fray.Resolve, barred: str = busy, **more: object) -> Move:
        return fray.act(battle, fighter, action, resolve, barred, **{"group": MOVING, **more})

    yield _move(battle, fighter)
    if fray.captive(battle, fighter):
        yield act("release", _release, "")
    elif fray.adversary(battle, fighter):
        yield act("break-off", _break_off, "", ends_turn=True)
    volleys = firing.volleys(battle, fighter)
    for volley in volleys:
        if volley.key in footing.unloaded:
            load = _reloading(volley.key, volley.name)
            yield act("load", load, key=f"load:{volley.key}", label=f"Reload {volley.name}")
    if not fray.is_person(fighter):
        return
    if fray.PRONE in fighter.conditions:
        yield act("get-up", _rise, "")
    else:
        yield act("fall-prone", _prone, ends_turn=True)
    if footing.dropped:
        yield act("pick-up", _pick_up)
    heavy = any(each.gunner.weapon.emplaced and not each.robot for each in volleys)
    if heavy and footing.emplaced < firing.EMPLACING:
        yield act("emplace", _emplace)
    if _has_jetpack(battle, fighter) and not fighter.aboard:
        label = "Land" if fray.FLYING in fighter.conditions else "Take off"
        late = "It comes first in a round." * footing.round.busy
        yield act("jetpack", _jetpack, busy or late, label=label)
    for entry in battle.rules.all(RoundAction):
        if entry.told:
            yield act(entry.slug, _announced(entry), group=OTHER)


def out_of_turn(conflict: AnyConflict, battle: Battle, fighter: Fighter) -> Iterator[Move]:
    def go_now(deed: Deed, result: Result | None, dice: Dice) -> None:
        turns.give_turn(conflict, deed.battle, deed.actor, dice)
        deed.battle.tell(f"{deed.actor.name} acts next.")

    def cure(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.actor.sheet.harm.poisoned = False
        deed.battle.tell(f"The poison in {deed.actor.name} is stopped.")

    anyway = Move("go-now", "Go now", go_now, any_time=True, group=MOVING)
    acting = battle.fighters.get(battle.turn)
    waiting = not (fighter.acted or fighter.surprised or fray.plight(fighter))
    if acting and acting is not fighter and acting.side == fighter.side and waiting:
        begun = f"{acting.name} has begun to act." * acting.state.round.busy
        yield replace(anyway, hint="A side acts in any order that it likes.", barred=begun)
    if fighter.sheet.harm.poisoned:
        yield Move("antidote", "Stop the poison", cure, any_time=True, referee=True, group=MOVING)
