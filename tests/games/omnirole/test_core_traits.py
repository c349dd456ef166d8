"""What handicaps, youth and racial traits do by themselves (OMNIROLE, chapters 2 and 3)."""

import pytest

from rules.engine.checks import total_of
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.games.omnirole.advancement import improvements
from rules.games.omnirole.combat import care, fray, hazards, recovery, vitals
from rules.games.omnirole.combat.kinds import Location
from rules.games.omnirole.creation import ledger
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.races import constitution, pricing
from rules.games.omnirole.races.kinds import Adjustment, Race
from rules.games.omnirole.sheet import SENSES, Held, Language
from tests.games.omnirole.fighting import Duel, armed
from tests.games.omnirole.making import begun, book, checking, person, say
from tests.games.omnirole.test_core_creation import at_the_list, spent
from tests.games.omnirole.test_races import blessed


def handicapped(slug, sheet=None, **more):
    sheet = sheet or person()
    add_row(sheet.handicaps, Held(slug=slug, **more))
    return sheet


def value(sheet, key):
    return total_of(checking(sheet, key)[2].modifiers)


def test_the_books_child_grows_stronger_for_nothing():
    run = begun("create")
    with pytest.raises(RuleError, match="under 18"):
        say(run, name="Pip", age=18, child=1)
    say(run, name="Pip", age=12, child=1)
    say(run, "none")
    say(run, "attributes")
    with pytest.raises(RuleError, match="below 1"):
        say(run, charisma=4)
    say(run, strength=11)
    sheet = run.tale.sheet
    assert (Figures(book(), sheet).score("strength"), spent(run)) == (9, 20 - 6 * 5)
    list(hazards.grow_older(book(), sheet, 12, 2, ScriptedDice(())))
    assert Figures(book(), sheet).score("strength") == 10


@pytest.mark.parametrize("seed", range(5))
def test_an_infant_can_be_finished(seed):
    run = begun("create")
    say(run, name="Pip", age=1, child=1)
    run.finish(RandomDice(seed))
    assert not ledger.account(book(), run.tale.sheet).problems


@pytest.mark.parametrize(("chance", "points"), [(10, -25), (50, -100), (90, -400)])
def test_an_enemys_chance_sets_the_price_and_is_rolled(chance, points):
    run = at_the_list()
    say(run, "handicaps")
    say(run, picks=["enemies"])
    say(run, **{"about-1": "The guild", "points-1": 100, "chance-1": chance})
    assert (spent(run), value(run.tale.sheet, "enemy:1")) == (points, chance)


def test_total_pacifism_earns_100():
    run = at_the_list()
    say(run, "handicaps")
    say(run, picks=["oath"])
    say(run, **{"points-1": 100})
    assert spent(run) == -100


@pytest.mark.parametrize(
    ("sheet", "signed", "points"),
    [
        (handicapped("deaf"), False, 16),
        (blessed("deaf"), False, 16),
        (handicapped("deaf"), True, 4),
        (handicapped("mute"), True, 4),
        (handicapped("mute"), False, 8),
    ],
)
def test_languages_of_the_deaf_and_the_mute(sheet, signed, points):
    add_row(sheet.languages, Language(name="Cant", signed=signed))
    assert ledger.subtotals(book(), sheet)["languages"] == points


def test_signs_stop_at_level_three():
    run = at_the_list()
    say(run, "languages")
    with pytest.raises(RuleError, match="no higher"):
        say(run, **{"name-2": "Cant", "level-2": 4, "signed-2": 1})
    say(run, **{"name-2": "Cant", "level-2": 3, "signed-2": 1})
    assert "language:2" not in improvements(book(), run.tale.sheet)


def test_a_blind_race_sharpens_its_hearing_at_half_price():
    assert ledger.subtotals(book(), blessed("blind", sheet=person(hearing=14)))["secondary"] == 6


@pytest.mark.parametrize(("senses", "amount", "points"), [(SENSES, 2, 20), (["smell"], 12, 38)])
def test_a_races_senses_cost_what_a_characters_do(senses, amount, points):
    keen = tuple(Adjustment(score=each, amount=amount) for each in senses)
    race = book().get(Race, "human").model_copy(update={"adjustments": keen})
    assert pricing.worth(book(), race) == points


