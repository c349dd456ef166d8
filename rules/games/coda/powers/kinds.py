from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry
from rules.games.coda.combat.kinds import Harmful


class Spell(Harmful):
    """`does` is what a fight applies by itself. The rest is for the table to narrate."""

    kind = "spell"
    plural = "Spells"

    picks: int = Field(ge=1, le=20)
    specialty: str = ""
    target: int = Field(ge=0, le=100, title="Activation TN")
    actions: int = Field(default=1, ge=1, le=5, title="Casting time, in actions")
    yards: int = Field(default=0, ge=0, title="Range in yards (0 for touch)")
    rounds: int = Field(default=0, ge=0, title="Duration in rounds")
    does: Literal["harm", "mend", "sleep", "fell"] | None = Field(default=None, title="In a fight")


class Mishap(Band):
    figure: Literal["AR", "TDA", "AL", "Damage", "HP", "HD", "WL", "Value"] | None = None
    loss: DiceText = "0"


class Mishaps(Entry):
    kind = "mishap-table"
    plural = "Crafting mishaps"

    rows: Annotated[tuple[Mishap, ...], Covers("2d6")]


class Setbacks(Entry):
    kind = "setback-table"
    plural = "Failed armor repairs"

    rows: Annotated[tuple[Mishap, ...], Covers("1d6")]


KINDS = (Spell, Mishaps, Setbacks)
