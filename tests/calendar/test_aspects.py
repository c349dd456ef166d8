from fractions import Fraction
from typing import get_args

import pytest

from rules.engine.checks import Outcome, Result
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.downtime import Almanac, AnnualEvents, Downtime, Lapse, Plan, Stay
from rules.engine.errors import RuleError
from rules.engine.fields import Text, read_answer
from rules.engine.time import DAY
from rules.games.aspects import GAME
from rules.games.aspects.downtime.effects import VERBS
from rules.games.aspects.downtime.events import fortune
from rules.games.aspects.downtime.kinds import Activity, Amenity, Verb
from tests.games.aspects.table import book, jeremiah

SEASONS, YEARS = GAME.feature(Downtime), GAME.feature(AnnualEvents)
HOME = Stay("", "home")
SEASON = Lapse(90 * DAY, 90, 3, 0)


def rolled(sigma, success=None):
    return Result((), (), 0, Outcome("", "", sigma >= 0 if success is None else success), sigma)


def do(hero, slug, *results, **typed):
    rules = book()
    stay = Stay(rules.get(Activity, slug).period, "home", place="Bremen")
    fields = SEASONS.questions(rules, hero, stay, slug)
    words = {field.name: "Hans" for field in fields if isinstance(field, Text) and field.required}
    plan = Plan(slug, read_answer(fields, words | typed))
    return SEASONS.pursue(rules, hero, stay, plan, results, RandomDice(1))


def barred(hero, stay):
    return {option.value: option.barred for option in SEASONS.activities(book(), hero, stay)}


def test_every_verb_that_an_entry_may_use_is_carried_out():
    assert set(get_args(Verb)) == set(VERBS)


@pytest.mark.parametrize("sigma", [-4, -1, 0, 2, 4])
def test_every_activity_can_be_done_whatever_the_roll_and_leaves_a_sound_sheet(sigma):
    for activity in book().all(Activity):
        if activity.slug == "write-your-epilogue":
            continue
        hero = jeremiah(
            treasure=50,
            damage=dict.fromkeys(("physical", "mental", "social", "spiritual"), 2),
            gear={"1": {"name": "Axe"}},
            connections={"1": {"name": "Grete", "rank": 1}},
        )
        deed = do(hero, activity.slug, *[rolled(sigma)] * bool(activity.subjects), trait="Bold")
        assert deed.lines or deed.grants, activity.name
        assert GAME.sections(book(), hero.load(hero.dump()))


def test_whereabouts_and_the_place_decide_what_is_open():
    at_home = barred(jeremiah(), Stay("season", "home"))
    assert at_home["raise-standing"] == ""
    assert at_home["receive-title"] == "Only when sojourning abroad."
    assert at_home["training"] == "It needs a trainer."
    assert at_home["write-your-epilogue"] == "Name an heir first."
    assert "go-hunting" not in at_home
    everything = frozenset(each.slug for each in book().all(Amenity))
    abroad = barred(jeremiah(), Stay("season", "sojourning", amenities=everything))
    assert (abroad["raise-standing"], abroad["training"]) == ("Only when at home.", "")


def test_level_two_takes_four_seasons_and_a_new_area_one():
    hero = jeremiah()
    levels = []
    for _ in range(4):
        do(hero, "training", area="unarmed-combat")
        levels.append(hero.skills["unarmed-combat"])
    do(hero, "training", area="stealth")
    assert (levels, hero.skills["stealth"], hero.pursuits.training) == ([1, 1, 1, 2], 0, {})


def test_experience_stands_for_seasons_and_no_more_is_spent_than_needed():
    hero = jeremiah(experience=5)
    do(hero, "training", area="unarmed-combat")
    assert (hero.skills["unarmed-combat"], hero.experience) == (2, 2)


def test_a_sage_halves_the_next_level():
    hero = jeremiah(skills={"traditions": 0})
    do(hero, "confer-with-a-sage")
    do(hero, "training", area="traditions")
    assert (hero.skills["traditions"], hero.pursuits.coached) == (1, "")


def test_a_competency_stops_one_above_its_area():
    hero = jeremiah()
    do(hero, "training", area="unarmed-combat", competency="greco-roman wrestling")
    assert hero.competencies["1"].level == 2
    with pytest.raises(RuleError, match="stops at level 2"):
        do(hero, "training", area="unarmed-combat", competency="Greco-Roman Wrestling")


@pytest.mark.parametrize(
    ("activity", "results", "rank"),
    [
        ("forge-a-bond", [], 4),
        ("aid-a-connection", [], 4),
        ("compel-a-connection", [rolled(0)], 3),
        ("compel-a-connection", [rolled(0, success=False)], 1),
        ("test-your-connection", [rolled(-4)], -1),
    ],
)
def test_social_activities_move_a_rank_as_printed(activity, results, rank):
    hero = jeremiah(connections={"1": {"name": "Grete", "rank": 3}})
    do(hero, activity, *results)
    assert hero.connections["1"].rank == rank


@pytest.mark.parametrize(("sigmas", "left"), [([-1], 9), ([1], 7), ([2], 5), ([3], 3), ([0, 2], 3)])
def test_heal_corruption_heals_two_four_or_six_for_each_roll(sigmas, left):
    hero = jeremiah(damage={"spiritual": 9})
    do(hero, "heal-corruption", *map(rolled, sigmas))
    assert hero.damage["spiritual"] == left


