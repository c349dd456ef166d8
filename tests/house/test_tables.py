import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.pasting import read_table
from rules.engine.tables import draw
from tests.house.desk import editing, pasted, refusals, rules_at, url

EVEN = ("1d2", [(1, 1, "Wolves"), (2, 2, "Bears")])
UNEVEN = ("1d4", [(1, 3, "Wolves"), (4, 4, "Bears")])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wolves\n\nBears\n", EVEN),
        ("- Wolves\n• Bears", EVEN),
        ("1. Wolves\n2) Bears", EVEN),
        ("1-3 Wolves\n4 Bears", UNEVEN),
        ("1–3: Wolves\n4 - Bears", UNEVEN),
        ("3x Wolves\nBears", UNEVEN),
        ("d4\tEncounter\n1-3\tWolves\n4\tBears", UNEVEN),
        ("Result\tWeight\nWolves\t30\nBears\t10", UNEVEN),
        ("3\tWolves\n1\tBears", UNEVEN),
        ("Roll;Result\n1-3;Wolves\n4;Bears", UNEVEN),
        ("| d4 | Result |\n|---|---|\n| 1-3 | Wolves |\n| 4 | Bears |", UNEVEN),
        ('1,"Wolves, hungry"\n2,Bears', ("1d2", [(1, 1, "Wolves, hungry"), (2, 2, "Bears")])),
        ("Wolves, hungry\nBears, fed", ("1d2", [(1, 1, "Wolves, hungry"), (2, 2, "Bears, fed")])),
        ("3 wolves\n2 bears", ("1d2", [(1, 1, "3 wolves"), (2, 2, "2 bears")])),
        ("2d6 wolves\n3d6 bears", ("1d2", [(1, 1, "2d6 wolves"), (2, 2, "3d6 bears")])),
        ("01-95 Wolves\n96-00 Bears", ("1d100", [(1, 95, "Wolves"), (96, 100, "Bears")])),
        ("2-7 Wolves\n8-12 Bears", ("2d6", [(2, 7, "Wolves"), (8, 12, "Bears")])),
        ("11-36 Wolves\n41-66 Bears", ("d66", [(11, 36, "Wolves"), (41, 66, "Bears")])),
        ("0-4 Wolves\n5-9 Bears", ("1d10-1", [(0, 4, "Wolves"), (5, 9, "Bears")])),
    ],
)
def test_a_table_is_read_as_people_write_it(text, expected):
    table = read_table(text, "guess", [])
    assert (table["dice"], [(r["low"], r["high"], r["text"]) for r in table["rows"]]) == expected


def test_the_referee_can_say_what_the_numbers_mean():
    assert read_table("1 wolf\n2 bears", "text", [])["rows"][1]["text"] == "2 bears"
    assert read_table("1 Wolves\n2 Bears", "weights", [])["dice"] == "1d3"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Wolves", "from 2 to 1,000"),
        ("Wolves\n" * 1001, "from 2 to 1,000"),
        ("1-2 Wolves\n3 Bears\n\nBoars", "Line 4 needs a number"),
        ("03-Jan\tWolves\n4\tBears", "Line 1: a spreadsheet has turned a range into the date"),
        ("0x Wolves\nBears", "Line 1: a weight"),
        ("Wolves\nA chest -> Gold", "Line 2: there is no random table called “Gold”"),
    ],
    ids=["one", "many", "unnumbered", "date", "weightless", "missing"],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, reason):
    with pytest.raises(RuleError, match=reason):
        read_table(text, "guess", [])


def test_pasted_tables_nest_and_hold_dice(any_table):
    pasted(any_table, "Hoard", "A ring\n[2d6] pearls\tAll black.").save()
    pasted(any_table, "Byways", "1-5 Nothing\n6 A chest -> hoard").save()
    drawn = draw(rules_at(any_table), "byways", ScriptedDice([6, 2, 3, 4]))
    assert [(each.text, each.detail) for each in drawn.chain()] == [
        ("A chest", ""),
        ("7 pearls", "All black."),
    ]


def test_a_gap_in_a_pasted_table_is_refused_at_its_rows(table):
    response = pasted(table, "Byways", "1-2 Wolves\n4-6 Bears").send()
    assert refusals(response) == {"rows": "No row covers 3 on 1d6."}


def test_a_refused_paste_is_kept(table):
    typed = {"name": "Byways", "results": "Lonely wolves"}
    response = table.referee.client.post(url(table, "house-paste"), typed)
    assert response.status_code == 422
    assert "Lonely wolves" in response.text


def test_tables_that_call_each_other_are_refused(table):
    pasted(table, "Hen", "Brown\nWhite").save()
    pasted(table, "Egg", "-> Hen\nAddled").save()
    pasted(table, "Nest", "-> Egg\nEmpty").save()
    leading_back = {"rows.1.then#": "1", "rows.1.then.0": "nest"}
    assert refusals(editing(table, "random-table", "hen").send(leading_back)) == {
        "rows.1.then.0": "This goes round in a circle: Hen → Nest → Egg → Hen."
    }


def test_a_table_that_could_draw_too_often_is_refused(table):
    pasted(table, "Coin", "Heads\nTails").save()
    pasted(table, "Purse", f"Empty\nFull{' -> Coin' * 10}").save()
    response = pasted(table, "Chest", f"Empty\nFull{' -> Purse' * 10}").send()
    assert "use 100 in all" in refusals(response)[""]
