"""Missiles, from their launch to the throw that they make on arriving."""

from rules.engine import notation
from rules.engine.checks import Modifier, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.time import counted
from rules.games.classic import tasks
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard.kinds import ShipAmmunition
from rules.games.classic.space import hits
from rules.games.classic.space.kinds import on_scale
from rules.games.classic.space.ship import Deed, Move, Ship
from rules.games.classic.space.state import Flight
from rules.games.classic.throws import TARGET, Task, succeeded

ARRIVAL = "missiles"
ENDURANCE = 4
DODGE = -2
DODGED = "dodged"


def in_words(rules: Rules, flight: Flight) -> str:
    return counted(flight.count, rules.name(ShipAmmunition, flight.ammunition).lower())


def is_smart(rules: Rules, flight: Flight) -> bool:
    return rules.get(ShipAmmunition, flight.ammunition).smart


def launch(ship: Ship, target: Ship, ammunition: str, count: int, effect: int) -> None:
    rules, turns = ship.rules, ship.range_to(target).missile_turns
    smart = rules.get(ShipAmmunition, ammunition).smart
    needs = TARGET if smart else on_scale(rules, "missile-accuracy", effect)
    flight = Flight(ammunition=ammunition, count=count, needs=needs, turns=turns, fuel=ENDURANCE)
    target.state.inbound.append(flight)
    ship.battle.tell(
        f"{ship.name} sends {in_words(rules, flight)} at {target.name}, "
        f"due in {counted(turns, 'round')} and hitting on {needs}+."
    )


def waiting(ship: Ship, flight: Flight) -> Pending:
    needs = flight.needs - DODGE * (DODGED in flight.tried)
    text = f"{in_words(ship.rules, flight)} closing, to hit on {needs}+"
    return Pending(ARRIVAL, ship.key, text, data=flight.model_dump())


def fly(ship: Ship) -> None:
    """As a round begins."""
    flights, ship.state.inbound = ship.state.inbound, []
    for flight in flights if ship.present else ():
        flight.turns, flight.fuel = flight.turns - 1, flight.fuel - 1
        if flight.turns > 0:
            ship.state.inbound.append(flight)
        else:
            ship.battle.ask(waiting(ship, flight))


def arrive(pending: Pending) -> Move:
    flight = Flight.model_validate(pending.data)

    def check(deed: Deed) -> Task:
        dodged = [Modifier("Dodged", DODGE)] * (DODGED in flight.tried)
        return tasks.throw(deed.battle.rules, dodged, flight.needs)

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship, rules = Ship(deed.battle, deed.actor), deed.battle.rules
        throws = [result, *(check(deed).roll(dice) for _ in range(flight.count - 1))]
        struck = sum(map(succeeded, throws))
        deed.battle.tell(f"Of {in_words(rules, flight)}, {struck or 'none'} struck {ship.name}.")
        warhead = rules.get(ShipAmmunition, flight.ammunition)
        if struck:
            blow = hits.Blow(
                cause=counted(struck, warhead.name.lower()),
                damage=[notation.roll(warhead.damage or "0", dice) for _ in range(struck)],
                family="missile",
                radiation=warhead.radiation,
            )
            hits.strike(ship, blow)
        if warhead.smart and flight.fuel > 0 and struck < flight.count:
            again = {"count": flight.count - struck, "turns": 1, "tried": []}
            ship.state.inbound.append(flight.model_copy(update=again))
            deed.battle.tell("The rest come round again.")

    hint = "Every missile throws at these odds."
    return Move("arrive", "Roll to hit", resolve, hint=hint, check=check, any_time=True)
