"""Any file is refused by RuleError, or gives sheets that can be stored and shown."""

import io
import json
import random
import zipfile

import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.formats import own
from rules.formats.reading import book_of
from rules.games.classic.game import GAME
from rules.games.registry import GAMES
from tests.imports.files import BLOCK, ROWS, actor, as_csv, as_xlsx, read
from tests.imports.test_json import JUGGLING
from tests.imports.test_rosters import zipped

ROUNDS = 60
SCRAPS = [
    *(bytes([byte]) for byte in b'\0\n\r\t "(),;:-.0E[{<\xff'),
    *(text.encode() for text in ("9" * 5000, "²", "†", "Cr", " terms", "Skills: ", "陈", "(x0)")),
]
VALUES = [None, True, -1, 10**40, 1.5, float("nan"), float("inf"), "", "x" * 300, "\0\ud800", "陈"]
VALUES += [[], [[1]], {}, {"value": []}, {"a": {"b": 1}}, "&#" + "9" * 5000]
TEXTS = {
    "blocks": f"3. {BLOCK}Debt: Cr5\nWolf\n40 kg Chaser, 777777\nBite (1D6); armour 1; 9 m on land",
    "roster": as_csv(
        [
            [*row, *more]
            for row, more in zip(
                ROWS,
                [["careers", "gear", "str"], ["Navy (2 terms)", "Blade x2", "A"], ["", "", "3"]],
                strict=True,
            )
        ]
    ),
    "aspects": "name;physical;skills;gear;treasure;tags\nAsh;1;Lore-1;Rope (x2);3;a, b\n",
    "actors": json.dumps(actor()) + "\n" + json.dumps(actor(kind="animal")),
    "sector": "Hex\tName\tUWP\n0101\tHalvard\tB564500-B\n",
}


def survives(content):
    """Whether anything was read."""
    try:
        reading = read(content)
    except RuleError as refusal:
        return not str(refusal).encode()
    for arrival in reading.characters:
        game, sheet = arrival.character.game, arrival.character.sheet
        told = [
            sheet.dump(),
            arrival.digest,
            arrival.tagline,
            [p.message for p in reading.problems],
        ]
        assert b"\\u0000" not in json.dumps(told, ensure_ascii=False, allow_nan=False).encode()
        assert game.sections(arrival.rules, sheet)
    return True


def scarred(content, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content) + 1)
        content = content[:at] + chance.choice(SCRAPS) + content[at + chance.choice([0, 1, 9]) :]
    return content


def places(value):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in inside:
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@pytest.mark.parametrize("name", TEXTS)
def test_scarred_text(name):
    chance = random.Random(name)
    assert sum(survives(scarred(TEXTS[name].encode(), chance)) for _ in range(ROUNDS))


@pytest.mark.filterwarnings("ignore:::openpyxl.reader.workbook")
def test_scarred_workbooks():
    chance, whole = random.Random(1), as_xlsx(ROWS)
    package = zipfile.ZipFile(io.BytesIO(whole))
    parts = {name: package.read(name) for name in package.namelist()}
    outcomes = []
    for _ in range(ROUNDS // 3):
        name, at = chance.choice(sorted(parts)), chance.randrange(len(whole))
        outcomes.append(survives(zipped(parts | {name: scarred(parts[name], chance)})))
        outcomes.append(survives(whole[:at] + chance.randbytes(2) + whole[at + 2 :]))
    assert set(outcomes) == {True, False}


@pytest.mark.parametrize("name", ["traveller", "animal", *GAMES])
def test_json_with_values_of_the_wrong_kind(name):
    chance = random.Random(name)
    if game := GAMES.get(name):
        sheet = game.generate(book_of(game), RandomDice(1))
        text = own.write([own.Portable(game, sheet, [JUGGLING] * (game is GAME))])
    else:
        more = {"finances": {"cash": "5"}, "financeValues": {"cash": 6}, "bio": "", "species": ""}
        text = json.dumps(actor(kind=name, **more) | {"effects": [{"name": "Stunned"}]})
    outcomes = []
    for _ in range(ROUNDS):
        document = json.loads(text)
        holder, key = chance.choice(list(places(document)))
        if chance.random() < 0.15:
            del holder[key]
        else:
            holder[key] = chance.choice(VALUES)
        outcomes.append(survives(json.dumps(document)))
    assert set(outcomes) == {True, False}
