import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.journal import Run
from rules.engine.procedure import Procedure, Tale
from rules.engine.rulebook import Pack, Rulebook
from rules.games.classic.game import GAME
from rules.games.classic.options import ClassicOptions
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.skills.kinds import Characteristic, Degree, Skill, TimeFrame
from rules.games.classic.skills.learning import gain_skill
from rules.games.classic.skills.levels import level, skill_called

NO_DICE = ScriptedDice([])


def gaining(rules, sheet, skill, **how):
    procedure = Procedure("Gain", lambda tale: gain_skill(tale, "gain", skill, **how), "changes")
    return Run(procedure, Tale(rules, sheet))


def training(rules, sheet, argument=""):
    run = Run(GAME.procedures["train-skill"], Tale(rules, sheet, argument))
    run.proceed(NO_DICE)
    return run


def answer(run, **typed):
    run.answer(run.prompt.key, typed, NO_DICE)


def test_the_books_counts_hold(book):
    printed = [skill for skill in book.all(Skill) if skill.origin == "book"]
    assert (len(printed), sum(bool(skill.specialities) for skill in printed)) == (68, 8)
    assert len(book.all(Skill)) == 68 + 9
    assert (len(book.all(TimeFrame)), len(book.all(Degree))) == (9, 4)
    assert tuple(entry.slug for entry in book.all(Characteristic)) == CHARACTERISTICS


@pytest.mark.parametrize(
    ("name", "slug"),
    [("Pilot", "piloting"), ("Perception", "recon"), ("Jack o’ Trades", "jack-of-all-trades")],
)
def test_stray_names_find_their_skill(book, name, slug):
    assert skill_called(book, name).slug == slug


def test_a_level_in_a_speciality_gives_the_others_level_zero(book):
    sheet = ClassicSheet(skills={"natural-weapons": 2, "slashing-weapons": 1})
    skills = ("natural-weapons", "slashing-weapons", "piercing-weapons", "melee-combat", "archery")
    assert [level(book, sheet, skill) for skill in skills] == [2, 1, 0, 2, None]


def test_level_zero_in_a_speciality_spreads_no_further(book):
    assert level(book, ClassicSheet(skills={"slug-pistol": 0}), "slug-rifle") is None


def test_a_nested_cascade_spreads_through_the_whole_family(book):
    sheet = ClassicSheet(skills={"grav-vehicle": 1})
    skills = (
        "rotor-aircraft",
        "mole",
        "submarine",
        "watercraft",
        "aircraft",
        "vehicle",
        "piloting",
    )
    assert [level(book, sheet, skill) for skill in skills] == [0, 0, 0, 0, 1, 1, None]


def test_a_house_cascade_that_loops_still_works(book):
    looped = book.get(Skill, "aircraft").model_copy(update={"specialities": ("vehicle",)})
    rules = Rulebook(book.options, [*book.packs, Pack([looped])])
    assert level(rules, ClassicSheet(skills={"mole": 1}), "submarine") == 0


@pytest.mark.parametrize(
    ("held", "granted", "reached"),
    [(None, None, 1), (0, None, 1), (4, None, 5), (None, 0, 0), (2, 0, 2), (0, 1, 1)],
)
def test_a_gain_is_one_more_or_at_least_a_level(book, held, granted, reached):
    sheet = ClassicSheet(skills={} if held is None else {"admin": held})
    run = gaining(book, sheet, "admin", level=granted)
    assert (run.prompt, sheet.skills) == (None, {"admin": reached})


def test_gaining_a_cascade_asks_once_for_a_speciality(book):
    sheet = ClassicSheet()
    run = gaining(book, sheet, "vehicle")
    assert len(run.prompt.options) == 3 + 3 + 4
    with pytest.raises(RuleError):
        answer(run, choice="aircraft")
    answer(run, choice="submarine")
    assert sheet.skills == {"submarine": 1}
    assert run.tale.story[0].text == "Learned Submarine-1."


def test_a_fantasy_setting_offers_no_lasers(book):
    run = gaining(
        book.with_options(ClassicOptions(setting="fantasy")), ClassicSheet(), "gun-combat"
    )
    assert [option.value for option in run.prompt.options] == ["archery"]


def test_piloting_three_takes_six_weeks_at_a_skill_total_of_three(book):
    sheet = ClassicSheet(skills={"piloting": 2, "mechanics": 1, "admin": 0})
    run = training(book, sheet)
    answer(run, choice="piloting")
    answer(run)
    assert sheet.skills["piloting"] == 3
    assert "6 weeks" in run.tale.story[0].text


def test_weeks_of_training_are_kept_between_sessions(book):
    sheet = ClassicSheet(skills={"piloting": 2, "mechanics": 1})
    answer(training(book, sheet, "piloting"), weeks="4")
    assert (sheet.skills["piloting"], sheet.training) == (2, {"piloting": 4})
    run = training(book, sheet, "piloting")
    with pytest.raises(RuleError, match="from 1 to 2"):
        answer(run, weeks="3")
    answer(run, weeks="2")
    assert (sheet.skills["piloting"], sheet.training) == (3, {})


def test_training_starts_at_level_zero_unless_a_cascade_gives_that(book):
    sheet = ClassicSheet(skills={"slug-pistol": 1})
    answer(training(book, sheet, "admin"))
    answer(training(book, sheet, "shotgun"))
    assert sheet.skills == {"slug-pistol": 1, "admin": 0, "shotgun": 1}


def test_jack_of_all_trades_cannot_be_trained(book):
    with pytest.raises(RuleError, match="cannot be trained"):
        answer(training(book, ClassicSheet()), choice="jack-of-all-trades")
    with pytest.raises(RuleError, match="cannot be trained"):
        training(book, ClassicSheet(), "jack-of-all-trades")
