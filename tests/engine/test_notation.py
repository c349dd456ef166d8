from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.engine.dice import Die, RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.notation import NotationError, Rolled, looks_like_roll, parse, read_command, roll


def rolled(text, faces):
    dice = ScriptedDice(faces)
    result = parse(text).roll(dice)
    dice.finish()
    return result


@pytest.mark.parametrize(
    ("text", "reading", "faces", "total"),
    [
        ("2D+1", "2d6 + 1", [3, 4], 8),
        ("2D", "2d6", [3, 4], 7),
        (" 2d6\u00a0+ 1\n", "2d6 + 1", [3, 4], 8),
        ("D66", "D66 (d6 tens, d6 units)", [5, 2], 52),
        ("4D6x10", "4d6 × 10", [1, 2, 3, 4], 100),
        ("1Dx10", "1d6 × 10", [4], 40),
        ("d6 × 3 − 1 – 2", "1d6 × 3 − 1 − 2", [4], 9),
        ("2d6 DM-2", "2d6 − 2", [3, 4], 5),
        ("2D 8+ DM+2 DM-1", "2d6 + 2 − 1, needing 8+", [3, 4], 8),
        ("2d6+1>=8", "2d6 + 1, needing 8+", [3, 4], 8),
        ("d6-4 ≥ -1", "1d6 − 4, needing −1+", [3], -1),
        ("4d6kh3", "4d6 (keep highest 3)", [2, 6, 1, 4], 12),
        ("4d6k3", "4d6 (keep highest 3)", [2, 6, 1, 4], 12),
        ("2d20kl", "2d20 (keep lowest 1)", [17, 4], 4),
        ("3d6dl", "3d6 (drop lowest 1)", [2, 6, 1], 8),
        ("3d6d1", "3d6 (drop lowest 1)", [2, 6, 1], 8),
        ("3d6dh2", "3d6 (drop highest 2)", [2, 6, 1], 1),
        ("3d6ph1", "3d6 (drop highest 1)", [2, 6, 1], 3),
        ("d6!", "1d6 (exploding on 6)", [6, 6, 2], 14),
        ("2d6!kh2", "2d6 (exploding on 6, keep highest 2)", [6, 2, 3], 9),
        ("d%", "1d100", [73], 73),
        ("d6ro1", "1d6 (reroll 1s once)", [1, 1], 1),
        ("d6rr1", "1d6 (reroll 1s every time)", [1, 1, 5], 5),
        ("(d6+1)*2+3*4", "(1d6 + 1) × 2 + 3 × 4", [4], 22),
        ("-d8/2", "−1d8 ÷ 2 (rounded down)", [7], -4),
        ("d8[Axe] + 2 [STR]", "1d8 [Axe] + 2 [STR]", [7], 9),
        ("3", "3", [], 3),
    ],
)
def test_notation_is_read_back_and_rolled(text, reading, faces, total):
    result = rolled(text, faces)
    assert (result.reading, result.total, result.label) == (reading, total, "")
    assert [die.face for die in result.dice] == faces
    assert roll(text, ScriptedDice(faces)) == total


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("2d6 Climb the  wall", "Climb the wall"),
        ("2d6 8+ climb", "climb"),
        ("2d6#3 goblins +1", "3 goblins +1"),
        ("2d6 xenology", "xenology"),
        ("2d6 x-ray", "x-ray"),
        ("2D dmg", "dmg"),
        ("2d6 (Überleben)", "(Überleben)"),
        ("2d6 fire the AK-47 at 3 goblins", "fire the AK-47 at 3 goblins"),
    ],
)
def test_a_comment_becomes_the_label(text, label):
    assert parse(text).label == label
    assert parse(text).bounds() == (2, 12)


@pytest.mark.parametrize(("last", "success", "effect"), [(3, False, -1), (4, True, 0)])
def test_a_roll_shows_its_working_and_effect(last, success, effect):
    result = rolled("2d6+1 8+", [3, last])
    assert result.working == f"(3 + {last}) + 1"
    assert (result.target, result.success, result.effect) == (8, success, effect)


def test_rerolled_and_dropped_dice_are_shown_but_not_counted():
    result = rolled("3d6ro1kh2", [1, 4, 2, 5])
    assert result.dice == (Die(6, 1, False), Die(6, 4), Die(6, 2, False), Die(6, 5))
    assert (result.working, result.success, result.effect) == ("4 + 5", None, None)


def test_a_roll_survives_being_stored_as_json():
    result, adapter = rolled("3d6kh2 8+ climb", [1, 4, 5]), TypeAdapter(Rolled)
    assert adapter.validate_json(adapter.dump_json(result)) == result


def test_a_die_explodes_at_most_twenty_times():
    assert rolled("d6!", [6] * 21).total == 126


def test_endless_rerolls_are_refused():
    with pytest.raises(RuleError, match="limit of 100 rerolls"):
        rolled("d6rr1", [1] * 101)


