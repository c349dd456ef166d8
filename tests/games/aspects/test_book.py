from statistics import pvariance

import pytest

from rules.engine.errors import RuleError
from rules.games.aspects import GAME, kinds, tree
from tests.games.aspects.table import book


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        (kinds.Aspect, 4),
        (kinds.Characteristic, 12),
        (kinds.KnowledgeArea, 36),
        (kinds.SkillLevel, 7),
        (kinds.DiceMechanic, 7),
        (kinds.Difficulty, 11),
        (kinds.Degree, 10),
        (kinds.TimeFrame, 10),
        (kinds.LawLevel, 5),
        (kinds.TechLevel, 16),
        (kinds.Availability, 8),
        (kinds.Career, 25),
    ],
)
def test_the_tables_are_whole(kind, count):
    assert len(book().all(kind)) == count


def test_the_tree_branches_in_threes():
    rules = book()
    for aspect in rules.all(kinds.Aspect):
        assert len(tree.characteristics_of(rules, aspect.slug)) == 3
    parents = [area.characteristic for area in rules.all(kinds.KnowledgeArea)]
    assert {parents.count(each.slug) for each in rules.all(kinds.Characteristic)} == {3}


def test_every_knowledge_area_can_be_studied_in_a_fairy_tale():
    careers = book().all(kinds.Career)
    assert {len(set(career.areas)) for career in careers} == {6}
    taught = {area for career in careers if career.exists_at(2) for area in career.areas}
    assert len(taught) == 36


def test_every_age_has_a_people_and_something_to_practise():
    rules = book()
    assert all(any(p.exists_at(tl) for p in rules.all(kinds.People)) for tl in range(16))
    assert all(area.competencies_at(0) for area in rules.all(kinds.KnowledgeArea))


@pytest.mark.parametrize(
    ("dice", "printed"),
    [
        ("4d7", [15, 10, 5, 4, 0, -4, -5, -10, -15, -25, -30]),
        ("3d6", [9, 7, 5, 3, 0, -3, -5, -7, -9, None, None]),
        ("2d6", [None, 6, 4, 2, 0, -2, -4, -6, None, None, None]),
        *((dice, [None] * 11) for dice in ("8d4", "d10", "d20")),
    ],
)
def test_difficulties_are_as_printed_or_else_scaled_from_4d7(dice, printed):
    mechanic = book().get(kinds.DiceMechanic, dice)
    ratio = (mechanic.count * pvariance(range(mechanic.sides)) / (4 * pvariance(range(7)))) ** 0.5
    for difficulty, value in zip(book().all(kinds.Difficulty), printed, strict=True):
        expected = round(difficulty.on_4d7 * ratio) if value is None else value
        assert difficulty.modifier_on(dice) == expected
        assert difficulty.on_d100 == 5 * difficulty.on_d20


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"lowest_score": "2", "highest_score": "1"}, "cannot be above the highest"),
        ({"aspect_sum": "13"}, r"4 aspects must add up to between −8 and \+12"),
        ({"lowest_score": "1"}, r"12 characteristics must add up to between \+12 and \+36"),
    ],
)
def test_options_that_no_hero_could_meet_are_refused(answer, message):
    with pytest.raises(RuleError, match=message):
        GAME.options.read(answer)


def test_only_options_that_play_badly_earn_a_warning():
    assert GAME.options.read({}).warnings() == []
    assert len(GAME.options.read({"dice": "2d6", "modifiers_on_sigma": "on"}).warnings()) == 2