def test_standing_costs_six_times_its_new_value_less_what_the_games_won():
    hero = jeremiah(people="Millers", treasure=11, standing={"1": {"name": "Millers", "value": 1}})
    with pytest.raises(RuleError, match="costs 12 Treasure"):
        do(hero, "raise-standing")
    do(hero, "compete-on-the-field-of-heroes", rolled(2))
    do(hero, "raise-standing")
    assert (hero.treasure, hero.standing["1"].value, hero.pursuits.fame) == (5, 2, 0)


def test_fine_living_lasts_this_season_and_the_next():
    hero = jeremiah(treasure=3)
    do(hero, "raise-standard-of-living")
    scores = []
    for _ in range(2):
        SEASONS.elapse(book(), hero, SEASON, "", RandomDice(1))
        scores.append(hero.aspect("social"))
    assert (scores, hero.treasure, hero.pursuits.boons) == ([1, 0], 0, {})


def test_fine_living_that_is_renewed_near_the_limit_does_not_lapse():
    hero = jeremiah(treasure=6, aspects={"social": 3})
    for _ in range(2):
        do(hero, "raise-standard-of-living")
        SEASONS.elapse(book(), hero, SEASON, "", RandomDice(1))
        assert hero.aspect("social") == 4
    SEASONS.elapse(book(), hero, SEASON, "", RandomDice(1))
    assert hero.aspect("social") == 3


@pytest.mark.parametrize(("subject", "experience"), [("skill:engineering", 0), ("competency:1", 1)])
def test_tending_a_holding_trains_only_a_hero_with_a_specialty(subject, experience):
    masonry = {"1": {"name": "Masonry", "area": "engineering", "level": 1}}
    hero = jeremiah(skills={"engineering": 1}, competencies=masonry, experience=0)
    do(hero, "tend-to-a-holding", rolled(1), subject=subject)
    assert hero.experience == experience


def test_each_death_is_honoured_once_and_past_the_maximum():
    hero = jeremiah(aspects={"spiritual": 4})
    do(hero, "honoring-the-fallen", name="Grete")
    assert hero.aspect("spiritual") == 5
    with pytest.raises(RuleError, match="already"):
        do(hero, "honoring-the-fallen", name="grete")


def test_the_almanac_counts_the_months_and_years_that_end():
    almanac = Almanac(365)
    assert almanac.lapse(29.5 * DAY, 30 * DAY) == Lapse(DAY / 2, 1, 1, 0)
    assert almanac.lapse(340 * DAY, 364 * DAY).months == 0
    assert almanac.lapse(0, 730 * DAY) == Lapse(730 * DAY, 730, 24, 2)
    assert SEASONS.almanac.tell(455 * DAY + 3607.5) == "Day 6 of Summer, year 2, 01:00:07"


@pytest.mark.parametrize(("spiritual", "damage", "modifier"), [(2, 3, 1), (0, 1, -1), (-4, 20, -8)])
def test_the_years_modifier_rounds_away_from_zero_within_eight(spiritual, damage, modifier):
    hero = jeremiah(aspects={"spiritual": spiritual}, damage={"social": damage})
    assert fortune([hero, hero]) == modifier


def test_the_odds_of_each_kind_of_year_are_those_of_the_twenty_faces():
    check = YEARS.check(book(), [jeremiah()])
    kinds = [check.roll(ScriptedDice([face])).outcome for face in range(1, 21)]
    assert (kinds[0].name, kinds[-1].name) == ("A Grim Year", "A Worthy Year")
    assert check.odds().chances == {kind: Fraction(kinds.count(kind), 20) for kind in kinds}


def test_an_earthquake_may_bring_fire_and_fire_a_famine_that_lingers():
    dice = ScriptedDice([70, 21, 10, 20, 41])
    year = YEARS.befall(book(), [(jeremiah(), HOME)], "a-natural-disaster/earthquake", dice)
    dice.finish()
    assert [fate.title for fate in year.fates[1:]] == ["Earthquake", "Fire", "Famine"]
    assert (year.title, year.lingering) == ("A Grim Year", "famine")


def test_a_blessing_for_those_at_home_passes_over_a_traveller():
    away, home = jeremiah(), jeremiah()
    heroes = [(away, Stay("", "travelling")), (home, HOME)]
    YEARS.befall(book(), heroes, "a-new-ally", ScriptedDice([1, 7, 7, 7, 7, *[1] * 9]))
    assert (away.connections, home.connections["1"].rank) == ({}, 4)


@pytest.mark.parametrize(
    ("face", "treasure"), [(1, 1), (2, 3), (3, 4), (4, 5), (5, 5), (6, 6), (7, 8)]
)
def test_a_windfall_is_the_plus_column_of_the_degrees_of_effect(face, treasure):
    hero = jeremiah(aspects={"spiritual": 0}, treasure=0)
    YEARS.befall(book(), [(hero, HOME)], "a-small-windfall", ScriptedDice([1, *[face] * 4]))
    assert hero.treasure == treasure


def test_every_event_can_be_chosen():
    for choice in YEARS.choices(book()):
        hero = jeremiah(treasure=1)
        year = YEARS.befall(book(), [(hero, HOME)], choice.value, RandomDice(1))
        assert (year.title, bool(year.fates)) == (choice.group, True)
        assert hero.treasure >= 0
