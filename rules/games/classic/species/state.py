from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

MOST_FRAME = 100_000
"""The greatest height in centimetres, and weight in kilograms."""


class SpeciesOptions(Options):
    non_humans: Annotated[bool, Shown("Species")] = Field(
        True,
        title="Non-human characters",
        description="A new character may be of any species, the campaign's own included.",
    )
    mutations: Annotated[bool, Shown("Species")] = Field(
        False,
        title="Mutations for new characters",
        description="A new character may pick mutations. They describe, and change no roll.",
    )


class OwnTrait(SheetPart):
    """A trait that this character has and the rest of the species lacks."""

    trait: str = ""
    detail: str = ""


class OwnMutation(SheetPart):
    mutation: str = ""
    detail: str = ""


class Heritage(SheetPart):
    """`height` is in centimetres and `weight` in kilograms."""

    species: str = "human"
    height: int | None = None
    weight: int | None = None
    traits: dict[str, OwnTrait] = Field(default_factory=dict)
    mutations: dict[str, OwnMutation] = Field(default_factory=dict)
