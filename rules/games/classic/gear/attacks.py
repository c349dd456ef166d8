"""Attacking with a weapon: its subject, its throw and the rounds that it spends.

A subject key is `weapon:<row>`, `weapon:<row>:thrown`, `weapon:unarmed`, `weapon:trait:<slug>`,
`weapon:beast:<row>` or `weapon:mounted:<slug>`.
"""

from dataclasses import replace

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Values, signed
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
from rules.games.classic.gear.damage import damage_terms, working
from rules.games.classic.gear.kinds import RangeBand, Weapon
from rules.games.classic.gear.kit import remove
from rules.games.classic.gear.load import strength_of
from rules.games.classic.gear.ranges import BEYOND_EFFECTIVE, range_field, reach_dm, reaches_of
from rules.games.classic.gear.volleys import fire_field, volley_of
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.throws import TARGET

MELEE_CHARACTERISTICS = ("strength", "dexterity")
KEPT_FIELDS = frozenset({"modifier", "target", "circumstances", "extra_actions", "aid"})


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
    weapon, strength = arm.weapon, strength_of(rules, sheet)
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


def _mounted_dm(rules: Rules, weapon: Weapon) -> int:
    return sum(aspect.mounted_dm for aspect in aspects_of(rules, weapon))


def situation(rules: Rules, subject: Subject) -> list[Field]:
    arm = _arm(rules, subject)
    fields = range_field(rules, arm, int(subject.facts["strength"]))
    fields += fire_field(rules, arm.weapon, subject)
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
        Modifier(f"{rules.name(RangeBand, reach.band)} range", reach_dm(rules, reach))
        for reach in reaches_of(rules, arm)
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


def spend(rules: Rules, sheet: ClassicSheet, arm: Arm, rounds: int) -> list[str]:
    held, weapon = arm.held, arm.weapon
    if held and weapon.use == "grenade" and rules.options.count_ammunition:
        remove(sheet, held, 1)
        return [f"{counted(held.item.quantity, 'grenade')} left."]
    if held and ammunition.uses_rounds(rules, weapon):
        ammunition.spend(rules, sheet, held, weapon, rounds)
        return [f"{counted(ammunition.rounds_ready(rules, sheet, held, weapon), 'shot')} left."]
    return []
