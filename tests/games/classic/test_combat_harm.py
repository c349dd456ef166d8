import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.games.classic.combat import armour, healing, kinds, wounds
from rules.games.classic.game import GAME
from rules.games.classic.gear.state import Item
from rules.games.classic.species.state import Heritage
from tests.games.classic.fights import person, play, scores, under


@pytest.fixture(scope="module")
def fantasy(book):
    return under(book, setting="fantasy", hero_points=True)


def dm(rules, sheet, key="skill:recon"):
    return GAME.checks.usual_dm(rules, sheet, key)


def test_the_tables_have_the_books_rows(book):
    def count(kind, **having):
        return sum(all(getattr(e, k) == v for k, v in having.items()) for e in book.all(kind))

    assert count(kinds.Cover) == 4
    assert len(book.get(kinds.MoraleTable, "morale").rows) == 5
    assert len(book.get(kinds.MortalWounds, "mortal-wounds").rows) == 4
    assert len(book.get(kinds.VehicleDamage, "vehicle-damage").rows) == 12
    assert [len(table.rows) for table in book.all(kinds.HitLocations)] == [11] * 5
    assert count(kinds.Pathogen, form="science-fiction", sort="disease") == 4
    assert count(kinds.Pathogen, form="science-fiction", sort="poison") == 3
    assert count(kinds.Pathogen, form="fantasy") == 5
    assert count(kinds.Temperature, form="science-fiction") == 11
    assert count(kinds.Temperature, form="fantasy") == 5
    assert (count(kinds.RadiationSource), count(kinds.RadiationLevel)) == (8, 5)


@pytest.mark.parametrize(
    ("damage", "left", "state"),
    [
        (5, (7, 7, 2), "Wounded"),
        (9, (5, 7, 0), "Wounded"),
        (14, (0, 7, 0), "Unconscious"),
        (21, (0, 0, 0), "Dead"),
    ],
)
def test_damage_takes_endurance_first(book, damage, left, state):
    sheet = person()
    play(book, sheet, "take-damage", {"damage": damage})
    assert (scores(sheet), wounds.state_of(book, sheet)) == (left, state)


def test_later_damage_goes_where_the_player_says_and_dms_follow(book):
    sheet = person(damage=(0, 0, 1))
    play(book, sheet, "take-damage", {"damage": 5, "guard": "evenly"})
    assert scores(sheet) == (5, 5, 5)
    assert wounds.state_of(book, sheet) == "Seriously wounded"
    assert dm(book, sheet, "characteristic:dexterity") == -1


def test_armour_stops_all_but_a_point_of_a_telling_blow(book):
    sheet = person(wearing="Cloth")
    play(book, sheet, "take-damage", {"damage": 9})
    assert scores(sheet) == (7, 7, 7)
    play(book, sheet, "take-damage", {"damage": 9, "telling": 1})
    assert scores(sheet) == (7, 7, 6)


def test_reflec_layers_over_other_armour_against_lasers_only(book):
    sheet = person(wearing="Jack")
    sheet.kit.rows["2"] = Item(name="Reflec", place="worn")
    assert (armour.protection(book, sheet), armour.protection(book, sheet, laser=True)) == (3, 17)


def test_fantasy_wounds_hinder_and_then_fell(fantasy):
    sheet = person(recon=0)
    play(fantasy, sheet, "take-damage", {"damage": 7})
    assert dm(fantasy, sheet) == -1
    play(fantasy, sheet, "take-damage", {"damage": 7}, faces=[4, 5, 3])
    assert wounds.state_of(fantasy, sheet) == "Unconscious"
    play(fantasy, sheet, "come-round")
    assert (scores(sheet), dm(fantasy, sheet)) == ((1, 7, 1), -2)
    assert "healer" in play(fantasy, sheet, "rest-and-heal", {"days": 30})
    play(fantasy, sheet, "see-healer", {}, faces=[2] * 5)
    play(fantasy, sheet, "rest-and-heal", {"days": 9})
    assert scores(sheet) == (1, 7, 1)
    play(fantasy, sheet, "rest-and-heal", {"days": 1})
    assert (scores(sheet), dm(fantasy, sheet)) == ((7, 7, 7), 0)


