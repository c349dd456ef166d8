import pytest

from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.games.omnirole.advancement import improvements
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.game import GAME
from rules.games.omnirole.sheet import Held
from tests.games.omnirole.making import begun, book, mercenary, person, say


def level(sheet, skill):
    return Figures(book(), sheet).level(skill)


def test_skills_cost_the_difference_and_scores_cost_double():
    sheet = mercenary()
    add_row(sheet.handicaps, Held(slug="one-eye"))
    steps = improvements(book(), sheet)
    prices = {
        "skill:sword": 12,
        "skill:axe": 6,
        "skill:riding:camel": 1,
        "score:strength": 40,
        "score:l": 20,
        "score:luck": 120,
        "score:vision": 6,
        "handicap:1": 40,
    }
    assert {key: steps[key].points for key in prices} == prices
    assert steps["skill:surgery"].barred == "Surgery 1 needs Medicine 1."


def test_a_skill_spends_its_own_experience_first_and_rises_once_an_adventure():
    sheet = mercenary()
    sheet.luck_spent = 2
    say(begun("end-adventure", sheet), general=30, **{"skill:sword": 5, "skill:shield": 3})
    run = begun("advance", sheet)
    say(run, "skill:sword")
    assert (level(sheet, "sword"), sheet.experience, sheet.luck_spent) == (16, 23, 0)
    assert sheet.skill_experience == {"skill:shield": 3}
    with pytest.raises(RuleError, match="risen once"):
        say(run, "skill:sword")
    with pytest.raises(RuleError, match="costs 40, and you have 23"):
        say(run, "score:strength")
    say(begun("end-adventure", sheet))
    say(begun("advance", sheet), "skill:sword")
    assert level(sheet, "sword") == 17


def test_training_passes_through_a_level_that_rounding_made_free():
    sheet = person({"climbing": 1})
    run = begun("train", sheet)
    say(run, "skill:climbing")
    say(run, method=30, hours=30)
    assert level(sheet, "climbing") == 4


def test_nothing_is_offered_without_experience():
    with pytest.raises(RuleError, match="too little experience"):
        begun("advance", person())


@pytest.mark.parametrize(
    ("start", "method", "courses", "end"),
    [
        (0, 30, [179], 0),
        (0, 30, [179, 1], 1),
        (5, 30, [60], 6),
        (5, 40, [79], 5),
        (5, 60, [240], 7),
        (5, 300, [600], 6),
    ],
)
def test_training_buys_levels_with_hours(start, method, courses, end):
    sheet = person({"gambling": start} if start else {})
    for hours in courses:
        run = begun("train", sheet)
        say(run, "skill:gambling")
        say(run, method=method, hours=hours)
    assert (level(sheet, "gambling"), sheet.experience) == (end, 0)


@pytest.mark.parametrize("experience", [0, 20])
def test_the_table_shows_advancement_while_there_is_experience_to_spend(experience):
    sheet = person()
    sheet.experience = experience
    shown = [each.slug for each in GAME.sections(book(), sheet) if each.in_play]
    assert ("advancement" in shown) == bool(experience)
