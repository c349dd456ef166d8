"""The tables behind meetings, treasure, research, voyages and adventures."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row
from rules.engine.tables import TableSlug


class Attitude(Entry):
    kind = "attitude"
    plural = "Attitudes"

    warmth: int = Field(title="Place on the ladder")


class GemRow(Band):
    value: DiceText = Field(title="Worth (Cr)")
    examples: tuple[str, ...] = Field(min_length=1, title="Such as")


class GemTable(Entry):
    kind = "gem-table"
    plural = "Gems and jewellery"

    rows: Annotated[tuple[GemRow, ...], Covers("1d6")] = Field(title="1D6")


class Share(Row):
    """A part of a treasure, which is there on a 2D6 throw of `throw` or more, or else always."""

    name: str = Field(min_length=1, max_length=60, title="Part")
    throw: int | None = Field(None, title="There on")
    count: DiceText = Field(title="How many")
    coin: Annotated[str, Ref("coin")] | None = Field(None, title="Thousands of")
    gems: Annotated[str, Ref("gem-table")] | None = Field(None, title="Gems")
    items: TableSlug | None = Field(None, title="Magic items")
    extras: tuple[TableSlug, ...] = Field((), max_length=20, title="And one from each of")


class TreasureGrade(Entry):
    kind = "treasure-grade"
    plural = "Treasure grades"

    shares: tuple[Share, ...] = Field(min_length=1, max_length=20, title="Parts")


class Enchantment(Entry):
    kind = "enchantment"
    plural = "Making magic items"

    cost: int = Field(ge=0, title="Cost (Cr)")
    days: int = Field(ge=0, title="Days")
    per: Literal["item", "charge", "point of armour"] = Field("item", title="For each")


class Wind(Band):
    name: str = Field(title="Wind")
    percent: int = Field(ge=0, le=1000, title="Sailing speed (%)")
    gale: bool = Field(False, title="Endangers the ship")


class WindTable(Entry):
    kind = "wind-table"
    plural = "Winds"

    rows: Annotated[tuple[Wind, ...], Covers("2d6")] = Field(title="2D6")


class Waters(Entry):
    kind = "waters"
    plural = "Waters"

    target: int = Field(title="Watercraft throw to keep course")
    shore: bool = Field(title="Land is in sight")


class OutlinePart(Row):
    heading: str = Field(min_length=1, max_length=80, title="Part")
    prompt: str = Field(min_length=1, max_length=1000, title="What goes in it")
    sparks: tuple[TableSlug, ...] = Field((), max_length=10, title="Ideas from")


class Outline(Entry):
    kind = "outline"
    plural = "Adventure outlines"

    parts: tuple[OutlinePart, ...] = Field(min_length=1, max_length=20, title="Parts")


KINDS = (Attitude, TreasureGrade, GemTable, Enchantment, WindTable, Waters, Outline)
