"""Invented files, shaped like those that people bring."""

import io
import json

import openpyxl

from rules.formats.reading import read_file

BLOCK = (
    "Lieutenant Ilse Varga\t7A8B96-4\tAge 34\n"
    "Navy (3 terms), Drifter (1 term)\tCr12,500\n"
    "Gun Combat (Slug Pistol)-1, Jack-of-All-Trades-1, Piloting-2, Zero-G-0\n"
    "Mid Passage (x2), Weapon\n"
)
ROWS = [
    ["name", "upp", "age", "skills", "cash", "Eye colour"],
    ["Zoë Müller", "7A8B96", "34", "Piloting-2, Zero-G-0", "12500", "grey"],
    ["Tomas O’Hara", "087654", "41", "Medicine-3", "0", ""],
]


def read(text, **keywords):
    return read_file(text.encode() if isinstance(text, str) else text, **keywords)


def sheets(reading):
    return [each.character.sheet for each in reading.characters]


def only(text, **keywords):
    """The one sheet of a file that has no problems."""
    reading = read(text, **keywords)
    assert reading.problems == []
    (sheet,) = sheets(reading)
    return sheet


def gear(sheet):
    return {item.name: item.quantity for item in sheet.kit.rows.values()}


def as_csv(rows=ROWS, mark=","):
    quoted = ([f'"{cell}"' if mark in cell else cell for cell in row] for row in rows)
    return "".join(mark.join(row) + "\n" for row in quoted)


def as_xlsx(*tables):
    book = openpyxl.Workbook()
    for rows in tables:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def actor(layout="system", kind="traveller", name="Odile Marsh", items=None, **system):
    keys = ["strength", "dexterity", "endurance", "intelligence", "education", "socialStanding"]
    scores = {
        key: {"value": value, "damage": 0}
        for key, value in zip(keys, [16, 0, 8, 9, 10, 11], strict=True)
    }
    scores["endurance"]["damage"] = 3
    scores["psionicStrength"] = {"value": 7, "damage": 0}
    usual = [
        ("Untrained", "skills", {"value": -3}),
        ("Deception", "skills", {"value": -3}),
        ("Computers", "skills", {"value": 2}),
        ("Zero G", "skills", {"value": 0}),
        ("Juggling", "skills", {"value": "1"}),
        ("Cloth", "armor", {"armor": 9, "quantity": 1, "equipped": "equipped"}),
        ("Tin whistle", "junk", {"quantity": "3", "weight": 0.25, "equipped": "ship"}),
        ("Night owl", "trait", {"description": "<p>Never sleeps.</p>"}),
    ]
    return {
        "name": name,
        "type": kind,
        layout: {"characteristics": scores, "age": {"value": "42"}, **system},
        "items": [{"name": n, "type": t, layout: fields} for n, t, fields in items or usual],
    }


def actor_file(**keywords):
    return json.dumps(actor(**keywords), indent=2)
