from functools import cache

import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.games.universe import habitat
from rules.games.universe.creation import career, prerequisites
from rules.games.universe.creation.kinds import HabitatTable, Profession, Standing, Study
from rules.games.universe.game import GAME
from rules.games.universe.gear.catalogue import article
from rules.games.universe.kinds import Characteristic, Environ, Gravity, Skill, SubSkill
from tests.games.universe.people import begin, book, person, say

PROFESSIONS = [each.slug for each in book().all(Profession)]


def test_the_counts():
    kinds = (Characteristic, Environ, Gravity, Study, Standing, Profession)
    assert [len(book().all(kind)) for kind in kinds] == [9, 33, 4, 8, 14, 23]
    assert sum(each.military for each in book().all(Profession)) == 7
    assert sum(each.waiver for each in book().all(Profession)) == 5
    assert [len(c.homes) for c in book().get(HabitatTable, "habitat").columns] == [18] * 10


def test_every_benefit_is_in_the_catalogues():
    for each in book().all(Profession):
        for name in (*each.issue, *(n for b in each.benefits for n in (*b.gear, *b.one_of))):
            assert article(book(), name), name


def test_the_environ_display_of_the_example():
    levels = habitat.environs_from(book(), book().get(Environ, "jungle-flat"), 4)
    assert list(levels.values()) == [
        *(-5, -4, -3, -2, -1, 0),
        *(-4, -3, -2, -1, 0, 1, 2),
        *(-3, -2, -1, 0, 1, 2, 3, 2, 1),
        *(-1, 0, 1, 2, 3, 4, 3, 2),
        *(2, 1, 0),
    ]
    assert min(habitat.environs_from(book(), book().get(Environ, "ice-flat"), 1).values()) == -6


def test_the_gravity_display_of_the_example():
    levels = habitat.gravities_from(book(), book().get(Gravity, "light"), 1)
    assert levels == {"near-weightless": -1, "light": 1, "heavy": -1, "extreme": -3}


def test_a_point_on_an_environ_raises_its_four_neighbours():
    sheet = person()
    habitat.study_environ(book(), sheet, "woods-hills")
    raised = (
        "woods-hills",
        "light-vegetation-hills",
        "woods-mountains",
        "woods-flat",
        "forest-hills",
    )
    assert sheet.environs == dict.fromkeys(raised, 1)


def test_age_takes_points_in_turn_and_spares_a_rating_of_1():
    assert career.age(person(), 5) == {"endurance": 2, "agility": 1, "strength": 1, "dexterity": 1}
    frail = person(scores={"endurance": 1, "strength": 1, "dexterity": 2})
    assert career.age(frail, 7) == {"agility": 4, "dexterity": 1}


def a_childhood():
    """Potentials 3, 2, 2 and 1; jungle/flat 4 in light gravity; 600 Mils and three skills."""
    run = say(begin("create"), {"name": "Vera"}, 7, 4, 4, 2, 2, 9)
    return say(run, "1", 9, 6, 5)


def test_a_life_worked_by_hand():
    run = a_childhood()
    say(run, {"military": 2, "the-body": 1, "applied-science": 1})
    say(run, ["longarms", "ground-vehicles", "gravity"], 1, 50, 40, 1, 70, 60, 20, 90, 10)
    # Bonuses: 17 × 6, 15 × 3, 9 × 4, 13 × 6, 9 × 2, 2, 11 × 2, 2 and 65.
    assert list(run.tale.sheet.scores.values()) == [8, 7, 6, 6, 7, 3, 5, 7, 6]
    say(run, "spacetrooper")
    say(run, "20", 3, 7, 6)
    with pytest.raises(RuleError, match="Spend 1 more"):
        say(run, {"skill:longarms": 4, "skill:paint-gun": 5})
    say(run, {"skill:longarms": 4, "skill:paint-gun": 5, "environ:woods-hills": 1})
    say(run, {"truck": 1}, 5)
    sheet = run.tale.sheet
    assert run.prompt is None
    assert (sheet.years, sheet.age, sheet.rank) == (16, 36, "Lieutenant")
    assert (sheet.money, sheet.pension) == (10_600, 250)
    assert list(sheet.scores.values())[:4] == [7, 5, 5, 5]
    held = {slug: level for slug, level in sheet.skills.items() if level}
    assert held == {"longarms": 5, "ground-vehicles": 1, "body-armor": 1, "paint-gun": 5}
    assert sheet.skills["artillery"] == sheet.skills["gambling"] == 0
    assert sheet.gravities == {"near-weightless": 0, "light": 3, "heavy": 0, "extreme": 0}
    assert (sheet.environs["jungle-flat"], sheet.environs["woods-hills"]) == (3, 1)
    assert sheet.kit.items["1"].name == "Reflective/Impact Armor (Civ 7)"


