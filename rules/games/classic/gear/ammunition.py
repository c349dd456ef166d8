"""Rounds in a weapon, and spare rounds in the kit."""

from rules.engine.errors import RuleError
from rules.games.classic.gear.kinds import Ammunition, Weapon
from rules.games.classic.gear.kit import Held, add_item, of_kind, remove
from rules.games.classic.gear.state import Item
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet


def _pouches(rules: Rules, sheet: ClassicSheet, weapon: Weapon) -> list[Held]:
    return [
        held
        for held, ammunition in of_kind(rules, sheet, Ammunition)
        if held.usable and ammunition.slug in weapon.ammunition
    ]


def spare_rounds(rules: Rules, sheet: ClassicSheet, weapon: Weapon) -> int:
    return sum(held.item.quantity for held in _pouches(rules, sheet, weapon))


def _draw(rules: Rules, sheet: ClassicSheet, weapon: Weapon, wanted: int) -> int:
    drawn = 0
    for held in _pouches(rules, sheet, weapon):
        taken = min(held.item.quantity, wanted - drawn)
        remove(sheet, held, taken)
        drawn += taken
    return drawn


def uses_rounds(rules: Rules, weapon: Weapon) -> bool:
    return rules.options.count_ammunition and bool(weapon.ammunition)


def rounds_ready(rules: Rules, sheet: ClassicSheet, held: Held, weapon: Weapon) -> int:
    return held.item.loaded if weapon.magazine else spare_rounds(rules, sheet, weapon)


def _none_carried(rules: Rules, weapon: Weapon) -> str:
    return f"you carry no {rules.name(Ammunition, weapon.ammunition[0])}"


def shortage(rules: Rules, sheet: ClassicSheet, held: Held, weapon: Weapon, rounds: int) -> str:
    """Why so many rounds cannot be fired, or nothing."""
    ready = rounds_ready(rules, sheet, held, weapon)
    if ready >= rounds:
        return ""
    state = f"has {ready} of the {rounds} rounds it needs" if ready else "is empty"
    if weapon.magazine and spare_rounds(rules, sheet, weapon):
        return f"The {held.name} {state}: reload it first."
    return f"The {held.name} {state}, and {_none_carried(rules, weapon)}."


def spend(rules: Rules, sheet: ClassicSheet, held: Held, weapon: Weapon, rounds: int) -> None:
    if reason := shortage(rules, sheet, held, weapon, rounds):
        raise RuleError(reason)
    if weapon.magazine:
        held.item.loaded -= rounds
    else:
        _draw(rules, sheet, weapon, rounds)


def top_up(rules: Rules, sheet: ClassicSheet, held: Held, weapon: Weapon) -> int:
    """Fill the magazine as far as the spare rounds go, and give the number put in."""
    drawn = _draw(rules, sheet, weapon, max((weapon.magazine or 0) - held.item.loaded, 0))
    held.item.loaded += drawn
    return drawn


def reload(rules: Rules, sheet: ClassicSheet, held: Held) -> int:
    weapon = held.entry
    if not (isinstance(weapon, Weapon) and weapon.magazine and weapon.ammunition):
        raise RuleError(f"{held.name} has no magazine to fill.")
    if held.item.loaded >= weapon.magazine:
        raise RuleError(f"The {held.name} is already fully loaded.")
    if not spare_rounds(rules, sheet, weapon):
        raise RuleError(f"The {held.name} cannot be reloaded: {_none_carried(rules, weapon)}.")
    return top_up(rules, sheet, held, weapon)


def unload(rules: Rules, sheet: ClassicSheet, held: Held) -> None:
    weapon = held.entry
    if isinstance(weapon, Weapon) and weapon.ammunition and held.item.loaded:
        rounds = rules.get(Ammunition, weapon.ammunition[0])
        add_item(
            sheet, Item(name=rounds.name, quantity=held.item.loaded, catalogue=rounds.catalogue)
        )
        held.item.loaded = 0