@pytest.mark.parametrize(
    ("medicine", "faces", "state", "whole"),
    [
        (9, [1, 1], "Dead", 21),
        (1, [3, 3], "Dead", 21),
        (1, [3, 4, 1, 2, 3, *[1] * 5], "Seriously wounded", 15),
        (1, [4, 4, 6, *[1] * 5], "Seriously wounded", 21),
    ],
)
def test_a_mortal_wound_follows_the_table(book, medicine, faces, state, whole):
    rules, sheet = under(book, setting="fantasy"), person(damage=(7, 7, 7))
    assert wounds.state_of(rules, sheet) == "Mortally wounded"
    play(rules, sheet, "treat-mortal-wound", {"healer": medicine}, faces=faces)
    assert (wounds.state_of(rules, sheet), sum(sheet.scores.values()) - 21) == (state, whole)


def test_a_hero_point_buys_a_second_chance_at_life(fantasy):
    sheet = person(damage=(7, 7, 7))
    play(fantasy, sheet, "treat-mortal-wound", {}, "spend", faces=[1, 1, 6, 6, *[1] * 5])
    assert (scores(sheet), sheet.condition.hero_points_spent) == ((1, 1, 1), 1)
    play(fantasy, sheet, "spend-hero-point", "own")
    with pytest.raises(RuleError, match="no hero point"):
        play(fantasy, sheet, "spend-hero-point", "own")


@pytest.mark.parametrize(("late", "left"), [(0, 6), (1, 4)])
def test_first_aid_restores_by_effect_and_only_once(book, late, left):
    sheet = person(damage=(0, 0, 5))
    play(book, sheet, "first-aid", {"medic": 1, "late": late}, faces=[4, 5])
    assert scores(sheet) == (7, 7, left)
    with pytest.raises(RuleError, match="already"):
        play(book, sheet, "first-aid")


def test_failed_surgery_harms_and_care_waits_for_a_good_one(book):
    sheet = person(damage=(1, 1, 1))
    play(book, sheet, "surgery", {}, faces=[3, 3])
    assert scores(sheet) == (6, 6, 4)
    with pytest.raises(RuleError, match="Surgery must first"):
        play(book, sheet, "medical-care")
    sheet = person(damage=(6, 0, 0))
    play(book, sheet, "medical-care", {"doctor": 2, "days": 1})
    assert scores(sheet) == (5, 7, 7)


@pytest.mark.parametrize(
    ("damage", "resting", "faces", "left"),
    [
        ((6, 0, 0), True, [2, 3], (6, 7, 7)),
        ((6, 0, 0), False, [], (3, 7, 7)),
        ((1, 1, 2), True, [], (6, 6, 3)),
    ],
)
def test_two_days_of_natural_healing(book, damage, resting, faces, left):
    sheet = person(damage=damage)
    assert healing.heal_naturally(book, sheet, 2, ScriptedDice(faces), resting=resting)
    assert scores(sheet) == left


def test_the_well_have_nothing_to_report_and_the_mind_heals_a_point_a_day(book):
    sheet = person()
    assert healing.heal_naturally(book, sheet, 10_000, ScriptedDice([])) == []
    sheet.damage["intelligence"] = 5
    healing.heal_naturally(book, sheet, 3, ScriptedDice([]))
    assert sheet.current("intelligence") == 5


def test_second_fatigue_fells_in_one_setting_and_doubles_in_the_other(book, fantasy):
    spacer, knight = person(recon=0), person(recon=0)
    for _ in range(2):
        play(book, spacer, "face-hazard", "fatigue")
        play(fantasy, knight, "face-hazard", "fatigue")
    assert (dm(book, spacer), wounds.state_of(book, spacer)) == (-2, "Unconscious")
    assert (dm(fantasy, knight), wounds.state_of(fantasy, knight)) == (-4, "Unhurt")
    knight.scores["endurance"] = 5
    assert "9 hours" in play(fantasy, knight, "sleep-off-fatigue")
    assert "3 hours" in play(book, spacer, "sleep-off-fatigue")


