"""Psionic talents, their powers and ranges, and the drugs and devices that bear on them."""

from typing import Annotated

from pydantic import Field

from rules.engine.entries import DiceText, Entry, Ref, Row

TalentRef = Annotated[str, Ref("psionic-talent")]


class Talent(Entry):
    kind = "psionic-talent"
    plural = "Psionic talents"

    learning_dm: int = Field(title="DM to learn")


class Power(Entry):
    """One with no difficulty is always on, and is never rolled."""

    kind = "psionic-power"
    plural = "Psionic powers"

    talent: TalentRef = Field(title="Talent")
    difficulty: Annotated[str, Ref("difficulty")] | None = Field(default=None, title="Difficulty")
    timing: Annotated[str, Ref("time-frame")] | None = Field(default=None, title="Timing")
    cost: int = Field(default=0, ge=0, title="Cost, before range")
    enhances: Annotated[str, Ref("characteristic")] | None = Field(
        default=None, title="Raises, at that cost a point"
    )
    regenerates: bool = Field(default=False, title="Heals, at that cost a point")
    sustained: bool = Field(default=False, title="Lasts its Effect in rounds")
    damage: DiceText | None = Field(default=None, title="Damage, before Effect")
    thrown: DiceText | None = Field(default=None, title="Throwing damage")


class RangeCost(Row):
    talent: TalentRef = Field(title="Talent")
    points: int = Field(ge=0, title="Cost")
    warning: str = Field(default="", title="Warning")


class PsionicRange(Entry):
    """A talent with no cost here cannot reach this far."""

    kind = "psionic-range"
    plural = "Psionic ranges"

    distance: str = Field(title="Distance")
    costs: tuple[RangeCost, ...] = Field(default=(), title="Costs")


class PsiDrug(Entry):
    kind = "psi-drug"
    plural = "Psi-drugs"

    tech_level: int = Field(ge=0, title="Tech level")
    price: int = Field(ge=0, title="Price (Cr)")
    restores: int = Field(ge=0, title="Points restored")
    boosts: int = Field(ge=0, title="Points added when at full strength")
    safe_doses: int = Field(ge=0, title="Safe doses in a week")
    fever: DiceText = Field(title="Fever damage")


class PsionicTechnology(Entry):
    kind = "psionic-technology"
    plural = "Psionic technology"

    tech_level: int = Field(ge=0, title="Tech level")
    price: int | None = Field(default=None, ge=0, title="Price (Cr)")
    surcharge: int | None = Field(default=None, ge=0, title="Added to the price of its host (%)")


class PsionicSociety(Entry):
    kind = "psionic-society"
    plural = "Psionics in society"
