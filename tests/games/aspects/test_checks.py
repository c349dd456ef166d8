import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.games.aspects import GAME
from tests.games.aspects.table import book, check_of, jeremiah

DEGREES = [
    "catastrophic",
    "costly",
    "fail",
    "minor-fail",
    "fail-in-style",
    "tie",
    "succeed",
    "succeed-in-style",
    "critical",
    "serendipitous",
]


def rolled(check, *faces):
    dice = ScriptedDice(faces)
    result = check.roll(dice)
    dice.finish()
    return result


def shown(check):
    return [(modifier.origin, modifier.value) for modifier in check.modifiers]


def test_jeremiah_wins_a_difficult_bout_in_style():
    check = check_of(book(), "competency:1", difficulty="difficult")
    assert shown(check) == [
        ("Physical", 3),
        ("Stamina", 3),
        ("Unarmed Combat", 1),
        ("Greco-Roman Wrestling", 1),
        ("Difficult", -4),
    ]
    result = rolled(check, 3, 4, 4, 6)
    assert (result.total, result.margin, result.outcome.slug) == (21, 2, "succeed-in-style")
    assert [fact.value for fact in result.facts] == ["2", "75% of the usual"]
    assert result.seconds is None


def test_a_bare_check_takes_a_difficulty_but_no_target():
    result = rolled(GAME.checks.bare(book(), 8, "difficult", None), 3, 4, 4, 6)
    assert (result.total, result.outcome.slug) == (21, "succeed-in-style")
    with pytest.raises(RuleError, match="no target number"):
        GAME.checks.bare(book(), 0, None, 8)
    with pytest.raises(RuleError, match="no difficulty called"):
        GAME.checks.bare(book(), 0, "tricky", None)


