from fractions import Fraction

import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.games.classic.lifepath.kinds import Background, Career, NobleTitle
from tests.games.classic.lives import keys, live, options, stints

FAIL = (1, 2)
TWELVE = (6, 6)
ASSIGN = "characteristics/assign"
RANKLESS = {"athlete", "barbarian", "belter", "drifter", "entertainer", "hunter", "scout"}


def test_the_book_has_24_careers_and_seven_have_no_ranks(book):
    careers = book.all(Career)
    assert len(careers) == 24
    assert {career.slug for career in careers if not career.commission} == RANKLESS
    assert all(len(c.ranks) == (1 if c.slug in RANKLESS else 7) for c in careers)
    assert sum(each.group == "trade" for each in book.all(Background)) == 14
    assert [title.social_standing for title in book.all(NobleTitle)] == list(range(10, 19))


def test_career_hints_give_this_characters_odds(book):
    offered = options(live(book, "navy", upp="777977", until="term-1/career"))
    # Int 6+ and Int 5+ with DM+1: 30 and 33 throws in 36.
    assert offered["navy"].hint.startswith("Qualify 83%, survive each term 92%.")
    assert offered["drifter"].hint.startswith("Always open")


def test_each_previous_career_costs_two_and_cannot_be_rejoined(book):
    answers = {"term-2/career": "rogue", "term-2/stay": "leave", "term-3/career": "agent"}
    run = live(book, "navy", answers=answers, until="term-3/qualification")
    assert run.prompt.check.odds().success == Fraction(6, 36)
    run = live(book, "navy", until="term-2/career")
    with pytest.raises(RuleError, match="cannot return"):
        run.answer("term-2/career", {"choice": "navy"}, None)


def test_a_total_equal_to_the_target_qualifies(book):
    assert stints(live(book, "scout", dice={"*/qualification": (3, 3)})) == [("scout", 1, 0)]


@pytest.mark.parametrize(
    ("face", "career"),
    [
        (1, "aerospace-system-defense"),
        (2, "marine"),
        (3, "maritime-system-defense"),
        (4, "navy"),
        (5, "scout"),
        (6, "surface-system-defense"),
    ],
)
def test_a_draftee_gets_no_commission_in_the_first_term(book, face, career):
    dice = {"*/qualification": FAIL, "*/draft": (face,)}
    run = live(book, "noble", answers={"*/fallback": "_draft"}, dice=dice)
    assert stints(run) == [(career, 1, 0)]
    assert not keys(run, "*/commission")


def test_a_draftee_may_be_commissioned_in_the_second_term(book):
    run = live(book, "noble", 2, answers={"*/fallback": "_draft"}, dice={"*/qualification": FAIL})
    assert keys(run, "*/commission") == ["term-2/commission"]
    assert stints(run) == [("navy", 2, 2)]


def test_the_draft_takes_a_character_only_once(book):
    answers = {"term-1/fallback": "_draft", "term-2/career": "agent", "term-2/stay": "leave"}
    run = live(book, "noble", answers=answers, dice={"*/qualification": FAIL})
    assert stints(run) == [("navy", 1, 0), ("drifter", 1, 0)]


def test_being_drafted_back_repeats_no_rank_skill_and_no_first_term_commission(book):
    answers = {"term-2/career": "noble", "term-2/fallback": "_draft", "term-2/stay": "leave"}
    run = live(book, "navy", answers=answers, dice={"term-2/qualification": FAIL})
    assert stints(run) == [("navy", 1, 2), ("navy", 1, 0)]
    assert run.tale.sheet.skills["zero-g"] == 1


def test_the_first_career_teaches_every_service_skill_and_a_later_one_teaches_one(book):
    first = live(book, "technician", until="term-1/survival").tale.sheet.skills
    assert len(first) == 6
    assert first.items() >= {"admin": 0, "mechanics": 0, "medicine": 0, "computer": 1}.items()
    answers = {"term-2/career": "drifter", "term-2/basic-training": "streetwise"}
    second = live(book, "technician", answers=answers, until="term-2/survival").tale.sheet.skills
    assert set(second) - set(first) == {"streetwise"}


def test_rank_skills_come_once_each_at_their_own_rank(book):
    def skills(terms):
        return live(book, "navy", terms).tale.sheet.skills

    assert skills(1)["zero-g"] == 1
    assert "tactics" not in skills(1)
    assert skills(2)["tactics"] == 1
    assert (skills(5)["zero-g"], skills(5)["tactics"]) == (1, 1)


@pytest.mark.parametrize(
    ("career", "dice", "rolls"),
    [
        ("navy", {"*/commission": FAIL}, 1),
        ("navy", {"*/advancement": FAIL}, 2),
        ("navy", {}, 3),
        ("scout", {}, 2),
    ],
)
def test_skill_rolls_in_a_term(book, career, dice, rolls):
    assert len(keys(live(book, career, dice=dice), "*training/roll")) == rolls


