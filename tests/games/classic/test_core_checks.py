from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pydantic import TypeAdapter

from rules.engine.checks import Modifier, Subject, total_of
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.rulebook import Pack, Rulebook
from rules.games.classic import tasks
from rules.games.classic.chapter import Chapter
from rules.games.classic.checks import ClassicChecks
from rules.games.classic.game import GAME
from rules.games.classic.options import ClassicOptions
from rules.games.classic.sheet import CHARACTERISTICS, CREDIT, ClassicSheet, characteristic_dm
from rules.games.classic.skills.chapter import SkillsChapter
from rules.games.classic.skills.kinds import Difficulty

CHECKS = GAME.checks


def person(scores=(7, 7, 7, 7, 7, 7), **fields):
    return ClassicSheet(scores=dict(zip(CHARACTERISTICS, scores, strict=True)), **fields)


def situation_of(book, subject, **typed):
    answer = {name: str(value) for name, value in typed.items()}
    return read_answer(CHECKS.situation(book, subject), answer)


def attempt(book, sheet, key, **typed):
    subject = CHECKS.subject(book, sheet, key)
    return CHECKS.check(book, subject, situation_of(book, subject, **typed))


def dm(book, sheet, key, **typed):
    return total_of(attempt(book, sheet, key, **typed).modifiers)


def play(book, sheet, key, faces, **typed):
    subject = CHECKS.subject(book, sheet, key)
    situation = situation_of(book, subject, **typed)
    dice = ScriptedDice(faces)
    result = CHECKS.check(book, subject, situation).roll(dice)
    dice.finish()
    return result, " ".join(CHECKS.settle(book, sheet, subject, situation, result, dice))


def degree_of(effect):
    if effect < 0:
        return "exceptional-failure" if effect <= -6 else "failure"
    return "exceptional-success" if effect >= 6 else "success"


def chances(check):
    return {outcome.slug: chance for outcome, chance in check.odds().chances.items()}


def test_characteristic_dms_follow_the_table():
    scores = (0, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 32, 33, 40)
    assert list(map(characteristic_dm, scores)) == [-2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 8, 9, 9]


def test_the_seven_difficulties_run_from_plus_six_to_minus_six(book):
    slugs = ("simple", "easy", "routine", "average", "difficult", "very-difficult", "formidable")
    dms = [total_of(CHECKS.bare(book, 0, slug, None).modifiers) for slug in slugs]
    assert dms == [6, 4, 2, 0, -2, -4, -6]
    assert len(book.all(Difficulty)) == 7


@pytest.mark.parametrize("target", [None, 0, 6, 11])
def test_odds_and_rolls_agree_with_all_36_throws(book, target):
    for modifier in range(-13, 14):
        check = CHECKS.bare(book, modifier, None, target)
        counted = Counter()
        for faces in product(range(1, 7), repeat=2):
            effect = sum(faces) + modifier - (8 if target is None else target)
            result = check.roll(ScriptedDice(faces))
            assert (result.total, result.margin) == (sum(faces) + modifier, effect)
            assert (result.outcome.slug, result.outcome.success) == (degree_of(effect), effect >= 0)
            counted[degree_of(effect)] += Fraction(1, 36)
        assert chances(check) == counted


def test_an_unknown_difficulty_lists_the_known_ones(book):
    with pytest.raises(RuleError, match="simple, easy, routine"):
        CHECKS.bare(book, 0, "heroic", None)


def test_a_skill_check_takes_the_characteristic_of_choice(book):
    sheet = person((4, 9, 12, 7, 7, 7), skills={"athletics": 2})
    assert dm(book, sheet, "skill:athletics") == 3
    assert dm(book, sheet, "skill:athletics", characteristic="strength") == 1
    assert dm(book, sheet, "skill:athletics", characteristic="endurance") == 4
    assert dm(book, sheet, "skill:athletics", characteristic="none") == 2


def test_a_characteristic_check_uses_the_damaged_score_and_no_skill(book):
    sheet = person((12, 7, 7, 7, 7, 7))
    assert dm(book, sheet, "characteristic:strength") == 2
    sheet.damage["strength"] = 7
    assert dm(book, sheet, "characteristic:strength") == -1