@pytest.mark.parametrize(
    ("dice", "count", "highest_totals"),
    [
        ("4d7", 4, [4, 7, 11, 14, 15, 16, 20, 24, 27, 28]),
        ("3d6", 3, [3, 5, 7, 9, 10, 11, 13, 15, 17, 18]),
        ("2d6", 2, [None, 2, 4, 5, 6, 7, 9, 11, 12, None]),
        ("8d4", 8, [9, 11, 15, 18, 19, 20, 24, 28, 30, 32]),
        ("d10", 1, [1, 2, 3, None, 4, 5, 7, 8, 9, 10]),
        ("d20", 1, [3, 5, 7, 8, 9, 10, 13, 15, 17, 20]),
        ("d100", 1, [1, 3, 18, 49, 50, 51, 81, 96, 99, 100]),
    ],
)
def test_every_total_reads_as_its_degree(dice, count, highest_totals):
    table = [(top, slug) for top, slug in zip(highest_totals, DEGREES, strict=True) if top]
    check = check_of(book(dice=dice))
    for total in range(count, table[-1][0] + 1):
        faces = [(total + n) // count for n in range(count)]
        assert rolled(check, *faces).outcome.slug == next(s for top, s in table if total <= top)
    for modifier, (_, end) in ((-100, table[0]), (100, table[-1])):
        assert [o.slug for o in check_of(book(dice=dice), modifier=modifier).odds().chances] == [
            end
        ]


@pytest.mark.parametrize("tie_fails", [False, True])
def test_a_tie_succeeds_unless_the_campaign_says_not(tie_fails):
    outcome = rolled(check_of(book(tie_fails=tie_fails)), 4, 4, 4, 4).outcome
    assert (outcome.slug, outcome.success) == ("tie", not tie_fails)


def test_every_modifier_names_its_origin():
    check = check_of(
        book(),
        "skill:athletics",
        helpful=2,
        hampering=1,
        extra_actions=2,
        haste=1,
        tech_level=1,
        aid=3,
        chain=-2,
        modifier=5,
        difficulty="easy",
        law_level="law-level-7-9",
    )
    assert shown(check) == [
        ("Physical", 3),
        ("Muscle", 0),
        ("Untrained in Athletics", -3),
        ("Helpful circumstances", 2),
        ("Hampering circumstances", -1),
        ("2 extra actions", -4),
        ("Haste", -1),
        ("TL 1 task, learned at TL 8", -7),
        ("Aid (σ 3)", 2),
        ("Task chain", -2),
        ("Other modifier", 5),
        ("Very Difficult (Law level 7–9)", -5),
    ]


def test_aid_follows_the_helpers_sigma():
    given = [check_of(book(), aid=sigma).modifiers[-1].value for sigma in range(-4, 5)]
    assert given == [-2, -2, -1, -1, 1, 1, 1, 2, 2]


def test_a_competency_keeps_the_tech_level_it_was_learned_at():
    hero = jeremiah()
    hero.competencies["1"].tech_level = 1
    assert check_of(book(), "competency:1", hero, tech_level=8).modifiers[-1].value == -7


def test_a_competency_adds_nothing_without_its_knowledge_area():
    check = check_of(book(), "competency:1", jeremiah(skills={}))
    assert [value for _, value in shown(check)] == [3, 3, -3]


def test_a_campaign_may_forbid_untrained_attempts():
    rules = book(untrained=False)
    with pytest.raises(RuleError, match="no untrained attempts"):
        check_of(rules, "skill:athletics")
    assert len(GAME.checks.subjects(rules, jeremiah())) == 4 + 12 + 2


@pytest.mark.parametrize("key", ["", "skill", "skill:whittling", "competency:9", "aspect:luck"])
def test_an_unknown_subject_is_refused(key):
    with pytest.raises(RuleError):
        check_of(book(), key)


def test_a_passive_check_on_the_d20_is_ten_plus_modifiers():
    check = check_of(book(dice="d20"), "characteristic:stamina", passive=1, advantage="advantage")
    result = rolled(check)
    assert (result.total, result.dice) == (16, ())
    assert check.odds().chances == {result.outcome: 1}


@pytest.mark.parametrize(("edge", "total"), [("advantage", 17), ("disadvantage", 5)])
def test_an_edge_keeps_one_of_two_rolls(edge, total):
    result = rolled(check_of(book(dice="d20"), advantage=edge), 17, 5)
    assert [die.face for die in result.dice if die.kept] == [total] == [result.total]


def test_two_equal_rolls_keep_only_one():
    assert [
        d.kept for d in rolled(check_of(book(dice="d20"), advantage="advantage"), 9, 9).dice
    ] == [True, False]


def test_advantage_and_disadvantage_cancel():
    assert rolled(check_of(book(dice="d20"), advantage="both"), 17).total == 17


def test_dice_explode_as_in_the_books_example():
    assert rolled(check_of(book(dice="2d6", exploding=True)), 3, 6, 6, 4).total == 19


def test_the_dice_chain_changes_the_dice_and_keeps_the_table():
    check = check_of(book(dice="3d6"), dice_chain=1)
    assert check.throw == "3d7"
    assert rolled(check, 7, 4, 1).outcome.slug == "succeed"


def test_on_the_d100_a_point_counts_five():
    check = check_of(book(dice="d100"), "aspect:physical", helpful=1, difficulty="difficult")
    assert rolled(check, 50).total == 50 + 15 + 5 - 30


def test_modifiers_on_sigma_leave_the_difficulty_on_the_total():
    rules = book(modifiers_on_sigma=True)
    result = rolled(check_of(rules, "aspect:physical", difficulty="difficult"), 3, 4, 4, 6)
    assert (result.total, result.margin) == (13, -1 + 3)
    assert rolled(check_of(rules, "competency:1"), 3, 4, 4, 6).margin == 4


@pytest.mark.parametrize(
    ("frame", "haste", "faces", "seconds", "words"),
    [
        ("puncti", 0, (5, 5, 5, 6), 675, "11 minutes 15 seconds"),
        ("ounce", 0, (7, 7, 7, 7), 1.875, "1.875 seconds"),
        ("day", 0, (2, 2, 2, 2), 129_600, "1 day 12 hours"),
        ("watch", 2, (5, 5, 5, 5), 1800, "30 minutes"),
        ("watch", -1, (4, 4, 4, 4), 86_400, "1 day"),
    ],
)
def test_time_taken_follows_the_degree_and_the_pace(frame, haste, faces, seconds, words):
    result = rolled(check_of(book(), time_frame=frame, haste=haste), *faces)
    assert (result.seconds, result.facts[1].value) == (seconds, words)


def test_haste_cannot_run_off_the_table():
    with pytest.raises(RuleError, match="shortest time frame is the Ounce"):
        check_of(book(), time_frame="minute", haste=2)


def test_few_questions_are_unfolded_and_none_that_changes_the_dice_is_amendable():
    rules = book()
    fields = GAME.checks.situation(rules, GAME.checks.subject(rules, jeremiah(), "aspect:social"))
    assert sum(not field.folded for field in fields) == 4
    fixed = {"advantage", "exploding", "dice_chain", "passive"}
    assert GAME.checks.amendable == {field.name for field in fields} - fixed
