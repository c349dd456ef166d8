import io
import zipfile

import pytest

from rules.engine.errors import RuleError
from rules.formats.numbers import money
from rules.formats.reading import book_of
from rules.games.registry import GAMES
from tests.imports.files import ROWS, as_csv, as_xlsx, only, read, sheets

TITLED = [["The Wren’s crew", ""], [], [cell.upper() for cell in ROWS[0][:5]] + ROWS[0][5:]]


@pytest.mark.parametrize(
    "content",
    [
        as_csv(),
        as_csv(mark=";").replace("\n", "\r\n").encode("cp1252"),
        as_csv(mark="\t").encode("utf-16"),
        as_csv(mark="\t").encode("utf-16-le"),
        ("sep=;\n" + as_csv(mark=";")).encode("utf-8-sig"),
        as_csv([*TITLED, ["", "", ""], ROWS[1], [], TITLED[2], ROWS[2]]),
        as_csv([["", *reversed(row)] for row in ROWS]),
        as_csv().replace("087654", '"=""087654"""').replace(",34,", ", 34.0 ,"),
        as_csv().replace("087654", "'087654").replace("Piloting-2,", "Pilot 2;"),
        as_xlsx([["Read me"]], [*TITLED, ["Zoë Müller", "7A8B96", 34, *ROWS[1][3:]], ROWS[2]]),
    ],
    ids=range(10),
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    reading = read(content)
    zoe, tomas = sheets(reading)
    assert reading.problems == []
    assert (zoe.name, zoe.age, zoe.cash) == ("Zoë Müller", 34, 1_250_000)
    assert zoe.skills == {"piloting": 2, "zero-g": 0}
    assert zoe.story == "Notes from the import\nEye colour: grey"
    assert (tomas.name, list(tomas.scores.values())) == ("Tomas O’Hara", [0, 8, 7, 6, 5, 4])


@pytest.mark.parametrize(
    ("cell", "upp", "cause"),
    [
        ("7.77E+05", "777777", "digits are lost"),
        ("7,78E+08", "777777", "digits are lost"),
        (777700000, "777777", "digits are lost"),
        ("87654", "087654", "leading zero"),
        (87654, "087654", "leading zero"),
        ("987,654", "987654", "written as a number"),
        ("987654.0", "987654", "written as a number"),
        (987600, "987600", "stored as a number"),
        ("98765I", "777777", "not six digits"),
    ],
)
def test_a_upp_that_a_spreadsheet_has_changed_is_reported(cell, upp, cause):
    reading = read(as_xlsx([["name", "upp"], ["Sound", "9876E5"], ["Spoilt", cell]]))
    (problem,) = reading.problems
    assert [each.digest["upp"] for each in reading.characters] == ["9876E5", upp]
    assert (problem.line, cause in problem.message) == (3, True)
    assert str(cell) in sheets(reading)[1].story


def test_a_column_for_each_characteristic_stands_for_the_upp():
    sheet = only("Name,STR,Dex,Endurance,int,EDU,Social Standing\nAsh,A,12,3,4,0,6")
    assert list(sheet.scores.values()) == [10, 12, 3, 4, 0, 6]


def test_a_score_that_disagrees_with_the_upp_is_reported():
    reading = read("name,upp,str,dex\nAsh,789AB5,9,8")
    assert reading.characters[0].digest["upp"] == "989AB5"
    assert [p.message for p in reading.problems] == [
        "Ash: Strength is 7 in the UPP, but its column’s 9 is used."
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_any_game_is_told_by_the_names_of_its_scores(game):
    names = game.layout.digest(book_of(game), game.sheet())["scores"]
    reading = read(as_csv([["name", *names], ["Ash", *["3"] * len(names)]]))
    (ash,) = reading.characters
    assert (ash.character.game, reading.problems) == (game, [])
    assert ash.digest["scores"] == dict.fromkeys(names, 3)


def test_an_unknown_skill_of_aspects_is_reported_and_kept():
    reading = read("name;physical;mental;social;spiritual;skills\nAsh;−1;(2);+3;0;Whistling-2")
    (ash,) = sheets(reading)
    assert ash.aspects == {"physical": -1, "mental": -2, "social": 3, "spiritual": 0}
    assert "no skill called “Whistling”" in reading.problems[0].message
    assert "Whistling-2" in ash.story


def test_odd_rows_are_reported_by_line_and_sink_nothing():
    reading = read(
        'name,upp,age,story\nAsh,777777,30,"Two\nlines"\nBo,777777,old,\n"Cy,777777,32,\n'
        'Di,777777,33,"Tall"\nEd,777777,34,Short,stout\n,777777,35,\nTotal,,164,\n'
    )
    assert [(s.name, s.age) for s in sheets(reading)] == [
        *[("Ash", 30), ("Bo", 18), ("Cy", 32), ("Di", 33), ("Ed", 34), ("Unnamed", 35)]
    ]
    assert [problem.line for problem in reading.problems] == [4, 5, 7, 8, 9]
    assert "Age: old" in sheets(reading)[1].story


@pytest.mark.parametrize(
    ("text", "coppers", "in_doubt"),
    [
        ("Cr12,500", 1_250_000, False),
        ("12 500,50 Cr", 1_250_050, False),
        ("1.234.567", 123_456_700, False),
        ("12,5", 1250, False),
        ("MCr1.250", 125_000_000, False),
        ("2.5 kCr", 250_000, False),
        ("100 Gold", 10_000, False),
        ("(40)", -4000, False),
        ("12.500", 1_250_000, True),
        ("1.25E+04", 1_250_000, True),
    ],
)
def test_money_is_read_as_people_write_it(text, coppers, in_doubt):
    amount, doubt = money(text, "Cash", 2)
    assert (amount, bool(doubt)) == (coppers, in_doubt)


@pytest.mark.parametrize("text", ["lots", "1,23,4", "0.001", "5 Goats", "9" * 13, "NaN"])
def test_what_is_not_money_is_refused(text):
    with pytest.raises(RuleError, match="Cash is"):
        money(text, "Cash", 2)


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return saved.getvalue()


def with_sheet(xml):
    package = zipfile.ZipFile(io.BytesIO(as_xlsx()))
    parts = {name: package.read(name) for name in package.namelist()}
    return zipped(parts | {"xl/worksheets/sheet1.xml": xml})


def test_what_is_past_a_limit_or_unreadable_is_refused_with_its_cause():
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    far = f'<worksheet xmlns="{space}"><sheetData><row r="9999999"/></sheetData></worksheet>'
    refusals = {
        "10 MB at most": b"a" * (10 * 2**20 + 1),
        "50,000 lines": b"name\n" + b"\n" * 50_001,
        "2,000 characters": b"name\n" + b"Ash\n" * 2001,
        "300 columns": b"name" + b",a" * 300 + b"\nAsh",
        "unpack to 20 MB": with_sheet(b" " * (21 * 2**20)),
        "workbook is damaged": with_sheet('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
        "300 columns at most": as_xlsx([["name", *"a" * 300]]),
        "2,000,000 cells": with_sheet(far),
        "No heading “name”": b"who,upp\nAsh,777777",
        "cut short": as_xlsx(ROWS)[:900],
        "neither an xlsx": zipped({"content.xml": ""}),
        "old or locked": b"\xd0\xcf\x11\xe0" + bytes(90),
        "not a text file": b"\x89PNG\r\n\x1a\n" + bytes(range(32)),
        "nothing in this file": b" \n",
        "nothing to import": b"name,upp\n",
        "40 levels deep": b'{"a":' * 5000,
    }
    for cause, content in refusals.items():
        with pytest.raises(RuleError, match=cause):
            read(content)
