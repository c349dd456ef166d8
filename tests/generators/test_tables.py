import re
from functools import cache
from itertools import product
from typing import get_args

import pytest
from pydantic import ValidationError

from rules.engine import notation, tables
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.entries import Band, Covers, Row
from rules.engine.errors import RuleError
from rules.engine.options import Options
from rules.engine.rulebook import Pack, Rulebook
from rules.engine.tables import RandomTable
from rules.games.registry import GAMES


def table(slug, dice, *rows):
    rows = [
        {"low": low, "high": high, "text": text, "then": then} for low, high, text, *then in rows
    ]
    return RandomTable(slug=slug, name=slug, source="A test", description=".", dice=dice, rows=rows)


def rules_with(*entries):
    return Rulebook(Options(), [Pack(entries)])


def marked_dice(field):
    pending = [*field.metadata, field.annotation]
    while pending:
        if isinstance(part := pending.pop(), Covers):
            return part.dice
        pending.extend(get_args(part))
    return None


def range_tables(row):
    """Each run of bands in an entry, however deep: its owner, its field and its dice."""
    for name, field in type(row).model_fields.items():
        value = getattr(row, name)
        parts = value if isinstance(value, tuple) else (value,)
        if parts and isinstance(parts[0], Band):
            yield row, name, marked_dice(field) or getattr(row, "dice", None)
        for part in parts:
            if isinstance(part, Row):
                yield from range_tables(part)


@cache
def tables_of(game):
    return [found for entry in GAMES[game].read_book() for found in range_tables(entry)]


def totals(dice):
    if dice.lower() == "d66":
        return {10 * tens + units for tens, units in product(range(1, 7), repeat=2)}
    if plain := re.fullmatch(r"([0-9]*)d([0-9]+)", dice.lower()):
        count = int(plain[1] or 1)
        return set(range(count, count * int(plain[2]) + 1))
    return set(notation.parse(dice).distribution())


@pytest.mark.parametrize("game", GAMES)
def test_every_table_covers_its_dice_exactly_once(game):
    for owner, name, dice in tables_of(game):
        rows = getattr(owner, name)
        for total in totals(dice) if dice else range(rows[0].low, rows[-1].high + 1):
            covering = [row for row in rows if row.low <= total <= row.high]
            assert len(covering) == 1, (getattr(owner, "slug", owner), name, total)


def test_the_search_for_tables_finds_them_in_every_kind_of_entry():
    kinds = {type(owner).__name__ for owner, _, _ in tables_of("classic")}
    assert kinds >= {"RandomTable", "AnimalCharts", "Terrain", "GemTable", "SorceryTable"}


@pytest.mark.parametrize("game", GAMES)
def test_every_table_is_refused_with_a_row_doubled_or_lost(game):
    for owner, name, dice in tables_of(game):
        data = owner.model_dump()
        rows, broken = data[name], [(data[name][0], *data[name])]
        for place, row in enumerate(rows):
            if dice and row["low"] in totals(dice):
                broken.append(rows[:place] + rows[place + 1 :])
                break
        for wrong in broken:
            with pytest.raises(ValidationError):
                type(owner).model_validate({**data, name: wrong})


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([(1, 2, "a"), (4, 6, "b")], "No row covers 3 on 1d6"),
        ([(1, 3, "a"), (3, 6, "b")], "overlaps"),
        ([(1, 5, "a")], "No row covers 6"),
        ([(1, 6, "[2d6+] wolves")], "text"),
    ],
)
def test_a_broken_table_is_refused(rows, complaint):
    with pytest.raises(ValidationError, match=complaint):
        table("broken", "1d6", *rows)


def test_a_row_rolls_its_dice_and_leads_to_further_tables():
    rules = rules_with(
        table("road", "1d6", (1, 3, "Nobody"), (4, 6, "[2d6*10] pilgrims [tired]", "mood")),
        table("mood", "1d2", (1, 1, "singing"), (2, 2, "silent")),
    )
    drawn = tables.draw(rules, "road", ScriptedDice([3, 2, 5, 2]), modifier=1)
    assert [each.text for each in drawn.chain()] == ["70 pilgrims [tired]", "silent"]
    assert [die.face for die in drawn.dice] == [3, 2, 5]


def test_a_table_that_leads_to_itself_is_stopped():
    with pytest.raises(RuleError, match="10 tables deep"):
        tables.draw(rules_with(table("loop", "1", (1, 1, "Again", "loop"))), "loop", RandomDice(1))


def test_tables_that_branch_too_widely_are_stopped():
    rules = rules_with(
        table("trunk", "1", (1, 1, "Trunk", *["bough"] * 10)),
        table("bough", "1", (1, 1, "Bough", *["leaf"] * 10)),
        table("leaf", "1", (1, 1, "Leaf")),
    )
    with pytest.raises(RuleError, match="100 in all"):
        tables.draw(rules, "trunk", RandomDice(1))
