from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.rulebook import Rulebook


class UniverseOptions(Options):
    deep_space: Annotated[bool, Shown("Creation")] = Field(
        True,
        title="Deep-space upbringings",
        description="A slight, nimble child of a near-weightless world may grow up on a station.",
    )
    repair_squares_intelligence: Annotated[bool, Shown("Gear")] = Field(
        False,
        title="Repairs square Intelligence",
        description="As the repair formula is printed. Every other task adds it unsquared.",
    )


Rules = Rulebook[UniverseOptions]
