"""The captain's orders, the navigator's plot, and ways out of the fight."""

from collections.abc import Iterator

from rules.engine.checks import Modifier, Result
from rules.engine.conflict import AnyConflict, turns
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Option, signed
from rules.engine.time import counted
from rules.engine.wording import first_of
from rules.games.classic.space.orders import Hand, Order
from rules.games.classic.space.ship import DISTANT, Deed, Ship, ships
from rules.games.classic.throws import effect_of, succeeded

HASTY_PLOT = -1


def coordinate(hand: Hand) -> Iterator[Order]:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        points = max(effect_of(result), 1)
        hand.ship.state.turn.points += points
        hand.ship.tell(f"The crew of {hand.ship.name} have {counted(points, 'point')} to spend.")

    yield Order(resolve, check=hand.throw)


def urge(hand: Hand) -> Iterator[Order]:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        hand.ship.state.urging = gain = max(effect_of(result), 0)
        deed.battle.tell(f"{hand.ship.name} has {signed(gain)} initiative next round.")

    yield Order(resolve, check=hand.throw)


def study_signals(hand: Hand) -> Iterator[Order]:
    state = hand.ship.state

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        state.intercepted, state.insight = False, succeeded(result)

    if state.intercepted:
        yield Order(resolve, check=hand.throw)


def _company(ship: Ship) -> list[str]:
    return [ship.key, *(each.key for each in ship.battle.crew(ship.fighter))]


def _has_acted(ship: Ship) -> bool:
    turn = ship.state.turn
    acted = any(ship.battle.fighters[key].acted for key in _company(ship))
    return bool(acted or turn.done or turn.fired)


def _pass_on(conflict: AnyConflict, ship: Ship, dice: Dice) -> None:
    """The order has changed, so the turn goes to whoever now heads it."""
    battle = ship.battle
    for each in turns.order(conflict, battle):
        idle = each.acted or each.surprised or conflict.status(battle, each).out
        if each.takes_turns and not idle:
            turns.give_turn(conflict, battle, each, dice)
            return
    turns.end_turn(conflict, battle, dice)


def hasten(conflict: AnyConflict, hand: Hand) -> Iterator[Order]:
    ship = hand.ship

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship.state.turn.hasty = True
        ship.battle.tell(f"{ship.name} acts in haste.")
        if not any(map(_has_acted, ships(ship.battle))):
            _pass_on(conflict, ship, dice)

    if ship.battle.round and not (ship.state.turn.hasty or _has_acted(ship)):
        yield Order(resolve, any_time=True)


def delay(conflict: AnyConflict, hand: Hand) -> Iterator[Order]:
    ship, battle = hand.ship, hand.ship.battle
    rivals = [each for each in ship.others() if each.fighting]

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        after = Ship(battle, deed.target)
        if deed.values["until"] == "after":
            count = min(after.initiative - 1, ship.initiative)
        else:
            count = max(each.initiative for each in rivals) + 1
            for key in _company(ship):
                battle.fighters[key].acted = True
        ship.fighter.initiative += count - ship.initiative
        battle.tell(f"{ship.name} waits, and its initiative becomes {count}.")
        _pass_on(conflict, ship, dice)

    ways = [Option("after", "Just after that ship"), Option("first", "First in the next round")]
    if rivals and not _has_acted(ship):
        yield Order(resolve, targets=rivals, fields=[Choice("until", "Act", ways, default="after")])


def plot_jump(hand: Hand) -> Iterator[Order]:
    ship = hand.ship

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship.state.plotted = succeeded(result)

    if ship.vessel.jump and not ship.state.plotted:
        yield Order(resolve, check=lambda deed: hand.throw(deed, Modifier("In haste", HASTY_PLOT)))


def break_off(hand: Hand) -> Iterator[Order]:
    ship = hand.ship
    enemies = [s for s in ship.others() if s.fighting and s.fighter.side != ship.fighter.side]
    no_jump = {
        "No jump is plotted.": not ship.state.plotted,
        "The ship is too damaged to jump.": not (ship.felt.can_jump and ship.state.fuel),
    }
    no_escape = {
        "An enemy is nearer than Distant.": any(ship.range_to(s).step < DISTANT for s in enemies),
        "The ship has no thrust.": not ship.thrust,
    }
    ways = [
        Option("Jumped away", "Jump", barred=first_of(no_jump)),
        Option("Escaped", "Slip away", barred=first_of(no_escape)),
        Option("Surrendered", "Surrender"),
    ]

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship.state.fate = deed.values["way"]
        ship.battle.tell(f"{ship.name} has {ship.state.fate.lower()}.")

    usual = next(way.value for way in ways if not way.barred)
    yield Order(resolve, fields=[Choice("way", "How", ways, default=usual)])