def test_each_failed_waking_makes_the_next_easier(book):
    sheet = person(damage=(7, 0, 7))
    play(book, sheet, "come-round", faces=[4, 5])
    assert wounds.unconscious(book, sheet)
    play(book, sheet, "come-round", faces=[4, 5])
    assert not wounds.unconscious(book, sheet)


@pytest.mark.parametrize(
    ("setting", "answers", "faces", "lost"),
    [
        ("science-fiction", ["falling", {"metres": 24}], [1] * 12, 12),
        ("fantasy", ["falling", {"metres": 24}], [1] * 10, 10),
        ("science-fiction", ["falling", {"metres": 4, "gravity": 50}], [6, 6], 6),
        ("science-fiction", ["fire"], [4, 5, 2, 3], 5),
        ("fantasy", ["fire"], [4, 4], 0),
        ("science-fiction", ["exposure", "immersed-in-acid", {}], [1] * 10, 10),
        ("science-fiction", ["exposure", "no-air-at-all", {"periods": 2}], [2, 3], 5),
        ("science-fiction", ["fumes"], [4, 4, 3, 4, 2], 2),
        ("science-fiction", ["temperature", "minus-50", {"periods": 2}], [1, 1, 2, 2], 6),
        ("fantasy", ["temperature", "40-fantasy", {}], [3], 3),
        ("science-fiction", ["hunger", {"days": 5}], [3, 3, 3, 3, 4], 4),
        ("fantasy", ["hunger", {"days": 5}], [], 3),
        ("science-fiction", ["thirst", {"hours": 35}], [2, 3, 6], 6),
        ("fantasy", ["thirst", {"hours": 48}], [5], 5),
        ("science-fiction", ["pathogen", "arsenic"], [4, 5, 1, 2], 3),
        ("fantasy", ["pathogen", "viper-venom"], [4, 5, 1, 2, 3], 6),
        ("science-fiction", ["vacuum", {"rounds": 3}], [1, 1, 1, 6, 6], 3),
    ],
)
def test_hazards_pass_armour_and_do_the_books_damage(book, setting, answers, faces, lost):
    sheet = person(wearing="Jack")
    play(under(book, setting=setting), sheet, "face-hazard", *answers, faces=faces)
    assert 21 - sum(scores(sheet)) == lost


def test_a_resistant_species_takes_half(book):
    sheet = person()
    sheet.heritage = Heritage(traits={"1": {"trait": "acid-resistance"}})
    play(book, sheet, "face-hazard", "exposure", "splashed-with-acid", {}, faces=[6])
    assert scores(sheet) == (7, 7, 4)


def test_a_disease_returns_until_it_is_thrown_off(fantasy):
    sheet = person()
    told = play(fantasy, sheet, "face-hazard", "pathogen", "black-death", faces=[4, 4, 1, 1, 3])
    assert "again in 3 days" in told
    with pytest.raises(RuleError, match="sickness"):
        play(fantasy, sheet, "rest-and-heal")
    play(fantasy, sheet, "fight-off-sickness", argument="1", faces=[5, 5])
    play(fantasy, sheet, "rest-and-heal", {})
    assert scores(sheet) == (7, 7, 7)


def test_radiation_holds_endurance_down_until_it_is_removed(book):
    sheet = person()
    play(book, sheet, "face-hazard", "radiation", {"rads": 250}, faces=[6, 6])
    healing.heal_naturally(book, sheet, 30, ScriptedDice([]))
    assert scores(sheet) == (7, 7, 4)
    play(book, sheet, "remove-rads", {"rads": 100})
    healing.heal_naturally(book, sheet, 30, ScriptedDice([6]))
    assert scores(sheet) == (7, 7, 6)


def test_weather_stays_on_skill_checks_until_it_clears(book):
    sheet = person(recon=0)
    play(book, sheet, "face-hazard", "weather", {"dm": -3})
    assert dm(book, sheet) == -3
    play(book, sheet, "change-weather", {"dm": 0})
    assert dm(book, sheet) == 0
