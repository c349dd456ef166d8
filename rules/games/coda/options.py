from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.rulebook import Rulebook
from rules.games.coda.powers.state import PowersOptions

Era = Literal["archaic", "high-tech"]

_ERAS = {"archaic": "Archaic: swords and bows", "high-tech": "High-tech: guns and starships"}
_METHODS = {"thousand": "Five picks for 1,000", "accumulation": "One pick for 200"}
_CREATION, _TESTS = Shown("Creation"), Shown("Tests")


class CoreOptions(Options):
    era: Annotated[Era, Shown("Setting", _ERAS)] = Field(
        "archaic",
        title="Era",
        description="Defense starts at 10 in an archaic world and at 7 in a high-tech one. "
        "It also picks the skills, backgrounds and packages on offer.",
    )
    other_races: Annotated[bool, Shown("Setting")] = Field(
        True,
        title="Races besides humans",
        description="Opens the other backgrounds, and gives humans gifts to match theirs.",
    )
    professions: Annotated[bool, _CREATION] = Field(
        True,
        title="Professions",
        description="Without them, players name their own profession skills and may learn any "
        "ability.",
    )
    rank_cap: Annotated[int, _CREATION] = Field(
        6, ge=3, le=6, title="Most ranks at creation", description="In any one skill."
    )
    free_picks: Annotated[bool, _CREATION] = Field(
        False, title="Free picks", description="Creation ends with five advancement picks."
    )
    free_specialty: Annotated[bool, _CREATION] = Field(
        False, title="Free specialty", description="A skill's first specialty costs no pick."
    )
    background_edges: Annotated[bool, _CREATION] = Field(
        False, title="Background edges", description="Up to two background picks may buy edges."
    )
    edge_trades: Annotated[bool, _CREATION] = Field(
        False, title="Edges for flaws", description="Up to four flaws may each buy an edge."
    )
    experience: Annotated[Literal["thousand", "accumulation"], Shown("Advancement", _METHODS)] = (
        Field("thousand", title="Experience", description="How experience turns into picks.")
    )
    scaled_affinity: Annotated[bool, _TESTS] = Field(
        False,
        title="Affinity grows with ranks",
        description="+2 from 7 ranks, +3 from 10 and +4 at 12, in place of a flat +1.",
    )
    handle_animal: Annotated[bool, _TESTS] = Field(
        False, title="Handle Animal", description="Adds the optional skill."
    )
    wounds_academic: Annotated[bool, _TESTS] = Field(
        True, title="Wounds hamper academic tests", description="As they do physical ones."
    )
    wounds_social: Annotated[bool, _TESTS] = Field(
        False, title="Wounds hamper social tests", description="As they do physical ones."
    )

    @property
    def base_defense(self) -> int:
        return 10 if self.era == "archaic" else 7


class CodaOptions(PowersOptions, CoreOptions):
    """The settings page lists them from the last base to the first."""


Rules = Rulebook[CodaOptions]
