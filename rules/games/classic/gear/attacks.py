"""Attacking with a weapon: the throw, the rounds it spends and the damage it does.

A subject key is `weapon:<row>`, `weapon:<row>:thrown`, `weapon:unarmed`, `weapon:trait:<slug>`,
`weapon:beast:<row>` or `weapon:mounted:<slug>`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, Values, signed
from rules.engine.time import counted
from rules.games.classic import tasks
from rules.games.classic.bestiary.state import NaturalAttack
from rules.games.classic.gear import ammunition
from rules.games.classic.gear.arms import (
    BEAST,
    MOUNTED,
    Arm,
    arm_for,
    aspects_of,
    beast_arm,
    best_skill,
    natural_weapon,
)
from rules.games.classic.gear.kinds import Burst, RangeBand, Reach, Weapon, WeaponClass
from rules.games.classic.gear.kit import remove
from rules.games.classic.gear.load import boost
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet, characteristic_dm
from rules.games.classic.skills.kinds import Difficulty
from rules.games.classic.throws import TARGET

BEYOND_EFFECTIVE = 2
"""A low-tech missile needs 10+ rather than 8+ past its effective range."""

ARMS_LENGTH = 3
SPITTING_DISTANCE = 12
"""How far a weapon with no listed range reaches, in metres: Close in melee, and otherwise Short."""

MELEE_CHARACTERISTICS = ("strength", "dexterity")
KEPT_FIELDS = frozenset({"modifier", "target", "circumstances", "extra_actions", "aid"})


def _strength(rules: Rules, sheet: ClassicSheet) -> int:
    return sheet.current("strength") + boost(rules, sheet)


def hindrance(rules: Rules, sheet: ClassicSheet, arm: Arm) -> str:
    """Why a weapon at hand cannot attack, or nothing."""
    if not (arm.held and ammunition.uses_rounds(rules, arm.weapon)):
        return ""
    fewest = min(arm.weapon.rates_of_fire, default=1)
    return ammunition.shortage(rules, sheet, arm.held, arm.weapon, fewest)


def subject(rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
    arm = arm_for(rules, sheet, key)
    if reason := hindrance(rules, sheet, arm):
        raise RuleError(reason)
    weapon, strength = arm.weapon, _strength(rules, sheet)
    usual = max(MELEE_CHARACTERISTICS, key=sheet.current) if arm.in_melee else "dexterity"
    made = tasks.skill_subject(rules, sheet, key, arm.title, best_skill(rules, sheet, arm), usual)
    facts: dict[str, int | str] = {
        "weapon": weapon.slug,
        "natural": int(arm.natural),
        "thrown": int(arm.thrown),
        "strength": strength,
    }
    if arm.held and ammunition.uses_rounds(rules, weapon):
        facts["rounds"] = ammunition.rounds_ready(rules, sheet, arm.held, weapon)
    if key.startswith(BEAST):
        facts |= {"damage": weapon.damage or "0", "class": weapon.weapon_class or ""}
    own = [Modifier(arm.name, arm.dm)] if arm.dm else []
    own += [] if key.startswith(MOUNTED) else _weakness(rules, weapon, strength)
    return replace(made.plus(*own), facts=made.facts | facts)


def _weakness(rules: Rules, weapon: Weapon, strength: int) -> list[Modifier]:
    modifiers = [
        Modifier(aspect.name, aspect.weak_dm)
        for aspect in aspects_of(rules, weapon)
        if strength < (aspect.strength or 0)
    ]
    if weapon.strength and strength < weapon.strength:
        modifiers.append(Modifier(f"Strength under {weapon.strength}", strength - weapon.strength))
    return modifiers


def _arm(rules: Rules, subject: Subject) -> Arm:
    """The weapon as a logged subject remembers it, with no sheet."""
    if subject.key.startswith(BEAST):
        damage, reach = str(subject.facts["damage"]), str(subject.facts["class"])
        attack = NaturalAttack(name=subject.title, damage=damage, weapon_class=reach)
        return beast_arm(subject.key, attack)
    slug = str(subject.facts["weapon"])
    weapon = natural_weapon(rules, slug) if subject.facts["natural"] else rules.get(Weapon, slug)
    return Arm(subject.key, weapon.name, weapon, thrown=bool(subject.facts["thrown"]))


def _reaches(rules: Rules, arm: Arm) -> Sequence[Reach]:
    slug = arm.weapon.thrown_class if arm.thrown else arm.weapon.weapon_class
    found = rules.find(WeaponClass, slug or "")
    return found.reaches if found else ()


def _reach_dm(rules: Rules, reach: Reach) -> int:
    return rules.get(Difficulty, reach.difficulty).dm


def _band_option(rules: Rules, reach: Reach) -> Option:
    band, difficulty = rules.get(RangeBand, reach.band), rules.get(Difficulty, reach.difficulty)
    metres = f", to {band.metres:g} m" if band.metres else ""
    return Option(band.slug, f"{band.name}{metres}: {difficulty.name} ({signed(difficulty.dm)})")


def _limits(arm: Arm, strength: int) -> tuple[int | None, int | None]:
    weapon = arm.weapon
    return (
        (strength, 2 * strength) if arm.thrown else (weapon.effective_range, weapon.maximum_range)
    )


def band_at(rules: Rules, metres: float) -> RangeBand:
    bands = sorted(rules.all(RangeBand), key=lambda band: band.metres or inf)
    if not bands:
        raise RuleError("These rules hide every range band.")
    # The nearest band stops short of its limit: 1.5 m is already the next square.
    if metres < (bands[0].metres or inf):
        return bands[0]
    return next((band for band in bands[1:] if metres <= (band.metres or inf)), bands[-1])


def range_at(rules: Rules, sheet: ClassicSheet, arm: Arm, metres: float) -> str | None:
    """The `range` of an attack over that distance, or None if the weapon cannot make it."""
    if reaches := _reaches(rules, arm):
        band = band_at(rules, metres).slug
        return band if any(reach.band == band for reach in reaches) else None
    near, far = _limits(arm, _strength(rules, sheet))
    if near is None or far is None:
        near = far = ARMS_LENGTH if arm.in_melee else SPITTING_DISTANCE
    if not (arm.weapon.minimum_range or 0) <= metres <= far:
        return None
    return "effective" if metres <= near else "beyond"


def _range_field(rules: Rules, arm: Arm, strength: int) -> list[Field]:
    if reaches := _reaches(rules, arm):
        easiest = max(reaches, key=lambda reach: _reach_dm(rules, reach))
        options = [_band_option(rules, reach) for reach in reaches]
        return [Choice("range", "Range", options, default=easiest.band)]
    weapon = arm.weapon
    near, far = _limits(arm, strength)
    if near is None or far is None:
        return []
    start = f"From {weapon.minimum_range} to" if weapon.minimum_range else "Up to"
    options = [
        Option("effective", f"{start} {near} m: {TARGET}+"),
        Option("beyond", f"Farther, up to {far} m: {TARGET + BEYOND_EFFECTIVE}+"),
    ]
    return [Choice("range", "Range", options, default="effective")]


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


def _fire_field(rules: Rules, weapon: Weapon, subject: Subject) -> list[Field]:
    volleys = _volleys(rules, weapon)
    if len(volleys) == 1:
        return []
    ready = int(subject.facts["rounds"]) if "rounds" in subject.facts else None
    options = [_volley_option(value, volley, ready) for value, volley in volleys.items()]
    return [Choice("fire", "Fire", options, default=min(volleys, key=lambda v: volleys[v].rounds))]


def _mounted_dm(rules: Rules, weapon: Weapon) -> int:
    return sum(aspect.mounted_dm for aspect in aspects_of(rules, weapon))


def situation(rules: Rules, subject: Subject) -> list[Field]:
    arm = _arm(rules, subject)
    fields = _range_field(rules, arm, int(subject.facts["strength"]))
    fields += _fire_field(rules, arm.weapon, subject)
    if dm := _mounted_dm(rules, arm.weapon):
        fields.append(Flag("mounted", f"From a mount ({signed(dm)})"))
    for field in tasks.situation(rules, subject):
        if field.name in KEPT_FIELDS:
            fields.append(field)
        elif arm.in_melee and field.name == "characteristic" and isinstance(field, Choice):
            options = [option for option in field.options if option.value in MELEE_CHARACTERISTICS]
            fields.append(replace(field, options=options))
    return fields


def check(rules: Rules, subject: Subject, situation: Values) -> Check:
    arm = _arm(rules, subject)
    volley = volley_of(rules, arm.weapon, situation)
    extra = [
        Modifier(f"{rules.name(RangeBand, reach.band)} range", _reach_dm(rules, reach))
        for reach in _reaches(rules, arm)
        if reach.band == situation.get("range")
    ]
    extra.append(Modifier(volley.label, volley.dm))
    if situation.get("mounted"):
        extra.append(Modifier("From a mount", _mounted_dm(rules, arm.weapon)))
    if situation.get("range") == "beyond":
        situation = situation | {"target": situation.get("target", TARGET) + BEYOND_EFFECTIVE}
    return tasks.check(rules, subject, situation, extra)


def settle(
    rules: Rules,
    sheet: ClassicSheet,
    subject: Subject,
    situation: Values,
    result: Result,
    dice: Dice,
) -> list[str]:
    arm = arm_for(rules, sheet, subject.key)
    volley = volley_of(rules, arm.weapon, situation)
    spent = spend(rules, sheet, arm, volley.rounds)
    if not result.outcome.success:
        return spent
    strength = int(subject.facts["strength"])
    damage = working(damage_terms(arm.weapon, volley, strength, result.margin, dice))
    return [sentence for sentence in (damage, arm.weapon.on_hit, *spent) if sentence]


def rolled(text: str, dice: Dice) -> Modifier:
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
        terms = [rolled(text, dice) for text in (weapon.damage, volley.damage) if text]
    if terms and weapon.adds_effect:
        terms.append(Modifier(f"Effect {effect}", effect))
    return terms


def working(terms: Sequence[Modifier]) -> str:
    parts = " + ".join(term.origin for term in terms)
    return f"Damage {sum(term.value for term in terms)}: {parts}." if terms else ""


def spend(rules: Rules, sheet: ClassicSheet, arm: Arm, rounds: int) -> list[str]:
    held, weapon = arm.held, arm.weapon
    if held and weapon.use == "grenade" and rules.options.count_ammunition:
        remove(sheet, held, 1)
        return [f"{counted(held.item.quantity, 'grenade')} left."]
    if held and ammunition.uses_rounds(rules, weapon):
        ammunition.spend(rules, sheet, held, weapon, rounds)
        return [f"{counted(ammunition.rounds_ready(rules, sheet, held, weapon), 'shot')} left."]
    return []
