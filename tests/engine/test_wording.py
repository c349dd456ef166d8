import pytest

from rules.engine.wording import all_of, first_of, joined, listed, numeral, times


@pytest.mark.parametrize(
    ("words", "sentence"),
    [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")],
)
def test_a_list_of_any_length_reads_as_a_sentence(words, sentence):
    assert listed(iter(words)) == sentence


def test_numbers_are_written_as_print_has_them():
    assert [numeral(-3), numeral(3)] == ["−3", "3"]
    assert [times("Arrow", 1), times("Arrow", 1200)] == ["Arrow", "Arrow × 1,200"]


def test_what_is_blank_or_untrue_is_left_unsaid():
    claims = {"Prone": False, "Aiming": 2, "": True, "Held": "3"}
    assert all_of(claims) == ["Aiming", "Held"]
    assert [first_of(claims), first_of({"Prone": 0})] == ["Aiming", ""]
    assert joined("TL 5", "", "2 kg") == "TL 5 · 2 kg"