@pytest.mark.parametrize(
    ("studies", "problem"),
    [
        ({"the-mind": 1, "military": 2}, "cannot be studied with military"),
        ({"the-mind": 2, "humanities": 1}, "1 more than"),
        ({"business": 2}, "Spend 2 more"),
        ({"business": 3, "military": 1}, "from 0 to 2"),
    ],
)
def test_studies_keep_to_their_limits(studies, problem):
    with pytest.raises(RuleError, match=problem):
        say(a_childhood(), studies)


def test_a_child_of_deep_space():
    run = say(begin("create"), {"name": "Vera"}, 1, 7, 4, 4, 2, 1)
    sheet = say(run, "space", 4, 1, 1).tale.sheet
    assert list(sheet.gravities.values()) == [3, 0, -2, -5]
    assert (set(sheet.environs.values()), sheet.urban) == ({-4}, 4)
    assert sheet.standing == "skilled-tech-family"
    say(run, {"business": 2, "humanities": 2})
    assert {"eva", "asteroid-mining", "agriculture"} <= {o.value for o in run.prompt.options}


def test_a_strong_mind_opens_a_closed_profession_as_a_navigator():
    run = say(a_childhood(), {"the-mind": 2})
    say(run, ["blades", "gambling", "streetwise"], 50, 50, 50, 50, 90, 99, 50, 50, 50)
    with pytest.raises(RuleError, match="Needs study of military"):
        say(run, "ranger")
    sheet = say(say(run, "scout"), "4", 1, 2, 1).tale.sheet
    assert (sheet.level("navigation"), sheet.level("pilot")) == (2, 1)


@cache
def crowd():
    dice = RandomDice(7)
    return [GAME.generate(book(), dice) for _ in range(2000)]


@pytest.mark.slow
def test_two_thousand_generated_characters_are_legal():
    for sheet in crowd():
        profession = book().get(Profession, sheet.profession)
        assert all(1 <= n <= 12 for slug, n in sheet.scores.items() if slug != "mental-power")
        assert 0 <= sheet.scores["mental-power"] <= 6
        assert 2 <= sum(sheet.studies.values()) + sheet.studies.get("the-mind", 0) <= 6
        assert "the-mind" not in sheet.studies or not {"military", "business"} & set(sheet.studies)
        assert "navigator" in sheet.distinctions or not prerequisites.unschooled(
            profession, sheet.studies
        )
        assert sheet.years in (4, 8, 12, 16, 20)
        assert 20 + sheet.years <= sheet.age <= (20 + sheet.years if profession.military else 40)
        assert len(sheet.environs) == 33
        assert all(-6 <= level <= 6 for level in sheet.environs.values())
        assert all(-5 <= level <= 5 for level in sheet.gravities.values())
        assert bool(sheet.rank) == profession.military
        assert len(list(filter(None, sheet.languages.split(",")))) == sheet.level("linguistics")
        for slug, level in sheet.skills.items():
            skill = book().get(Skill, slug)
            limit = sheet.scores.get(skill.limit, 9)
            assert level <= min(skill.maximum, limit, {4: 3, 8: 4, 12: 4}.get(sheet.years, 5))
            parts = [s.slug for s in book().all(SubSkill) if s.skill == slug]
            shared = sum(sheet.sub_skills.get(part, 0) for part in parts)
            assert not parts or shared == sum(range(level + 1))


def test_generated_characters_are_varied_and_know_their_trade():
    assert len({sheet.profession for sheet in crowd()}) >= 20
    trades = {each.slug: each.skills for each in book().all(Profession)}
    practised = [any(map(sheet.level, trades[sheet.profession])) for sheet in crowd()]
    assert sum(practised) > 0.85 * len(practised)


@pytest.mark.parametrize("slug", PROFESSIONS)
def test_anyone_can_be_ordered_and_every_line_of_their_sheet_rolls(slug):
    sheet = GAME.generate(book(), RandomDice(3), {"profession": slug, "years": "20"})
    assert sheet.profession == slug
    assert GAME.sheet.load(sheet.dump()) == sheet
    (skills,) = (each for each in GAME.sections(book(), sheet) if each.slug == "skills")
    assert not skills.advice
    for line in (line for block in skills.blocks for line in block.lines):
        for key in filter(None, [line.roll, *(child.roll for child in line.children)]):
            GAME.checks.subject(book(), sheet, key)


def test_money_is_shown_in_mils_or_trans():
    shown = [GAME.purse.show(mils) for mils in (0, 1, -250, 1000, 6500, 1_200_000)]
    assert shown == ["0 Trans", "1 Mil", "−250 Mils", "1 Tran", "6.5 Trans", "1,200 Trans"]


def test_the_wizard_shows_no_ratings_before_they_are_rolled():
    sheet = begin("create").tale.sheet
    assert [each.slug for each in GAME.layout.sections(book(), sheet)] == ["identity", "habitat"]
