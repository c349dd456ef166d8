"""Worlds on a map. A game with the `Worlds` protocol has an atlas."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.engine import hexes

LONGEST_NAME = 60
Zone = Literal["", "A", "R"]


class World(BaseModel):
    """What every game's worlds have. A zone is amber, red or neither."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    hex: Annotated[str, AfterValidator(hexes.checked)]
    name: str = Field("", max_length=LONGEST_NAME)
    zone: Zone = ""
    allegiance: str = Field("", max_length=8)

    @property
    def label(self) -> str:
        return self.name or f"World {self.hex}"