def test_handicaps_count_in_checks():
    assert value(handicapped("overweight", level=2), "skill:swimming") == 30 + 40
    assert value(handicapped("one-leg"), "skill:stealth") == 30 - 20
    reader = handicapped("dyslexia", person(intelligence=14))
    with pytest.raises(RuleError, match="cannot read"):
        value(reader, "reading:script")
    reader.alphabets = 1
    assert value(reader, "reading:script") == 5 * 14 - 50


def test_a_crippled_leg_only_walks_and_is_easily_floored():
    sheet = handicapped("crippled-leg")
    assert {"walk", "hurry", "run"} & set(Duel(sheet, metres=9).moves()) == {"walk"}
    assert constitution.knockdown_dm(Figures(book(), sheet)) == -20
    steady = blessed("additional-legs", 2, blessed("perfect-balance"))
    assert constitution.knockdown_dm(Figures(book(), steady)) == 20 + 25


@pytest.mark.parametrize(("slug", "rows"), [("one-arm", {"1"}), ("one-hand", {"1", "3"})])
def test_what_can_be_held_without_an_arm_or_a_hand(slug, rows):
    duel = Duel(armed(handicapped(slug), "sword", "two-handed-sword", "small-shield"))
    assert {each.row for each in fray.ready(duel.battle, duel.hero) if each.row} == rows


@pytest.mark.parametrize("slug", ["sonar", "infravision"])
def test_other_sight_limits_darkness_to_ten(slug):
    duel = Duel(armed(blessed(slug, sheet=person({"sword": 10})), "sword"))
    key = next(key for key, move in duel.moves().items() if move.label.startswith("Sword"))
    duel.battle.settings["light"] = "-100"
    assert duel.value(key) == 30 + 50 - 10


def test_weak_bones_halve_a_limbs_threshold():
    arm = book().get(Location, "weapon-arm")
    usual, weak = (
        vitals.threshold(Figures(book(), sheet), arm)
        for sheet in (person(l=16), blessed("weak-bones", sheet=person(l=16)))
    )
    assert usual == 2 * weak


@pytest.mark.parametrize(
    ("sheet", "age", "years", "checks"),
    [
        (blessed("long-lifespan", 2), 50, 99, 0),
        (blessed("long-lifespan", 2), 149, 7, 2 * 4),
        (blessed("long-lifespan", form="ageless"), 900, 50, 0),
        (blessed("short-lifespan"), 24, 2, 2 * 4),
    ],
)
def test_a_lifespan_stretches_or_shortens_ageing(sheet, age, years, checks):
    dice = ScriptedDice([90] * checks)
    list(hazards.grow_older(book(), sheet, age, years, dice))
    dice.finish()


@pytest.mark.parametrize(
    ("slug", "hours", "left"),
    [("no-sleep", 0, 20), ("reduced-sleep", 2, 20), ("increased-sleep", 6, 15)],
)
def test_races_need_more_sleep_or_less(slug, hours, left):
    sheet = blessed(slug)
    sheet.combat.ed_lost = 20
    care.sleep(book(), sheet, hours, 0)
    assert vitals.endurance(book(), sheet) == left


@pytest.mark.parametrize(("level", "dm"), [(4, None), (6, 20), (15, 0), (0, 0)])
def test_poison_resistance(level, dm):
    assert constitution.poison_dm(book(), blessed("poison-resistance", 4), level) == dm


def test_a_dwarf_shrugs_off_a_weak_poison():
    sheet = person()
    sheet.race.slug = "dwarf"
    run = begun("hazard", sheet)
    say(run, recovery.POISON)
    say(run, level=2)
    assert "immune" in run.tale.story[-1].text


def test_a_race_with_skills_of_its_own_still_gets_the_packages():
    run = at_the_list("warrior")
    for choice in ("race", "dwarf", "attributes", None, "skills"):
        say(run, choice)
    say(run, picks=["the-package", "sword"])
    say(run)
    figures = Figures(book(), run.tale.sheet)
    assert figures.level("sword") > figures.level("mining") >= 5


def test_an_intensive_course_takes_half_the_hours():
    sheet = person({"gambling": 5})
    run = begun("train", sheet)
    say(run, "skill:gambling")
    say(run, method=15, hours=30)
    assert Figures(book(), sheet).level("gambling") == 6
