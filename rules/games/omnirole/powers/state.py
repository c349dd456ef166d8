"""What a campaign allows of psionics, faith and cybertech, and what a sheet keeps of them."""

from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

MOST_PSI_LEVEL = 200
MOST_FAITH = 9999
_POWERS = Shown("Psionics, wonders and cybertech")


class PowersOptions(Options):
    psionics: Annotated[bool, _POWERS] = Field(
        True, title="Psionics", description="A new character may buy psionic powers."
    )
    psi_cap: Annotated[int, _POWERS] = Field(
        40,
        ge=1,
        le=MOST_PSI_LEVEL,
        title="Highest psionic power level",
        description="From about 23, telekinesis can lift a person.",
    )
    wonders: Annotated[bool, _POWERS] = Field(
        True, title="Wonders", description="Characters may be priests, druids and shamans."
    )
    faith_cap: Annotated[int, _POWERS] = Field(
        50, ge=5, le=500, title="Highest faith", description="For a new character."
    )
    cybertech_from: Annotated[int, _POWERS] = Field(
        12,
        ge=0,
        le=14,
        title="Cybertech from tech level",
        description="0 allows implants in any world, and 14 in none.",
    )
    implants_cost_experience: Annotated[bool, _POWERS] = Field(
        True,
        title="Later implants cost experience",
        description="Otherwise they cost only the money and surgery that the referee asks.",
    )


class Limited(SheetPart):
    """`limits` holds, by limitation, the slugs of its chosen steps with spaces between.

    `percent` is a further change of price that was agreed with the referee.
    """

    limits: dict[str, str] = Field(default_factory=dict)
    percent: int = Field(default=0, ge=-90)


class Talent(Limited):
    """A psionic power. `halvings` of its weight or range make level 1 cheaper."""

    slug: str = ""
    level: int = Field(default=1, ge=1)
    skill: int = Field(default=0, ge=0)
    halvings: int = Field(default=0, ge=0)


class Fitted(Limited):
    """An implant or a racial trait. `form` is the slug of a form's name, or blank for the first."""

    slug: str = ""
    form: str = ""
    level: int = Field(default=1, ge=0)
    about: str = ""
    skill: int = Field(default=0, ge=0)
    off: bool = False


class PowersState(SheetPart):
    """`awake` is the unreliable power that has just been activated. `ban` says, in words, how long
    the deity hears no prayer."""

    psi: dict[str, Talent] = Field(default_factory=dict)
    awake: str = ""
    calling: str = ""
    cult: str = ""
    totem: str = ""
    faith_bought: int = Field(default=0, ge=0)
    faith: int = Field(default=0, ge=0)
    ban: str = ""
    implants: dict[str, Fitted] = Field(default_factory=dict)
