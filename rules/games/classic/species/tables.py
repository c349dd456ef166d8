"""The kinds of entry that a new species is rolled from."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row, check_bands
from rules.games.classic.species.kinds import CharacteristicRef, Mode, TraitRef

Figure = Literal["size", "atmosphere", "hydrographics", "temperature", "tech-level"]
Stage = Literal["homeworld", "biology", "size", "gait", "culture", "defences", "senses"]
Limb = Literal["wings, fins or legs", "fins or legs", "arms", "arm-legs"]
Pace = Literal["slow", "average", "fast"]
TableRef = Annotated[str, Ref("species-table")]


class Condition(Row):
    """It holds when every part that is filled in does."""

    figure: Figure | None = Field(default=None, title="Homeworld figure")
    least: int | None = Field(default=None, title="At least")
    most: int | None = Field(default=None, title="At most")
    trait: TraitRef | None = Field(default=None, title="Has the trait")
    result: str = Field(default="", title="Earlier result")


class Adjustment(Condition):
    value: int = Field(title="DM")


class Result(Band):
    result: str = Field(default="", title="Result")
    gains: tuple[TraitRef, ...] = Field(default=(), title="Gains")
    detail: str = Field(default="", title="Detail of the traits gained")
    loses: tuple[TraitRef, ...] = Field(default=(), title="Loses")
    subtype: Annotated[str, Ref("subtype")] | None = Field(default=None, title="Subtype")
    size: Annotated[str, Ref("species-size")] | None = Field(default=None, title="Size")
    then: TableRef | None = Field(default=None, title="Then roll on")
    unless: tuple[Condition, ...] = Field(default=(), title="No effect if any of")


class SpeciesTable(Entry):
    """The builder uses each stage's tables in order. One with no stage waits to be led to."""

    kind = "species-table"
    plural = "Species builder tables"

    stage: Stage | None = Field(default=None, title="Stage")
    dice: DiceText | None = Field(default=None, title="Dice")
    figure: Figure | None = Field(default=None, title="Read by the homeworld's")
    only_if: tuple[Condition, ...] = Field(default=(), title="Used only if all of")
    unless: tuple[Condition, ...] = Field(default=(), title="Skipped if any of")
    modifiers: tuple[Adjustment, ...] = Field(default=(), title="DMs")
    noted: bool = Field(default=False, title="The result goes into the species' biology")
    rows: tuple[Result, ...] = Field(title="Results")

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if (self.dice is None) == (self.figure is None):
            raise ValueError("A table is read by dice or by a homeworld figure: give one.")
        check_bands(self.rows, self.dice)
        return self


class SpeedRange(Row):
    mode: Mode = Field(title="Movement")
    legs: int = Field(default=0, ge=0, title="Legs, at least")
    slow: float = Field(ge=0, title="Slow")
    average: float = Field(ge=0, title="Average")
    fast: float = Field(ge=0, title="Fast")


class Frame(Band):
    height: int = Field(title="Base height (cm)")
    weight: int = Field(title="Base weight (kg)")
    weight_dice: DiceText = Field(title="Added to weight")


class SpeciesSize(Entry):
    kind = "species-size"
    plural = "Species sizes"

    trait: TraitRef | None = Field(default=None, title="Trait")
    speeds: tuple[SpeedRange, ...] = Field(title="Speeds in metres")
    height_dice: DiceText = Field(title="Added to height")
    frames: Annotated[tuple[Frame, ...], Covers("2d6")] = Field(title="Height and weight")


class Symmetry(Band):
    symmetry: Literal["bilateral", "trilateral", "radial"] = Field(title="Symmetry")
    groups: DiceText = Field(title="Groups of limbs")
    per_group: int = Field(ge=1, title="Limbs in a group")


class LimbGroup(Band):
    limbs: Limb = Field(title="Limbs")


class PaceBand(Band):
    pace: Pace = Field(title="Pace")


class StepChange(Band):
    steps: int = Field(title="Steps")


class ScoreRule(Row):
    characteristic: CharacteristicRef = Field(title="Characteristic")
    lowest_step: int = Field(ge=1, title="Lowest step")
    highest_step: int = Field(ge=1, title="Highest step")
    modifiers: tuple[Adjustment, ...] = Field(default=(), title="DMs")
    offset_by: tuple[CharacteristicRef, ...] = Field(default=(), title="Offset by")


class LifeCycle(Band):
    maturity: int = Field(ge=1, title="Maturity")
    prime: int = Field(ge=1, title="Years until aging")
    aging_modifier: int = Field(title="Aging DM")


class SpeciesCharts(Entry):
    """The builder's tables that give numbers rather than traits."""

    kind = "species-charts"
    plural = "Species builder charts"

    symmetries: Annotated[tuple[Symmetry, ...], Covers("2d6")] = Field(title="Symmetry")
    limb_groups: Annotated[tuple[LimbGroup, ...], Covers("2d6")] = Field(title="Limb groups")
    paces: Annotated[tuple[PaceBand, ...], Covers("2d6")] = Field(title="Comparative movement")
    steps: tuple[DiceText, ...] = Field(min_length=1, title="Characteristic dice, step by step")
    step_changes: Annotated[tuple[StepChange, ...], Covers()] = Field(title="Step change")
    offset: int = Field(title="DM for each step that an offsetting characteristic rose")
    scores: tuple[ScoreRule, ...] = Field(title="Characteristics, in the order rolled")
    extra_traits: DiceText = Field(title="Further traits, less one for every two held")
    extra_table: TableRef = Field(title="Table for further traits")
    life_cycles: Annotated[tuple[LifeCycle, ...], Covers("2d6")] = Field(title="Life cycle")
    height_modifiers: tuple[Adjustment, ...] = Field(default=(), title="DMs to height")
    names: Annotated[str, Ref("name-list")] = Field(title="Names for a new species")
    type: Annotated[str, Ref("species-type")] = Field(title="Type of a new species")
