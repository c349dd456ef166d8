from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

AVAILABILITY = {"by-setting": "Except in a fantasy setting", "always": "Always", "never": "Never"}


class PsionicsOptions(Options):
    psionics: Annotated[Literal["by-setting", "always", "never"], Shown("Powers", AVAILABILITY)] = (
        Field(
            "by-setting",
            title="Psionic testing and training",
            description="Whether characters may seek them, in the wizard and from the sheet. "
            "A psionic species has its gift in any setting, unless this is Never.",
        )
    )
    psionic_training_cost: Annotated[int, Shown("Powers")] = Field(
        100_000,
        ge=0,
        le=1_000_000,
        title="Cost of psionic training",
        description="In credits. Few new characters can pay the book's 100,000.",
    )


class Psionics(SheetPart):
    """`strength` is None until tested. `boost` is what a psi-drug has added for now, and
    `regenerated` holds until Psi is whole again."""

    strength: int | None = Field(default=None, ge=0)
    spent: int = Field(default=0, ge=0)
    boost: int = Field(default=0, ge=0)
    talents: dict[str, int] = Field(default_factory=dict)
    trained: bool = False
    inhibited: bool = False
    regenerated: bool = False

    @property
    def points(self) -> int:
        return max((self.strength or 0) - self.spent, 0) + self.boost
