from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

AVAILABILITY = {
    "by-setting": "Except in a science-fiction setting",
    "always": "Always",
    "never": "Never",
}


class SorceryOptions(Options):
    sorcery: Annotated[Literal["by-setting", "always", "never"], Shown("Powers", AVAILABILITY)] = (
        Field(
            "by-setting",
            title="Sorcery",
            description="Whether characters may take it up, in the wizard and from the sheet.",
        )
    )
    hasty_casting: Annotated[bool, Shown("Powers")] = Field(
        False,
        title="Hasty casting",
        description="A spell may be cast in one round, at DM−2. Magic becomes much stronger.",
    )
    prestidigitation: Annotated[bool, Shown("Powers")] = Field(
        False,
        title="Prestidigitation",
        description="Sorcerers may work small tricks on Sorcery 4+, with no risk of a mishap.",
    )


class KnownSpell(SheetPart):
    spell: str = ""


class Focus(SheetPart):
    spell: str = ""
    rechargeable: bool = False
    charged: bool = False


class HeldTalisman(SheetPart):
    talisman: str = ""
    attuned: bool = False


class Affliction(SheetPart):
    """A weakness, a mutation or a lingering mishap, as it was worded when it struck."""

    name: str = ""
    effect: str = ""
    mutation: bool = False
    stops_casting: bool = False


class Sorcery(SheetPart):
    spells: dict[str, KnownSpell] = Field(default_factory=dict)
    foci: dict[str, Focus] = Field(default_factory=dict)
    talismans: dict[str, HeldTalisman] = Field(default_factory=dict)
    corruption: int = Field(default=0, ge=0)
    afflictions: dict[str, Affliction] = Field(default_factory=dict)

    @property
    def known(self) -> list[str]:
        return list(dict.fromkeys(row.spell for row in self.spells.values() if row.spell))

    @property
    def items(self) -> int:
        """Items carried, for encumbrance: a talisman is one, and so are three foci."""
        return len(self.talismans) + -(-len(self.foci) // 3)
