"""How much a character can carry, and what a suit does to their pace."""

from dataclasses import dataclass
from math import floor
from typing import Literal

from rules.games.universe.gear import kit
from rules.games.universe.gear.catalogue import at_hand
from rules.games.universe.gear.kinds import Attire, Goods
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


def _mastery(sheet: UniverseSheet, suit: Attire | None) -> int:
    """The levels by which Body Armor skill outruns an augmented suit."""
    return max(sheet.level("body-armor") - suit.encumbrance, 0) if suit and suit.augmented else 0


def load(rules: Rules, sheet: UniverseSheet, gravity: float) -> Load:
    suit = _suit(rules, sheet)
    kilograms = sum(goods.weight * item.quantity for item, goods in at_hand(rules, sheet, Goods))
    if suit and kit.suit_level(sheet) >= suit.encumbrance:
        kilograms -= suit.weight
    strength = sheet.current("strength") + _mastery(sheet, suit)
    return Load(round(kilograms, 3), strength / gravity if gravity else None)


def suited(rules: Rules, sheet: UniverseSheet, pace: int) -> int:
    """A movement rate in whatever suit is worn."""
    suit = _suit(rules, sheet)
    if suit and (drag := suit.encumbrance - kit.suit_level(sheet)) > 1:
        return floor(pace / drag + 0.5)
    return pace * max(_mastery(sheet, suit), 1)
