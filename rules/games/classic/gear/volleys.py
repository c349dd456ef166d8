"""The ways to fire a weapon: a single shot, or a burst that is sprayed or grouped."""

from dataclasses import dataclass

from rules.engine.checks import Subject
from rules.engine.fields import Choice, Field, Option, Values, signed
from rules.games.classic.gear.kinds import Burst, Weapon
from rules.games.classic.rules import Rules


@dataclass(frozen=True)
class Volley:
    """One way to fire: the rounds it takes, and what they add to the throw or to the damage."""

    label: str
    rounds: int
    dm: int = 0
    damage: str = ""


def _volleys(rules: Rules, weapon: Weapon) -> dict[str, Volley]:
    bursts = {burst.rounds: burst for burst in rules.all(Burst)}
    volleys = {}
    for rounds in weapon.rates_of_fire or (1,):
        name, burst = f"Burst of {rounds}", bursts.get(rounds)
        if burst and burst.damage:
            volleys[f"{rounds}-sprayed"] = Volley(f"{name}, sprayed", rounds, dm=burst.dm)
            volleys[f"{rounds}-grouped"] = Volley(f"{name}, grouped", rounds, damage=burst.damage)
        else:
            volleys[str(rounds)] = Volley("Single shot" if rounds == 1 else name, rounds)
    return volleys


def volley_of(rules: Rules, weapon: Weapon, situation: Values) -> Volley:
    volleys = _volleys(rules, weapon)
    return volleys.get(situation.get("fire", ""), next(iter(volleys.values())))


def _volley_option(value: str, volley: Volley, ready: int | None) -> Option:
    gain = f" ({signed(volley.dm)} to hit)" if volley.dm else ""
    gain += f" (+{volley.damage.upper()} damage)" if volley.damage else ""
    short = ready is not None and ready < volley.rounds
    barred = f"That takes {volley.rounds} rounds, and you have {ready}." if short else ""
    return Option(value, volley.label + gain, barred=barred)


def fire_field(rules: Rules, weapon: Weapon, subject: Subject) -> list[Field]:
    volleys = _volleys(rules, weapon)
    if len(volleys) == 1:
        return []
    ready = int(subject.facts["rounds"]) if "rounds" in subject.facts else None
    options = [_volley_option(value, volley, ready) for value, volley in volleys.items()]
    return [Choice("fire", "Fire", options, default=min(volleys, key=lambda v: volleys[v].rounds))]
