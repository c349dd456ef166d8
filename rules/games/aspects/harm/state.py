from typing import Literal

from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class HarmOptions(Options):
    pass


class Attack(SheetPart):
    """An attack that needs no gear: fangs, a curse, a cutting tongue."""

    name: str = ""
    area: str = "unarmed-combat"
    aspect: str = "physical"
    damage: int = 0


class Harm(SheetPart):
    """`hide` is natural armour. A `doomed` hero waits for the referee to say if they are lost."""

    attacks: dict[str, Attack] = {}
    hide: int = 0
    tended: bool = False
    fate: Literal["", "doomed", "lost"] = ""


class Footing(SheetPart):
    """What lasts only as long as a fight. `out` says in a word why someone has left it."""

    out: str = ""
    armour_spent: int = 0
    advantage: bool = False
    guarded: bool = False
    exposed: bool = False
    turned_the_tide: bool = False