@pytest.mark.parametrize(("knack", "penalty"), [(0, -3), (1, -2), (2, -1), (3, 0), (5, 0)])
def test_jack_of_all_trades_lessens_the_untrained_penalty_only(book, knack, penalty):
    sheet = person(skills={"jack-of-all-trades": knack, "admin": 0})
    assert dm(book, sheet, "skill:piloting") == penalty
    assert dm(book, sheet, "skill:admin") == 0


def test_the_situation_adds_up_and_names_its_origins(book):
    check = attempt(
        book,
        person(skills={"mechanics": 1}),
        "skill:mechanics",
        difficulty="routine",
        circumstances="hampered",
        extra_actions=2,
        aid=2,
        haste="slower",
        modifier=3,
    )
    assert {m.origin: m.value for m in check.modifiers} == {
        "Mechanics": 1,
        "Education": 0,
        "Routine": 2,
        "Hampered": -1,
        "Other things done at once": -4,
        "Aid": 2,
        "One step slower": 1,
        "Other DM": 3,
    }


def test_the_law_level_takes_the_place_of_the_difficulty(book):
    sheet = person(skills={"admin": 0})
    dms = [dm(book, sheet, "skill:admin", law_level=law, difficulty="easy") for law in range(12)]
    assert dms == [2, 0, 0, 0, -2, -2, -2, -4, -4, -4, -6, -6]


def test_the_time_die_comes_last_and_stays_out_of_the_total(book):
    sheet = person(skills={"medicine": 0})
    result, _ = play(book, sheet, "skill:medicine", [4, 5, 3], time_frame="hours")
    assert (result.total, tasks.natural(result), result.seconds) == (9, 9, 3 * 3600)
    assert {fact.label: fact.value for fact in result.facts} == {"Effect": "+1", "Time": "3 hours"}


def test_haste_trades_time_frames_for_dms(book):
    sheet = person(skills={"medicine": 0})
    key, faces = "skill:medicine", [4, 5, 3]
    rushed, _ = play(book, sheet, key, faces, time_frame="hours", haste="much-faster")
    careful, _ = play(book, sheet, key, faces, time_frame="hours", haste="slower")
    assert (rushed.total, rushed.seconds) == (7, 180)
    assert (careful.total, careful.seconds) == (10, 3 * 86400)
    with pytest.raises(RuleError, match="faster than 1D6 seconds"):
        attempt(book, sheet, key, time_frame="rounds", haste="much-faster")


class Aches(Chapter):
    def standing_modifiers(self, rules, sheet, skill, characteristic):
        aches = [Modifier("Tired", -1)]
        if characteristic == "dexterity":
            aches.append(Modifier("Sprain", -2))
        if skill == "athletics":
            aches.append(Modifier("Good boots", 4))
        return aches


def test_standing_modifiers_follow_the_characteristic_without_the_sheet(book):
    checks = ClassicChecks([SkillsChapter(), Aches()])
    sheet = person((12, 9, 7, 7, 7, 7), skills={"athletics": 0})
    stored = TypeAdapter(Subject)
    subject = stored.validate_json(stored.dump_json(checks.subject(book, sheet, "skill:athletics")))
    totals = [
        total_of(checks.check(book, subject, {"characteristic": slug}).modifiers)
        for slug in ("dexterity", "strength", "none")
    ]
    assert totals == [1 - 1 - 2 + 4, 2 - 1 + 4, -1 + 4]
    assert checks.usual_dm(book, sheet, "skill:athletics") == 2
    assert total_of(checks.subject(book, sheet, "characteristic:dexterity").modifiers) == 1 - 1 - 2


@pytest.mark.parametrize("setting", ["science-fiction", "fantasy", "both"])
def test_every_check_rolls_on_its_defaults_with_few_fields_in_view(book, setting):
    rules, sheet = book.with_options(ClassicOptions(setting=setting)), ClassicSheet()
    for option in CHECKS.subjects(rules, sheet):
        fields = CHECKS.situation(rules, CHECKS.subject(rules, sheet, option.value))
        assert sum(not field.folded for field in fields) <= 4
        assert sum(attempt(rules, sheet, option.value).odds().chances.values()) == 1


