from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.games.classic.combat.state import CombatOptions
from rules.games.classic.downtime.state import DowntimeOptions
from rules.games.classic.gear.state import GearOptions
from rules.games.classic.lifepath.state import LifePathOptions
from rules.games.classic.psionics.state import PsionicsOptions
from rules.games.classic.sorcery.state import SorceryOptions
from rules.games.classic.species.state import SpeciesOptions

SETTINGS = {"science-fiction": "Science fiction", "fantasy": "Fantasy", "both": "Both"}


class SettingOptions(Options):
    setting: Annotated[
        Literal["science-fiction", "fantasy", "both"], Shown("Setting", SETTINGS)
    ] = Field(
        "science-fiction",
        title="Setting",
        description="Picks the shops, and the rule wherever the book gives two. "
        "Both opens every shop and plays by the science-fiction rules.",
    )

    @property
    def has_science_fiction(self) -> bool:
        return self.setting != "fantasy"

    @property
    def has_fantasy(self) -> bool:
        return self.setting != "science-fiction"

    @property
    def fantasy_rules(self) -> bool:
        return self.setting == "fantasy"


class ClassicOptions(
    DowntimeOptions,
    CombatOptions,
    GearOptions,
    SorceryOptions,
    PsionicsOptions,
    SpeciesOptions,
    LifePathOptions,
    SettingOptions,
):
    """The settings page lists them from the last base to the first."""
