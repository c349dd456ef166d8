import pytest

from rules.games.classic.lifepath.history import styled_name
from rules.games.classic.sheet import CREDIT
from tests.games.classic.lives import keys, live, options, owned, stints

FAIL = (1, 2)
FIRST_IN_CASH = {"*/benefit-1/table": "cash"}


@pytest.mark.parametrize(
    ("terms", "rank", "rolls"), [(1, 2, 1), (2, 3, 2), (3, 4, 4), (4, 5, 6), (5, 6, 8)]
)
def test_one_benefit_a_term_and_one_to_three_more_for_ranks_four_to_six(book, terms, rank, rolls):
    run = live(book, "navy", terms)
    assert stints(run) == [("navy", terms, rank)]
    assert len(keys(run, "*/benefit-*/table")) == rolls


def test_ranks_five_and_six_add_one_to_material_rolls(book):
    sixes = {"*/benefit-?": (6,)}
    assert owned(live(book, "navy", 3, dice=sixes)) == {"High Passage": 4}
    assert owned(live(book, "navy", 4, dice=sixes)) == {"Explorers' Society": 1}


def test_three_cash_rolls_serve_for_a_whole_life(book):
    answers = {"*/benefit-*/table": "cash", "term-3/career": "drifter", "term-4/stay": "leave"}
    run = live(book, "scout", 2, answers=answers, dice={"*/benefit-?": (5,)})
    assert run.tale.sheet.cash == (20_000 + 20_000 + 5_000) * CREDIT
    assert owned(run) == {"Mid Passage": 1}


@pytest.mark.parametrize(
    ("career", "terms", "credits"),
    [("scout", 4, 10_000), ("scout", 5, 20_000), ("athlete", 1, 50_000), ("athlete", 5, 50_000)],
)
def test_gambling_or_a_pension_adds_one_to_cash_but_not_both(book, career, terms, credits):
    assert live(book, career, terms, answers=FIRST_IN_CASH).tale.sheet.cash == credits * CREDIT


@pytest.mark.parametrize(
    ("terms", "pension"),
    [(4, 0), (5, 10_000), (6, 12_000), (7, 14_000), (8, 16_000), (9, 18_000), (10, 20_000)],
)
def test_pensions_follow_the_table(book, terms, pension):
    assert live(book, "scout", terms, term_limit=0).tale.sheet.service.pension == pension * CREDIT


def test_terms_in_different_careers_earn_no_pension(book):
    run = live(book, "scout", 4, answers={"term-5/career": "drifter"})
    assert stints(run) == [("scout", 4, 0), ("drifter", 3, 0)]
    assert run.tale.sheet.service.pension == 0


def test_ship_shares_are_rolled_and_add_up(book):
    dice = {"*/benefit-?": (5,), "*/quantity": (3,)}
    assert owned(live(book, "belter", 2, dice=dice)) == {"Ship Share": 6}


def test_a_second_weapon_may_be_taken_as_skill(book):
    dice = {"*/benefit-?": (3,)}
    first = options(live(book, "scout", 2, dice=dice, until="term-2/benefit-1/weapon"))
    second = options(live(book, "scout", 2, dice=dice, until="term-2/benefit-2/weapon"))
    assert not any(value.startswith("skill:") for value in first)
    assert any(value.startswith("skill:") for value in second)


def test_a_benefit_can_raise_a_characteristic(book):
    assert live(book, "scout", dice={"*/benefit-1": (2,)}).tale.sheet.scores["education"] == 8


def test_fantasy_benefits_stay_on_the_ground(book):
    run = live(book, "scout", dice={"*/benefit-1": (6,)}, setting="fantasy")
    assert owned(run) == {"Horse on Loan": 1}


def test_rank_and_title_style_the_name(book):
    answers = {"name": {"name": "Ilse Varga"}, "title": "Baroness"}
    sheet = live(book, "navy", 3, upp="77777C", answers=answers).tale.sheet
    assert styled_name(book, sheet) == "Commander Baroness Ilse Varga"


def test_titles_start_at_social_standing_ten_or_come_with_noble_rank(book):
    assert not keys(live(book, "scout", upp="777779"), "title")
    assert set(options(live(book, "scout", upp="77777A", until="title"))) == {"Lord", "Lady", "-"}
    knighted = live(book, "noble", dice={"*/advancement": FAIL}, until="title")
    assert "Dame" in options(knighted)
