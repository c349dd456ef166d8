"""The damage of a hit, term by term, so that the log can show the working."""

from collections.abc import Sequence

from rules.engine import notation
from rules.engine.checks import Modifier
from rules.engine.dice import Dice
from rules.games.classic.gear.kinds import Weapon
from rules.games.classic.gear.volleys import Volley
from rules.games.classic.sheet import characteristic_dm


def rolled_term(text: str, dice: Dice) -> Modifier:
    roll = notation.parse(text).roll(dice)
    faces = ", ".join(str(die.face) for die in roll.dice)
    return Modifier(f"{text.upper()} ({faces})" if faces else text, roll.total)


def damage_terms(
    weapon: Weapon, volley: Volley, strength: int, effect: int, dice: Dice
) -> list[Modifier]:
    if weapon.strength_damage:
        points = max(characteristic_dm(strength), 1)
        terms = [Modifier(f"{points} for Strength", points)]
    else:
        terms = [rolled_term(text, dice) for text in (weapon.damage, volley.damage) if text]
    if terms and weapon.adds_effect:
        terms.append(Modifier(f"Effect {effect}", effect))
    return terms


def working(terms: Sequence[Modifier]) -> str:
    parts = " + ".join(term.origin for term in terms)
    return f"Damage {sum(term.value for term in terms)}: {parts}." if terms else ""
