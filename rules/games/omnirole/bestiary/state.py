from pydantic import Field

from rules.engine.sheet import SheetPart


class Gift(SheetPart):
    """An innate power, with the value that is added to d100."""

    name: str = ""
    value: int = 0
    spell: str = ""
    passive: bool = False


class BestiaryState(SheetPart):
    """What a creature has beyond `combat.block`, which names its entry. A demon has no block.

    `listed_as` is its place in the list of foes, and is held only while it joins a fight.
    """

    order: int = Field(default=0, ge=0)
    were: str = ""
    hold: str = ""
    magic_resistance: int = 0
    powers: dict[str, Gift] = Field(default_factory=dict)
    demon_gifts: dict[str, bool] = Field(default_factory=dict)
    tireless: bool = False
    listed_as: str = ""
