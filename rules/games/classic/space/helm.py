"""Flying the ship: speed, range, pursuit, docking, ramming, and what lies in the way."""

from collections.abc import Iterator

from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Flag, Number, Option, signed
from rules.engine.wording import first_of
from rules.games.classic import ehex
from rules.games.classic.space import hits
from rules.games.classic.space.kinds import Obstacle, on_scale
from rules.games.classic.space.orders import Hand, Order, bonus_of, hands_for, target_of
from rules.games.classic.space.ship import (
    ADJACENT,
    CLOSE,
    DISTANT,
    SHORT,
    Deed,
    Move,
    Ship,
    ship_at,
    ship_of,
    ships,
)
from rules.games.classic.throws import succeeded

RANGING = "range"
MOST_PURSUIT = 4
OUTPACED = 7
UNWILLING = SPEED_GAP = -2
AIRLESS = 1
_WAYS = (Option("-1", "Close the range"), Option("0", "Hold it"), Option("1", "Open the range"))


def _under_way(ship: Ship) -> str:
    return "" if ship.thrust else "The ship has no thrust."


def adjust_speed(hand: Hand) -> Iterator[Order]:
    ship, state = hand.ship, hand.ship.state

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        state.speed = deed.values["speed"]
        state.turn.once.append(hand.action.slug)
        ship.battle.tell(f"{ship.name} comes to speed {state.speed}.")

    low, high = max(state.speed - ship.thrust, 0), state.speed + ship.thrust
    burnt = "The drive has given its thrust this round." * (hand.action.slug in state.turn.once)
    speed = Number("speed", f"New speed, {low} to {high}", low, high, default=high)
    yield Order(resolve, fields=[speed], barred=_under_way(ship) or burnt)


def evade(hand: Hand) -> Iterator[Order]:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        hand.ship.state.evasion = dm = bonus_of(result)
        if dm:
            deed.battle.tell(f"Attacks on {hand.ship.name} take DM{signed(-dm)}.")

    yield Order(resolve, check=hand.throw, barred=_under_way(hand.ship))


def line_up(hand: Hand) -> Iterator[Order]:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        hand.ship.state.turn.lined_up = dm = bonus_of(result)
        if dm:
            deed.battle.tell(f"{hand.ship.name}’s gunners have DM{signed(dm)} this round.")

    yield Order(resolve, check=hand.throw, barred=_under_way(hand.ship))


def quarry(ship: Ship) -> Ship | None:
    """The ship that this one pursues, while it has not got away."""
    other = ship_at(ship.battle, ship.state.pursuing)
    if other is None or not other.present or ship.range_to(other).step > SHORT:
        return None
    return other if other.state.speed - ship.state.speed < OUTPACED else None


def pursuit_dm(ship: Ship, target: Ship) -> int:
    chased = quarry(ship)
    return ship.state.pursuit if chased and chased.key == target.key else 0


def pursue(hand: Hand) -> Iterator[Order]:
    ship, state = hand.ship, hand.ship.state

    def check(deed: Deed) -> Check:
        if deed.target.state.speed != state.speed:
            raise RuleError(f"Match {deed.target.name}’s speed of {deed.target.state.speed} first.")
        return hand.against(deed, target_of(deed))

    def begin(deed: Deed, result: Result | None, dice: Dice) -> None:
        if succeeded(result):
            state.pursuing, state.pursuit = deed.target.key, 0
            state.turn.once.append(hand.action.slug)
            ship.battle.tell(f"{ship.name} is on {deed.target.name}’s tail.")

    def keep(deed: Deed, result: Result | None, dice: Dice) -> None:
        state.pursuit = min(state.pursuit + 1, MOST_PURSUIT)
        state.turn.once.append(hand.action.slug)
        ship.battle.tell(f"{ship.name} hangs on, for DM{signed(state.pursuit)} to hit.")

    if quarry(ship):
        yield Order(keep, label="Keep up the pursuit", barred=_under_way(ship))
        return
    near = [each for each in ship.others(SHORT) if ship.range_to(each).step > ADJACENT]
    barred = _under_way(ship) or ("" if near else "No ship is at Close or Short range.")
    yield Order(begin, targets=near, check=check, barred=barred)


def break_pursuit(hand: Hand) -> Iterator[Order]:
    ship = hand.ship

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        if succeeded(result):
            deed.target.state.pursuing, deed.target.state.pursuit = "", 0
            ship.battle.tell(f"{ship.name} shakes off {deed.target.name}.")

    if hunters := [s for s in ship.others() if s.state.pursuing == ship.key and quarry(s)]:
        yield Order(
            resolve,
            targets=hunters,
            check=lambda deed: hand.against(deed, target_of(deed)),
            barred=_under_way(ship),
        )


def dock(hand: Hand) -> Iterator[Order]:
    ship, near = hand.ship, hand.ship.others(ADJACENT)

    def check(deed: Deed) -> Check:
        other = target_of(deed)
        if other.fighter.side == ship.fighter.side or not (other.fighting and other.thrust):
            return hand.throw(deed)
        return hand.against(deed, other, Modifier("They resist", UNWILLING))

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        if succeeded(result):
            ship.state.docked = deed.target.key
            ship.battle.tell(f"{ship.name} docks with {deed.target.name}.")

    barred = _under_way(ship) or ("" if near else "No ship is Adjacent.")
    yield Order(resolve, targets=near, check=check, barred=barred)


