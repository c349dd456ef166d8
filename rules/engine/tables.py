"""Random tables that any game, and any referee, can write."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from rules.engine import notation
from rules.engine.dice import Dice, Die
from rules.engine.entries import Band, DiceText, Entry, Ref, band_for, check_bands
from rules.engine.errors import RuleError
from rules.engine.rulebook import Rulebook

DEEPEST = 10
MOST_DRAWS = 100
"""One roll may lead this deep and to this many tables in all, so that a loop of tables ends."""

_DICE_IN_TEXT = re.compile(r"\[([0-9]*[dD][0-9%][^\[\]]*)\]")


def _with_readable_dice(text: str) -> str:
    for expression in _DICE_IN_TEXT.findall(text):
        notation.parse(expression)
    return text


RolledText = Annotated[str, AfterValidator(_with_readable_dice)]
"""Text in which dice in square brackets are rolled: "[2d6] wolves"."""

TableSlug = Annotated[str, Ref("random-table")]


class TableRow(Band):
    text: RolledText = Field(min_length=1, max_length=300, title="Result")
    detail: RolledText = Field("", max_length=1000, title="Detail")
    then: tuple[TableSlug, ...] = Field((), max_length=10, title="Then roll on")


class RandomTable(Entry):
    kind = "random-table"
    plural = "Random tables"

    topic: str = Field("", max_length=60, title="Topic")
    dice: DiceText = Field(title="Dice")
    rows: tuple[TableRow, ...] = Field(max_length=1000, title="Results")

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        check_bands(self.rows, self.dice)
        return self


@dataclass(frozen=True, slots=True)
class Draw:
    """One roll on a table, and the rolls that its row called for. `dice` holds the table's own
    and then those in its text."""

    table: RandomTable
    total: int
    dice: tuple[Die, ...]
    text: str
    detail: str
    further: tuple["Draw", ...]

    def chain(self) -> Iterator["Draw"]:
        """This draw and every one that followed from it, in the order rolled."""
        yield self
        for following in self.further:
            yield from following.chain()

    @property
    def words(self) -> str:
        """The results of the whole chain as one: "Beast: Wolf"."""
        return ": ".join(each.text for each in self.chain())


def fill(text: str, dice: Dice) -> tuple[str, tuple[Die, ...]]:
    """The text with its dice replaced by their totals, and those dice."""
    thrown: list[Die] = []

    def total(match: re.Match[str]) -> str:
        rolled = notation.parse(match[1]).roll(dice)
        thrown.extend(rolled.dice)
        return f"{rolled.total:,}"

    return _DICE_IN_TEXT.sub(total, text), tuple(thrown)


def draw(rules: Rulebook[Any], slug: str, dice: Dice, modifier: int = 0) -> Draw:
    """Roll on a table and on all that it leads to. The modifier is for the first alone."""
    drawn = count(1)

    def roll_on(table: RandomTable, modifier: int, depth: int) -> Draw:
        if depth > DEEPEST or next(drawn) > MOST_DRAWS:
            raise RuleError(
                f"{rules.name(RandomTable, slug)} leads on without end: one roll may go "
                f"{DEEPEST} tables deep and use {MOST_DRAWS} in all."
            )
        rolled = notation.parse(table.dice).roll(dice)
        row = band_for(table.rows, rolled.total + modifier)
        (text, in_text), (detail, in_detail) = fill(row.text, dice), fill(row.detail, dice)
        further = tuple(roll_on(rules.get(RandomTable, s), 0, depth + 1) for s in row.then)
        thrown = (*rolled.dice, *in_text, *in_detail)
        return Draw(table, rolled.total + modifier, thrown, text, detail, further)

    return roll_on(rules.get(RandomTable, slug), modifier, 1)