@pytest.mark.parametrize(
    "key",
    ["", "skill:", "skill:juggling", "skill:jack-of-all-trades", "characteristic:luck", "bet"],
)
def test_what_cannot_be_rolled_is_refused(book, key):
    with pytest.raises(RuleError):
        CHECKS.subject(book, ClassicSheet(), key)


def test_a_house_rule_may_change_or_hide_a_difficulty(book):
    harder = book.get(Difficulty, "difficult").model_copy(update={"dm": -3})
    rules = Rulebook(book.options, [*book.packs, Pack([harder], [("difficulty", "average")])])
    sheet = person(skills={"admin": 0})
    assert dm(rules, sheet, "skill:admin", difficulty="difficult") == -3
    assert dm(rules, sheet, "skill:admin") == 0


def briber():
    return person(skills={"bribery": 0}, cash=1000 * CREDIT)


@pytest.mark.parametrize(("offer", "bonus"), [(200, 0), (399, 0), (400, 1), (600, 2)])
def test_each_further_multiple_of_the_minimum_bribe_adds_one(book, offer, bonus):
    typed = {"offense": "misdemeanor", "minimum": 200, "offer": offer}
    assert dm(book, briber(), "bribe:official", **typed) == bonus


def test_a_bribe_below_the_minimum_fails_and_costs_nothing(book):
    sheet = briber()
    typed = {"offense": "misdemeanor", "offer": 199}
    result, said = play(book, sheet, "bribe:official", [4, 6, 6], **typed)
    assert (result.outcome.slug, sheet.cash) == ("failure", 1000 * CREDIT)
    assert "Cr398" in said
    _, said = play(book, sheet, "bribe:official", [4, 6, 6], second=1, **typed)
    assert "Social Standing" in said


def test_a_bribe_that_is_taken_is_paid(book):
    sheet = briber()
    result, _ = play(book, sheet, "bribe:official", [4, 3, 4], offense="misdemeanor", offer=400)
    assert (result.total, sheet.cash) == (8, 600 * CREDIT)


def test_the_odds_of_a_bribe_allow_for_the_unknown_minimum(book):
    counted = Counter()
    for pip, first, second in product(range(1, 7), repeat=3):
        multiples = 450 // (pip * 100)
        effect = first + second - 2 + max(multiples - 1, 0) - 8
        counted[degree_of(effect if multiples else min(effect, -1))] += Fraction(1, 216)
    found = chances(attempt(book, briber(), "bribe:official", offense="serious-crime", offer=450))
    assert found == counted
    assert list(found) == ["exceptional-failure", "failure", "success"]


@pytest.mark.parametrize(
    ("game", "modifier", "returned"),
    [
        ("high", 2, 60),
        ("average", 0, 80),
        ("low", -2, 160),
        ("small", -4, 320),
        ("remote", -6, 400),
    ],
)
def test_a_winning_bet_pays_by_the_table(book, game, modifier, returned):
    sheet = person(skills={"gambling": 2}, cash=40 * CREDIT)
    result, _ = play(book, sheet, "bet:house", [6, 6], game=game, bet=40)
    assert (result.total, sheet.cash) == (14 + modifier, returned * CREDIT)


def test_the_house_always_wins_on_a_natural_two(book):
    sheet = person(skills={"gambling": 6}, cash=100 * CREDIT)
    assert attempt(book, sheet, "bet:house").odds().success == Fraction(35, 36)
    result, _ = play(book, sheet, "bet:house", [1, 1], bet=30)
    assert (result.outcome.success, sheet.cash) == (False, 70 * CREDIT)


def test_a_rigged_game_is_at_minus_eight(book):
    assert dm(book, person(skills={"gambling": 0}), "bet:house", game="high", rigged=1) == -8


def test_money_put_down_is_limited_by_the_house_and_the_purse(book):
    with pytest.raises(RuleError, match="up to Cr50"):
        attempt(book, briber(), "bet:house", game="high", bet=51)
    with pytest.raises(RuleError, match="only Cr1,000"):
        attempt(book, briber(), "bet:house", game="remote", bet=1001)
    with pytest.raises(RuleError, match="only Cr1,000"):
        attempt(book, briber(), "bribe:official", offer=1001)
