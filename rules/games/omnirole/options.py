from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.rulebook import Rulebook
from rules.games.omnirole.combat.state import CombatOptions
from rules.games.omnirole.magic.state import MagicOptions
from rules.games.omnirole.powers.state import PowersOptions
from rules.games.omnirole.races.state import RacesOptions

LEAST_BUDGET, MOST_BUDGET = 50, 2000
MOST_TECH_LEVEL = 13

_SETTING, _CREATION, _CHECKS = Shown("Setting"), Shown("Creation"), Shown("Checks")


class CoreOptions(Options):
    tech_level: Annotated[int, _SETTING] = Field(
        4,
        ge=0,
        le=MOST_TECH_LEVEL,
        title="Tech level",
        description="0 is the stone age, 4 and 5 the middle ages, 12 the present and 13 beyond. "
        "It decides which skills and starting packages suit the world.",
    )
    common_literacy: Annotated[bool, _SETTING] = Field(
        False,
        title="Most people can read",
        description="One alphabet is then free, and going without earns 25 points.",
    )
    starting_money: Annotated[int, _SETTING] = Field(
        500, ge=0, le=10_000_000, title="Starting money", description="Before points change it."
    )
    budget: Annotated[int, _CREATION] = Field(
        500,
        ge=LEAST_BUDGET,
        le=MOST_BUDGET,
        title="Character points",
        description="100 makes an ordinary person, 500 a new hero and 1,000 a seasoned one.",
    )
    attribute_cap: Annotated[int, _CREATION] = Field(
        20, ge=10, le=60, title="Highest attribute", description="As bought, before race."
    )
    refund_cap: Annotated[int, _CREATION] = Field(
        120,
        ge=0,
        le=2000,
        title="Most points from low attributes",
        description="What attributes under 10 may earn together.",
    )
    skill_cap: Annotated[int, _CREATION] = Field(
        20, ge=5, le=40, title="Highest skill level", description="For a new character."
    )
    luck_cap: Annotated[int, _CREATION] = Field(
        5, ge=3, le=12, title="Highest luck", description="For a new character."
    )
    protection_cap: Annotated[int, _CREATION] = Field(
        3, ge=0, le=20, title="Highest natural protection", description="Bought as an advantage."
    )
    handicaps: Annotated[bool, _CREATION] = Field(
        True, title="Handicaps", description="A new character may take them for points."
    )
    luck: Annotated[bool, _CHECKS] = Field(
        True, title="Luck", description="Luck points buy extra rolls, and return each adventure."
    )


class OmniOptions(
    RacesOptions,
    PowersOptions,
    MagicOptions,
    CombatOptions,
    CoreOptions,
):
    """The settings page lists them from the last base to the first."""


Rules = Rulebook[OmniOptions]