def test_dice_that_divide_by_zero_are_refused():
    assert rolled("6/(d3-1)", [3]).total == 3
    with pytest.raises(NotationError, match="divide by zero"):
        rolled("6/(d3-1)", [1])


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("", 0, "missing"),
        ("2d6+", 4, "missing"),
        ("2d6>=", 5, "target number"),
        ("2d6 + fire", 6, "number or dice"),
        ("2d6 3", 4, "operator is missing"),
        ("2d6 8", 4, "8+"),
        ("2d6 8+1", 4, "operator is missing"),
        ("2d6 1d4", 4, "operator is missing"),
        ("2d6 (d4)", 4, "operator is missing"),
        ("2 d6", 2, "operator is missing"),
        ("4d6 kh3", 4, "4d6kh3"),
        ("2d6 DM 2", 4, "DM+2"),
        ("2d6 8+ x2", 7, "Cannot read"),
        ("2d6 % 2", 4, "Cannot read"),
        ("d20 adv", 4, "2d20kh1"),
        ("2d6 climb 8+", 10, "inside the comment"),
        ("1d8 slashing + 1d6 fire", 13, "inside the comment"),
        ("2d6climb", 3, "space or #"),
        ("2d6+1.5", 5, "Cannot read"),
        ("4d6r2", 3, "ro2 to reroll once or rr2"),
        ("4d6ro<3", 3, "one face"),
        ("5d6>5", 3, ">=8"),
        ("5d6cs>=5", 3, "not counted"),
        ("d6!!", 2, "! alone"),
        ("d6!>=5", 2, "space before any target"),
        ("d6e6", 2, "! alone"),
        ("d6x", 2, "! alone"),
        ("2d66", 0, "D66 + D66"),
        ("0d6", 0, "at least 1"),
        ("2d6kh3", 3, "1 to 2"),
        ("2d6dl2", 3, "cannot drop"),
        ("4d6kh3!", 6, "last"),
        ("d6ro1ro2", 5, "repeated"),
        ("d6ro7", 2, "1 to 6"),
        ("d6rr6!", 0, "choose one"),
        ("d1!", 0, "for ever"),
        ("d1rr1", 0, "for ever"),
        ("(2d6", 0, "never closed"),
        ("2d6)", 3, "never opened"),
        ("2d6[fire", 3, "never closed"),
        ("d6/(1-1)", 2, "by zero"),
        ("2d6 a\0", 5, "invisible"),
        ("2d6[\ud800]", 4, "invisible"),
        ("٢d6", 0, "Cannot read"),
        ("2d6 ＋1", 4, "Cannot read"),
        ("2d6 " + "a" * 197, 200, "200 characters"),
        ("600d6+401d6", 6, "1,000"),
        ("d0", 1, "1 to 1,000,000"),
        ("d1000001", 1, "1 to 1,000,000"),
        ("(" * 21 + "1" + ")" * 21, 20, "20 levels"),
        ("1000000001", 0, "1,000,000,000"),
        ("d6*1000000000", 2, "1,000,000,000"),
        ("1000d1000000!", 0, "1,000,000,000"),
    ],
)
def test_a_mistake_is_named_and_located(text, position, words):
    with pytest.raises(NotationError) as error:
        parse(text)
    assert error.value.position == position
    assert f"at character {position + 1}" in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("names", "audience"),
    [
        ("/roll /r !roll !r /ROLL", None),
        ("/publicroll /pr", "everyone"),
        ("/gmroll /gr /gmr", "me-and-referee"),
        ("/blindroll /broll /br", "referee"),
    ],
)
def test_a_command_chooses_its_audience(names, audience):
    for name in names.split():
        command = read_command(f"{name} 2D+1")
        assert (command.expression.reading, command.audience) == ("2d6 + 1", audience)


@pytest.mark.parametrize("text", ["/selfroll 2d6", "/sr 2d6"])
def test_no_roll_is_hidden_from_the_referee(text):
    with pytest.raises(RuleError, match="referee sees every roll; use /gmroll"):
        read_command(text)


@pytest.mark.parametrize("text", ["", "2d6", "/random 2d6", "!really", "type /roll 2d6"])
def test_other_lines_are_not_commands(text):
    assert read_command(text) is None


def test_a_mistake_in_a_command_is_located_in_the_whole_line():
    with pytest.raises(NotationError, match="at character 13"):
        read_command(" /roll  2d6+?")


@pytest.mark.parametrize(
    "text",
    ["2d6+1", "D66", "d%", "2d6 8+ climb", "2d6+", "2D", "2D-1", "2D 8+", "3Dkh2", "(d6+1)x2"],
)
def test_a_line_that_starts_with_dice_looks_like_a_roll(text):
    assert looks_like_roll(text)


@pytest.mark.parametrize(
    "text",
    ["did you see", "3 goblins", "d'oh", "3D printer is broken", "3D-print it", "2 days", "d20s!"],
)
def test_talk_does_not_look_like_a_roll(text):
    assert not looks_like_roll(text)


PIECES = st.sampled_from(
    [
        *"0126d%!+-*x/()[]# <>\0\n٣²İ−×\ud800",
        *["2d6", "3d4", "D66", "kh", "dl", "ro1", "rr2", ">=", " 8+", " DM", "9" * 9, " a"],
    ]
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.sampled_from(["", "2d6", "3d4!"]), st.lists(PIECES, max_size=8).map("".join) | st.text())
def test_any_text_is_rolled_within_its_bounds_or_refused(start, rest):
    looks_like_roll(start + rest)
    with suppress(RuleError):
        read_command(f"/r {start}{rest}")
    with suppress(RuleError):
        expression = parse(start + rest)
        low, high = expression.bounds()
        total = expression.roll(RandomDice(1)).total
        assert low <= total <= high
        assert total in expression.distribution()
