"""The numbers of an article in a few words, for the shop, the wizard and the sheet."""

from fractions import Fraction

from rules.engine.fields import signed
from rules.engine.time import counted
from rules.engine.wording import joined
from rules.games.classic.gear.kinds import (
    Armour,
    Conveyance,
    Equipment,
    Robot,
    Vehicle,
    Weapon,
    WeaponAspect,
)
from rules.games.classic.gear.stock import GRAMS_PER_ITEM, Article
from rules.games.classic.rules import Rules


def burden(rules: Rules, grams: Fraction | int) -> str:
    """A weight in the measure that the setting counts."""
    by_items = rules.options.fantasy_rules
    amount = grams / (GRAMS_PER_ITEM if by_items else 1000)
    number = f"{float(amount):,.{2 if by_items else 3}f}".rstrip("0").rstrip(".")
    return f"{number} {('item' if number == '1' else 'items') if by_items else 'kg'}"


def damage(weapon: Weapon) -> str:
    return "Strength DM" if weapon.strength_damage else (weapon.damage or "").upper()


def protection(armour: Armour) -> str:
    lasers = "" if armour.against_lasers is None else f", {armour.against_lasers} against lasers"
    return f"Protection {armour.protection}{lasers}"


def qualities(rules: Rules, weapon: Weapon) -> list[str]:
    aspects = [rules.name(WeaponAspect, aspect) for aspect in weapon.aspects]
    if weapon.effective_range and weapon.maximum_range:
        return [f"Range {weapon.effective_range}/{weapon.maximum_range} m", *aspects]
    return aspects


def numbers(rules: Rules, article: Article) -> list[str]:
    parts = []
    match article.entry:
        case Weapon() as weapon:
            parts = [
                f"Damage {damage(weapon)}" if damage(weapon) else "",
                *qualities(rules, weapon),
            ]
        case Armour() as armour:
            parts = [protection(armour)]
        case Equipment(damage=str(dice)):
            parts = [f"Damage {dice.upper()}"]
        case Robot() as robot:
            parts = [f"Hull {robot.hull}", f"Structure {robot.structure}"]
        case Vehicle() as vehicle:
            parts = [
                f"{vehicle.speed:,} km/h",
                f"Agility {signed(vehicle.agility)}",
                counted(vehicle.crew + vehicle.passengers, "place"),
            ]
        case Conveyance() as conveyance:
            parts = [f"{conveyance.daily_km} km a day", f"carries {conveyance.cargo:,} kg"]
    return [part for part in parts if part]


def sales_hint(rules: Rules, article: Article) -> str:
    weight = article.grams * article.entry.bundle
    return joined(
        *numbers(rules, article),
        "" if article.tech_level is None else f"TL {article.tech_level}",
        burden(rules, weight) if weight else "",
        article.note,
    )
