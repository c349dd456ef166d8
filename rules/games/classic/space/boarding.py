"""Boarding, by the abstract rules."""

from collections.abc import Iterator

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.time import counted
from rules.games.classic.space import hits
from rules.games.classic.space.casualties import Soul, afflict
from rules.games.classic.space.orders import EXCEPTIONAL, Hand, Order, revise, target_of
from rules.games.classic.space.ship import ADJACENT, Battle, Deed, Move, Ship, ship_at
from rules.games.classic.throws import effect_of, succeeded

CROSSING = "boarders"
EDGE = 2
MARINES = ("marine", "security-chief")


def party(battle: Battle, crossing: Pending) -> list[Soul]:
    """Those who set out, less any of a nameless crew who have fallen."""
    if (home := ship_at(battle, crossing.data["from"])) is None:
        return []
    people = [each for each in home.people if each.key in crossing.data["people"]]
    return [*(each for each in crossing.data["hands"] if each in home.hands), *people]


def sweep(battle: Battle, key: str, damage: int, most: int | None) -> None:
    """Harm so many of those who are crossing, or all of them."""
    crossing = battle.pending[key]
    if home := ship_at(battle, crossing.data["from"]):
        struck = party(battle, crossing)[:most]
        battle.tell(f"The fire catches {counted(len(struck), 'boarder')}.")
        afflict(home, struck, "wound", damage, "damage in the crossing")
    if not party(battle, crossing):
        battle.tell("No boarder gets across.")
        revise(battle, key, None)


def _set_out(hand: Hand, target: Ship) -> None:
    ship = hand.ship
    marines = sum(post.count for post in ship.vessel.crew if post.position.slug in MARINES)
    hands = ship.hands[-(marines or (len(ship.hands) + 1) // 2) :]
    people = [p.key for p in ship.people if p is hand.fighter or p.station in MARINES]
    text = f"{counted(len(hands) + len(people), 'boarder')} crossing from {ship.name}"
    data = {"from": ship.key, "people": people, "hands": hands}
    ship.battle.ask(Pending(CROSSING, target.key, text, data=data))


def arrive(pending: Pending) -> Move:
    def land(deed: Deed, result: Result | None, dice: Dice) -> None:
        home = ship_at(deed.battle, pending.data["from"])
        if home and party(deed.battle, pending):
            home.state.boarding = deed.actor.key
            deed.battle.tell(f"Boarders from {home.name} are aboard {deed.actor.name}.")
        else:
            deed.battle.tell("No boarder gets across.")

    return Move("land", "They get across", land, any_time=True)


def _clash(ship: Ship, target: Ship, result: Result | None, dice: Dice) -> None:
    battle, won = ship.battle, succeeded(result)
    decisive = abs(effect_of(result)) >= EXCEPTIONAL
    ship.state.boarding = "" if decisive else target.key
    ship.state.edge = EDGE * (won and not decisive)
    target.state.edge = EDGE * (not won and not decisive)
    if decisive and not won:
        battle.tell(f"The boarders are thrown off {target.name}.")
        return
    damage = notation.roll("2d6", dice) if decisive else 1
    hits.strike(target, hits.Blow(cause="the fighting aboard", damage=[damage], internal=True))
    if decisive:
        target.state.fate = "Captured"
        battle.tell(f"{target.name} is taken, and will answer to its captors in a round.")
    else:
        target.state.turn.overrun |= won
        battle.tell(f"The {'boarders' if won else 'defenders'} of {target.name} gain ground.")


def boarding_action(hand: Hand) -> Iterator[Order]:
    ship, state = hand.ship, hand.ship.state
    near = [each for each in ship.others(ADJACENT) if each.state.fate != "Captured"]
    targets = [each for each in ship.others() if each.key == state.boarding] or near

    def across(target: Ship) -> bool:
        return target.key in (state.boarding, state.docked) or target.state.docked == ship.key

    def check(deed: Deed) -> Check | None:
        target = target_of(deed)
        waiting = ship.battle.pending.values()
        if any(each.kind == CROSSING and each.data["from"] == ship.key for each in waiting):
            raise RuleError("The boarders are still crossing.")
        if not across(target):
            return None
        edge = Modifier("Ground gained", state.edge)
        return hand.against(deed, target, edge, theirs=target.state.edge)

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        if across(target_of(deed)):
            state.turn.once.append(hand.action.slug)
            _clash(ship, target_of(deed), result, dice)
        else:
            _set_out(hand, target_of(deed))

    barred = "" if targets else "No ship is Adjacent."
    if hand.action.slug in state.turn.once:
        barred = "The boarders have fought this round."
    yield Order(resolve, targets=targets, check=check, barred=barred)
