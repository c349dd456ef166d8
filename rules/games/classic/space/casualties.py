"""Splinters and radiation among those aboard."""

from functools import partial

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice, pick
from rules.engine.entries import band_for
from rules.engine.time import counted
from rules.games.classic.combat import armour, sickness, wounds
from rules.games.classic.combat.rolls import unattended
from rules.games.classic.space.kinds import CrewDamage
from rules.games.classic.space.ship import Deed, Fighter, Move, Ship

RADS = 10

Soul = Fighter | str
"""Someone with a sheet, or one of a nameless crew by their number."""


def crew_hit(ship: Ship, dice: Dice, *, radiation: bool = False, dm: int = 0) -> None:
    rules = ship.rules
    row = band_for(rules.get(CrewDamage, "crew-damage").rows, notation.roll("2d6", dice) + dm)
    living = [each for each in ship.battle.crew(ship.fighter) if not wounds.dead(rules, each.sheet)]
    souls: list[Soul] = [*living, *ship.hands]
    if not (row.dice and souls):
        ship.tell(f"{'Radiation' if radiation else 'The debris'} harms nobody aboard {ship.name}.")
        return
    victims = souls if row.everyone else [pick(dice, souls)]
    amount = notation.roll(row.dice, dice)
    if radiation:
        afflict(ship, victims, "rads", amount * RADS, "from a radiation hit")
    else:
        afflict(ship, victims, "wound", amount, "damage from flying debris")


def afflict(ship: Ship, victims: list[Soul], kind: str, amount: int, text: str) -> None:
    """Harm to a sheet waits to be confirmed. `kind` is `wound` or `rads`."""
    battle, hands, before = ship.battle, ship.state.hands, len(ship.hands)
    for victim in victims:
        if isinstance(victim, str):
            tally = hands.rads if kind == "rads" else hands.wounds
            tally[victim] = tally.get(victim, 0) + amount
        elif kind == "rads":
            battle.ask(Pending(kind, victim.key, f"rads {text}", amount))
        elif (passed := amount - armour.protection(battle.rules, victim.sheet)) > 0:
            battle.ask(Pending(kind, victim.key, text, passed))
        else:
            battle.tell(f"{victim.name}’s armour holds.")
    if nameless := sum(isinstance(victim, str) for victim in victims):
        what = counted(amount, "rad") if kind == "rads" else f"{amount} damage"
        fallen = before - len(ship.hands)
        ship.tell(f"{what} to {nameless} of {ship.name}’s crew puts {fallen} out of action.")


def take(pending: Pending) -> Move:
    amount, dose = pending.amount or 0, pending.kind == "rads"

    def suffer(deed: Deed, result: Result | None, dice: Dice) -> None:
        battle, victim = deed.battle, deed.actor
        hurt = partial(wounds.hurt, key="debris", points=amount)
        steps = partial(sickness.absorb, rads=amount) if dose else hurt
        told = " ".join(unattended(battle.rules, victim.sheet, steps, dice))
        battle.tell(f"{victim.name} {told[0].lower()}{told[1:]}", secret=not victim.player)

    return Move("take", "Take the dose" if dose else "Take the damage", suffer, any_time=True)