def test_trying_for_rank_is_optional_and_can_be_settled_for_a_career(book):
    assert stints(live(book, "navy", 2, answers={"*/try": "no"})) == [("navy", 2, 0)]
    assert len(keys(live(book, "navy", 3), "*/try")) == 1


def test_nobody_advances_past_rank_six(book):
    run = live(book, "navy", 7)
    assert stints(run) == [("navy", 7, 6)]
    assert keys(run, "*/advancement")[-1] == "term-5/advancement"


def test_advanced_education_needs_education_eight_and_tables_show_their_rows(book):
    tables = options(live(book, "scout", until="term-1/training/table"))
    assert tables["advanced-education"].barred == "It needs Education 8."
    assert tables["service-skills"].hint == (
        "Comms, Electronics, Gun Combat, Gunnery, Recon, Piloting"
    )
    schooled = options(live(book, "scout", upp="777787", until="term-1/training/table"))
    assert not schooled["advanced-education"].barred


def test_training_stops_at_fifteen(book):
    answers = {"*training/table": "personal-development"}
    run = live(book, "scout", 3, upp="C77777", answers=answers, dice={"*training/roll": (1,)})
    assert run.tale.sheet.scores["strength"] == 15


def test_a_natural_two_kills_whatever_the_modifier(book):
    waiting = live(book, "noble", upp="77777C", until="term-1/survival")
    assert waiting.prompt.check.odds().success == Fraction(35, 36)
    run = live(book, "noble", upp="77777C", dice={"*/survival": (1, 1)})
    assert run.tale.died
    assert run.taken[-1].prompt.key == "term-1/survival"


def test_a_failed_reenlistment_ends_the_career(book):
    assert stints(live(book, "scout", 4, dice={"*/reenlistment": (2, 3)})) == [("scout", 1, 0)]


def test_a_natural_twelve_forces_a_term_even_past_the_limit(book):
    assert stints(live(book, "scout", dice={"term-1/reenlistment": TWELVE}, term_limit=2)) == [
        ("scout", 2, 0)
    ]
    run = live(book, "scout", 20, dice={"term-7/reenlistment": TWELVE})
    assert stints(run) == [("scout", 8, 0)]
    assert keys(run, "*/career") == ["term-1/career"]


@pytest.mark.parametrize(("limit", "served"), [(3, 3), (7, 7), (0, 9)])
def test_the_term_limit_is_the_campaigns(book, limit, served):
    run = live(book, "scout", 9, term_limit=limit)
    assert stints(run) == [("scout", served, 0)]
    assert run.tale.sheet.age == 18 + 4 * served


def test_a_character_may_start_with_no_career(book):
    run = live(book, "_finish")
    assert (stints(run), run.tale.sheet.age, run.prompt) == ([], 18, None)


@pytest.mark.parametrize(("education", "count"), [("2", 1), ("5", 2), ("7", 3), ("C", 5)])
def test_background_skills_are_three_plus_the_education_dm(book, education, count):
    answers = {"home/law": "high-law", "home/trade": {"pick:vacuum": "1"}}
    run = live(book, "_finish", upp=f"7777{education}7", answers=answers, homeworlds=True)
    assert len(run.tale.sheet.skills) == count
    assert set(run.tale.sheet.skills.values()) == {0}
    assert count == 1 or "zero-g" in run.tale.sheet.skills


def test_assigned_throws_are_each_used_once(book):
    run = live(book, "_finish", upp="345678", characteristics="assigned", until=ASSIGN)
    with pytest.raises(RuleError, match="Use each of 8, 7, 6, 5, 4 and 3 once"):
        run.answer(ASSIGN, {"strength": "8"}, None)
    run.answer(ASSIGN, {"strength": "8", "social-standing": "3"}, RandomDice(1))
    assert list(run.tale.sheet.scores.values()) == [8, 4, 5, 6, 7, 3]


def test_a_fantasy_life_has_no_starships(book):
    offered = options(live(book, "scout", setting="fantasy", until="term-1/career"))
    assert not {"navy", "belter", "aerospace-system-defense"} & set(offered)
    assert offered["scientist"].label == "Scholar"
    answers, dice = {"*/fallback": "_draft"}, {"*/qualification": FAIL}
    run = live(book, "noble", 4, answers=answers, dice=dice, setting="fantasy")
    assert stints(run)[0][0] == "maritime-system-defense"
    assert {"archery", "sailing-ships"} <= set(run.tale.sheet.skills)
    assert not keys(run, "*/anagathics")
