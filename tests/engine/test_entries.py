from typing import Annotated

import pytest

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, band_for, slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Number, Text
from rules.engine.fixtures import build_entry
from rules.engine.options import Options
from rules.engine.rulebook import Pack, Rulebook


class Find(Band):
    leads_to: Annotated[str, Ref("cave")] | None = None


class Cave(Entry):
    kind = "cave"
    plural = "Caves"

    depth: DiceText = "1d6"
    finds: Annotated[tuple[Find, ...], Covers("1d6")] = (Find(low=1, high=6),)


def cave(slug="deep", name="Deep", **data):
    fields = {"kind": "cave", "slug": slug, "name": name, "source": "Ours"}
    return build_entry([Cave], {**fields, "data": {"description": "Dark.", **data}})


def rows(*ranges):
    return [{"low": low, "high": high} for low, high in ranges]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"finds": rows((1, 2), (4, 6))}, "No row covers 3"),
        ({"finds": rows((1, 3), (3, 6))}, "overlaps"),
        ({"finds": rows((6, 1))}, "backwards"),
        ({"depth": "2d"}, None),
        ({"depth": "deep"}, "Depth"),
        ({"colour": "black"}, "Colour"),
    ],
)
def test_a_broken_entry_is_refused_with_the_reason(data, reason):
    if reason is None:
        assert cave(**data).depth == "2d"
    else:
        with pytest.raises(RuleError, match=reason):
            cave(**data)


def test_a_reference_to_nothing_is_found_however_deep_it_lies():
    book = Rulebook(Options(), [Pack([cave(finds=[{"low": 1, "high": 6, "leads_to": "lost"}])])])
    with pytest.raises(RuleError, match="needs the cave “lost”"):
        book.check_references(book)


def test_a_higher_pack_adds_replaces_and_hides_but_hidden_entries_still_resolve():
    book = Pack([cave("a"), cave("b"), cave("c")])
    house = Pack([cave("a", "Ours"), cave("d")], hidden=[("cave", "b")])
    rules = Rulebook(Options(), [book, house])
    assert [(each.slug, each.name) for each in rules.all(Cave)] == [
        ("a", "Ours"),
        ("c", "Deep"),
        ("d", "Deep"),
    ]
    assert rules.get(Cave, "b").slug == "b"


def test_a_total_past_either_end_takes_the_end_row():
    bands = cave(finds=rows((1, 2), (3, 6))).finds
    assert [band_for(bands, total).low for total in (-4, 2, 3, 11)] == [1, 1, 3, 3]


def test_slugs_are_the_names_in_lower_case_with_hyphens():
    assert slugify("Märchen’s Jack-of-All Trades!") == "marchens-jack-of-all-trades"


@pytest.mark.parametrize(("typed", "coppers"), [("12.5", 1250), ("1,250", 125000), ("0.07", 7)])
def test_money_is_read_exactly(typed, coppers):
    assert Amount("cash", "Cash", 2).read(typed) == coppers


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        (Amount("cash", "Cash", 2), "12,50"),
        (Amount("cash", "Cash", 2), "1.234"),
        (Number("age", "Age", 0, 99), "٣"),
        (Number("age", "Age", 0, 99), "100"),
        (Text("name", "Name", 3), "Hans"),
        (Text("name", "Name", required=True), " \0 "),
    ],
)
def test_a_doubtful_value_is_refused_by_the_fields_label(field, typed):
    with pytest.raises(RuleError, match=field.label):
        field.read(typed)
