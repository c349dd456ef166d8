"""How much a character can carry, and what a suit does to their pace."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Literal

from rules.games.universe.gear import kit
from rules.games.universe.gear.catalogue import at_hand
from rules.games.universe.gear.kinds import Attire, Goods, Weapon
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet

HINDERED, LIFTED = 4, 10

Burden = Literal["Unhindered", "Hindered", "Cannot move"]


@dataclass(frozen=True)
class Load:
    """`free` is what can be carried unhindered, and None where nothing has weight."""

    kilograms: float
    free: float | None

    @property
    def burden(self) -> Burden:
        if self.free is None or self.kilograms <= self.free:
            return "Unhindered"
        return "Hindered" if self.kilograms <= HINDERED * self.free else "Cannot move"


def _suit(rules: Rules, sheet: UniverseSheet) -> Attire | None:
    suits = (attire for _, attire in kit.worn(rules, sheet) if attire.encumbrance)
    return max(suits, key=lambda attire: attire.encumbrance, default=None)


def _mastery(body_armor: int, suit: Attire | None) -> int:
    """The levels by which Body Armor skill outruns an augmented suit."""
    return max(body_armor - suit.encumbrance, 0) if suit and suit.augmented else 0


def borne(
    kilograms: float,
    strength: int,
    gravity: float,
    suit: Attire | None,
    level: int,
    body_armor: int,
) -> Load:
    """`kilograms` includes the suit, which weighs nothing to one whose `level` is equal to it."""
    if suit and level >= suit.encumbrance:
        kilograms -= suit.weight
    strength += _mastery(body_armor, suit)
    return Load(round(kilograms, 3), strength / gravity if gravity else None)


def load(rules: Rules, sheet: UniverseSheet, gravity: float) -> Load:
    suit = _suit(rules, sheet)
    kilograms = sum(goods.weight * item.quantity for item, goods in at_hand(rules, sheet, Goods))
    levels = kit.suit_level(sheet), sheet.level("body-armor")
    return borne(kilograms, sheet.current("strength"), gravity, suit, *levels)


def lighten(rules: Rules, sheet: UniverseSheet) -> None:
    """Stow the heaviest things until the rest is no hindrance at 1G.

    A weapon goes only if it would root its bearer to the spot.
    """
    carried = [pair for pair in at_hand(rules, sheet, Goods) if pair[0].place == "carried"]
    carried.sort(key=lambda pair: (isinstance(pair[1], Weapon), -pair[1].weight * pair[0].quantity))
    for item, goods in carried:
        burden = load(rules, sheet, 1).burden
        if burden == "Cannot move" or (burden == "Hindered" and not isinstance(goods, Weapon)):
            item.place = "stowed"


def stride(suit: Attire | None, level: int, body_armor: int) -> Fraction:
    """What a suit multiplies movement by. `level` is the better of EVA and Body Armor."""
    if suit and (drag := suit.encumbrance - level) > 1:
        return Fraction(1, drag)
    return Fraction(max(_mastery(body_armor, suit), 1))


def suited(rules: Rules, sheet: UniverseSheet, pace: int) -> int:
    """A movement rate in whatever suit is worn."""
    suit = _suit(rules, sheet)
    factor = stride(suit, kit.suit_level(sheet), sheet.level("body-armor"))
    return floor(pace * factor + Fraction(1, 2))