def ram(hand: Hand) -> Iterator[Order]:
    ship = hand.ship
    slower = [
        each
        for each in ship.others(CLOSE)
        if ship.range_to(each).step == CLOSE and each.state.speed < ship.state.speed
    ]

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        if succeeded(result):
            gap = ship.state.speed - deed.target.state.speed
            for each in (target_of(deed), ship):
                hits.collide(each, gap, "the ramming", dice)

    yield Order(
        resolve,
        targets=slower,
        check=lambda deed: hand.against(deed, target_of(deed)),
        barred="" if slower else "No slower ship is at Close range.",
    )


def _shift(ship: Ship, other: Ship, bands: int) -> None:
    """Ranges are reckoned from the near end of the line, so the farther ship is the one moved."""
    near, far = sorted((ship, other), key=lambda s: (s.fighter.position, s.fighter.side == "foes"))
    gap = min(max(ship.range_to(other).step + bands, ADJACENT), DISTANT)
    far.fighter.position = near.fighter.position + gap
    for each in ships(ship.battle):
        if (mate := ship_at(ship.battle, each.state.docked)) and each.range_to(mate).step:
            each.state.docked = ""
    ship.battle.tell(f"{ship.name} and {other.name} are at {ship.range_to(other).name} range.")


def range_check(hand: Hand) -> Iterator[Order]:
    ship = hand.ship

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        other = target_of(deed)
        ship.state.turn.once.append(hand.action.slug)
        if succeeded(result):
            _shift(ship, other, int(deed.values["way"]))
        elif other.fighting and other.thrust:
            chooser = next((h.fighter for h in hands_for(other, hand.action)), other.fighter)
            text = f"won the range against {ship.name}"
            ship.battle.ask(Pending(RANGING, chooser.key, text, data={"against": ship.key}))

    done = hand.action.slug in ship.state.turn.once
    yield Order(
        resolve,
        targets=ship.others(),
        fields=[Choice("way", "If you win", _WAYS, default="-1")],
        check=lambda deed: hand.against(deed, target_of(deed)),
        barred=first_of({"The ship has no thrust.": not ship.thrust, "Once a round.": done}),
    )


def choose_range(pending: Pending) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship = ship_of(deed.battle, deed.actor)
        if ship and (other := ship_at(deed.battle, pending.data["against"])):
            _shift(ship, other, int(deed.values["way"]))

    way = Choice("way", "The range", _WAYS, default="0")
    return Move("range", "Choose the range", resolve, fields=lambda _: [way], any_time=True)


def obstacle(ship: Ship) -> Obstacle | None:
    found = ship.rules.find(Obstacle, ship.battle.settings.get("obstacle", ""))
    return found if ship.state.speed and ship.present else None


def avoid_collision(hand: Hand) -> Iterator[Order]:
    ship = hand.ship
    if not (ahead := obstacle(ship)):
        return

    def check(deed: Deed) -> Check:
        gap = Modifier("Speed against the debris", SPEED_GAP * deed.values["gap"])
        return hand.throw(deed, gap, difficulty=ahead.difficulty)

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship.state.turn.once.append(hand.action.slug)
        if not succeeded(result):
            hits.collide(ship, ship.state.speed, "a collision", dice)

    gap = Flag("gap", "The ship is much faster or slower than what it must miss")
    yield Order(resolve, check=check, fields=[gap])


def end_round(ship: Ship, dice: Dice) -> None:
    state = ship.state
    if state.pursuing and not ("pursuit" in state.turn.once and quarry(ship)):
        state.pursuing, state.pursuit = "", 0
        ship.battle.tell(f"{ship.name}’s pursuit lapses.")
    if obstacle(ship) and "avoid-collision" not in state.turn.once:
        hits.collide(ship, state.speed, "a collision that nobody steered clear of", dice)


def enter_orbit(hand: Hand) -> Iterator[Order]:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        hand.ship.state.orbit = "In orbit" if succeeded(result) else "Orbit decaying"

    if hand.ship.battle.settings.get("planet"):
        yield Order(resolve, check=hand.throw, barred=_under_way(hand.ship))


def enter_atmosphere(hand: Hand) -> Iterator[Order]:
    ship, rules = hand.ship, hand.ship.rules

    def check(deed: Deed) -> Check | None:
        size, air = deed.values["size"], deed.values["atmosphere"]
        if air <= AIRLESS:
            return None
        return hand.throw(
            deed,
            Modifier("World size", on_scale(rules, "entry-by-size", size)),
            Modifier("Atmosphere", on_scale(rules, "entry-by-atmosphere", air)),
            Modifier(ship.vessel.configuration.name, ship.vessel.configuration.atmosphere_dm),
        )

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        safe = result is None or succeeded(result)
        ship.state.orbit = "Descending" if safe else "Falling out of control"

    world = [
        Number("size", "World size", 0, ehex.HIGHEST, default=7),
        Number("atmosphere", "Atmosphere", 0, ehex.HIGHEST, default=6),
    ]
    if ship.battle.settings.get("planet"):
        yield Order(resolve, check=check, fields=world)
