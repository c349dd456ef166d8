from typing import Literal

from pydantic import Field

from rules.engine.entries import DiceText
from rules.engine.sheet import SheetPart

Harm = Literal["anything", "silver", "magic", "fire"]
HARMS: dict[Harm, str] = {
    "anything": "Any weapon",
    "silver": "Only silver or magic",
    "magic": "Only magic",
    "fire": "Only fire or magic",
}

Gait = Literal["land", "flying", "swimming"]
GAITS: dict[Gait, str] = {"land": "On land", "flying": "Flying", "swimming": "Swimming"}


class NaturalAttack(SheetPart):
    """Made with Natural Weapons. A `damage` of 0 leaves only what it does `on_hit`, and `count`
    is how many the creature has, such as a hydra's heads."""

    name: str = ""
    damage: DiceText = "1d6"
    weapon_class: str = "close-quarters"
    count: int = Field(default=1, ge=0)
    dm: int = 0
    on_hit: str = ""


class Ability(SheetPart):
    name: str = ""
    text: str = ""


class Beast(SheetPart):
    """What makes a sheet a monster's or an animal's.

    `monster` is its entry in the bestiary, if it has one. Unless it is `civilised`, its Education
    is read as Instinct and its Social Standing as Pack. `speeds` are metres a move, at the scale
    of the campaign that it was made in. One that is `fearless` never throws for morale.
    """

    monster: str = ""
    nature: str = ""
    habitat: str = ""
    kilograms: int = Field(default=0, ge=0)
    civilised: bool = False
    attacks: dict[str, NaturalAttack] = Field(default_factory=dict)
    armour: int = Field(default=0, ge=0)
    harmed_by: Harm = "anything"
    speeds: dict[Gait, int] = Field(default_factory=dict)
    morale: int = 0
    fearless: bool = False
    alignment: str = ""
    behaviour: str = ""
    abilities: dict[str, Ability] = Field(default_factory=dict)

    @property
    def speed(self) -> int:
        return max(self.speeds.values(), default=0)
