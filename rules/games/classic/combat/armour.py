"""What stands between a blow and the body."""

from rules.engine.fields import Choice, Flag, Number, Option
from rules.engine.prompts import Build, Steps
from rules.games.classic.combat import wounds
from rules.games.classic.combat.state import GUARDS
from rules.games.classic.gear.kit import armour_worn
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.species.traits import natural_armour

TELLING_EFFECT = 6
MOST_DAMAGE = 999


def protection(rules: Rules, sheet: ClassicSheet, *, laser: bool = False) -> int:
    """The best suit, any layer worn with it, and the hide beneath."""
    suits: dict[bool, list[int]] = {True: [0], False: [0]}
    for suit in armour_worn(rules, sheet):
        special = suit.against_lasers if laser else None
        suits[suit.layers].append(suit.protection if special is None else special)
    hide = sum(each.value for each in natural_armour(rules, sheet))
    return sum(map(max, suits.values())) + hide + (sheet.beast.armour if sheet.beast else 0)


def penetrating(damage: int, armour: int, effect: int = 0) -> int:
    return max(damage - armour, int(effect >= TELLING_EFFECT))


def guard_field(sheet: ClassicSheet) -> Choice:
    options = [Option(value, label) for value, label in GUARDS.items()]
    return Choice("guard", "It comes off", options, default=sheet.condition.guard)


def take_damage(tale: ClassicTale) -> Steps[None]:
    sheet, armour = tale.sheet, protection(tale.rules, tale.sheet)
    fields = [
        Number("damage", "Damage", 1, MOST_DAMAGE, default=1),
        Number("armour", "Armour against it", 0, MOST_DAMAGE, default=armour),
        guard_field(sheet),
        Flag("telling", f"The attack's Effect was {TELLING_EFFECT} or more", folded=True),
    ]
    told = yield from Build("blow", "Take damage", fields)
    sheet.condition.guard = told["guard"]
    damage = penetrating(told["damage"], told["armour"], TELLING_EFFECT * told["telling"])
    yield from wounds.hurt(tale, "blow", damage)
