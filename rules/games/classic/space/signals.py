"""The sensors operator's work: locks, jamming, listening in, and keeping a fleet in touch."""

from collections.abc import Iterator

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Flag, signed
from rules.engine.time import counted
from rules.games.classic.space import missiles
from rules.games.classic.space.damage import DAMAGED_DM
from rules.games.classic.space.orders import Hand, Order, bonus_of, run_of, target_of
from rules.games.classic.space.ship import Deed, Ship
from rules.games.classic.throws import Task, succeeded

STEALTH = -4
INTERFERENCE = NOISE = -2


def _blind(ship: Ship) -> str:
    return "" if ship.works("sensors") else "The sensors are out of action."


def _static(ship: Ship) -> list[Modifier]:
    return [
        Modifier("Damaged sensors", DAMAGED_DM * bool(ship.hits("sensors"))),
        Modifier("Dust", INTERFERENCE * ship.battle.settings.get("dust", False)),
    ]


def _suite(ship: Ship) -> Modifier:
    return Modifier(f"{ship.vessel.sensors.name} electronics", ship.vessel.sensors.dm)


def _contest(hand: Hand, deed: Deed, other: Ship) -> Check:
    theirs = sum(each.value for each in (_suite(other), *_static(other)))
    return hand.against(deed, other, _suite(hand.ship), *_static(hand.ship), theirs=theirs)


def jammers_of(ship: Ship) -> list[Ship]:
    return [each for each in ship.others() if each.fighting and ship.key in each.state.jamming]


def targeting(hand: Hand) -> Iterator[Order]:
    ship = hand.ship

    def check(deed: Deed) -> Check:
        target = target_of(deed)
        if ship.key in target.state.jamming and target.fighting:
            raise RuleError(f"{target.name} is jamming your sensors.")
        jamming = max(target.vessel.sensors.dm, 0) if target.works("sensors") else 0
        stealth = Modifier("Stealth", STEALTH * target.vessel.coated("stealth"))
        return hand.throw(deed, *_static(ship), Modifier("Their jammers", -jamming), stealth)

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        if dm := bonus_of(result):
            ship.state.turn.locks[deed.target.key] = dm
            ship.battle.tell(f"{ship.name} locks on to {deed.target.name}, for DM{signed(dm)}.")

    yield Order(resolve, targets=ship.others(), check=check, barred=_blind(ship))


def warfare(hand: Hand) -> Iterator[Order]:
    ship, rules = hand.ship, hand.ship.rules
    smart = [flight for flight in ship.state.inbound if missiles.is_smart(rules, flight)]

    def jam(deed: Deed, result: Result | None, dice: Dice) -> None:
        if succeeded(result):
            ship.state.jamming.append(deed.target.key)
            deed.target.state.cut_off = True
            deed.target.state.turn.locks.clear()
            ship.battle.tell(f"{ship.name} jams {deed.target.name}.")

    def check(deed: Deed) -> Task:
        return hand.throw(deed, _suite(ship), *_static(ship), difficulty="difficult")

    def decoy(deed: Deed, result: Result | None, dice: Dice) -> None:
        lost = run_of(check(deed), result, sum(flight.count for flight in smart), dice)
        ship.battle.tell(f"{counted(lost, 'smart missile')} lost track of {ship.name}.")
        for flight in smart:
            flight.count, lost = max(flight.count - lost, 0), max(lost - flight.count, 0)
        ship.state.inbound = [flight for flight in ship.state.inbound if flight.count]

    yield Order(
        jam,
        targets=ship.others(),
        check=lambda deed: _contest(hand, deed, target_of(deed)),
        barred=_blind(ship),
    )
    if smart:
        yield Order(
            decoy,
            variant="missiles",
            label="Jam smart missiles",
            hint="Each success turns one away, and you go on at a further −1 until you fail.",
            check=check,
            barred=_blind(ship),
        )


def intercept(hand: Hand) -> Iterator[Order]:
    ship = hand.ship

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        if succeeded(result):
            ship.state.intercepted = True
            ship.tell(f"{ship.name}’s captain has the enemy’s signals to study.")

    yield Order(resolve, check=lambda deed: hand.throw(deed, *_static(ship)), barred=_blind(ship))


def keep_in_touch(hand: Hand) -> Iterator[Order]:
    ship = hand.ship

    def check(deed: Deed) -> Check:
        if jammers := jammers_of(ship):
            return _contest(hand, deed, jammers[0])
        return hand.throw(deed, *_static(ship), Modifier("Noise", NOISE * deed.values["noise"]))

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship.state.cut_off = not succeeded(result)
        ship.battle.tell(f"{ship.name} is {'in' if succeeded(result) else 'out of'} touch.")

    noise = Flag("noise", "The channels are crowded or noisy")
    yield Order(resolve, check=check, fields=[noise], barred=_blind(ship))
