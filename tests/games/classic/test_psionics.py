from collections import Counter
from fractions import Fraction

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Procedure, Tale
from rules.games.classic.game import GAME
from rules.games.classic.gear.kit import add_possession
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.options import ClassicOptions
from rules.games.classic.profile import upp
from rules.games.classic.psionics.kinds import Power, PsiDrug, PsionicRange, Talent
from rules.games.classic.psionics.powers import reaches
from rules.games.classic.psionics.state import Psionics
from rules.games.classic.psionics.steps import offer_psionics
from rules.games.classic.sheet import CREDIT, ClassicSheet

WIZARD = Procedure("Psionics", offer_psionics, "changes")


def psion(strength=9, spent=0, **talents):
    return ClassicSheet(psionics=Psionics(strength=strength, spent=spent, talents=talents))


def play(rules, sheet, procedure, answers=(), faces=()):
    """An answer is a choice, a form, or None for a tap. Every face must be used."""
    dice = ScriptedDice(faces)
    run = Run(GAME.procedures.get(procedure, WIZARD), Tale(rules, sheet))
    run.proceed(dice)
    for answer in answers:
        typed = {"choice": answer} if isinstance(answer, str) else answer or {}
        run.answer(run.prompt.key, typed, dice)
    assert run.prompt is None
    dice.finish()
    return " ".join(told.text for told in run.tale.story)


def use(rules, sheet, power, faces, **typed):
    dice, checks = ScriptedDice(faces), GAME.checks
    subject = checks.subject(rules, sheet, f"power:{power}")
    situation = read_answer(checks.situation(rules, subject), typed)
    result = checks.check(rules, subject, situation).roll(dice)
    said = checks.settle(rules, sheet, subject, situation, result, dice)
    dice.finish()
    return " ".join(said)


def test_the_chapter_is_whole(book):
    assert {talent.slug: talent.learning_dm for talent in book.all(Talent)} == {
        "awareness": 1,
        "clairvoyance": 3,
        "telekinesis": 2,
        "telepathy": 4,
        "teleportation": 0,
    }
    per_talent = Counter(power.talent for power in book.all(Power))
    assert list(per_talent.values()) == [4, 4, 6, 7, 4]
    assert len(book.all(PsionicRange)) == 10
    drugs = [(drug.restores, drug.boosts, drug.price) for drug in book.all(PsiDrug)]
    assert drugs == [(3, 2, 1000), (6, 4, 4000), (9, 6, 10_000)]


@pytest.mark.parametrize(
    ("talent", "costs"),
    [
        ("awareness", []),
        ("clairvoyance", [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]),
        ("telekinesis", [0, 2, 4, 5, 7, 9]),
        ("telepathy", [0, 1, 1, 2, 2, 3, 3, 4, 4, 5]),
        ("teleportation", [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
    ],
)
def test_range_costs_are_the_books(book, talent, costs):
    assert [cost.points for cost in reaches(book, talent).values()] == costs


def test_strength_fades_with_terms_and_joins_the_upp(book):
    sheet = ClassicSheet()
    sheet.scores = dict(zip(sheet.scores, (6, 8, 7, 11, 9, 12), strict=True))
    sheet.service.careers = {"1": Stint(terms=2), "2": Stint(terms=1)}
    said = play(book, sheet, "wizard", ["yes", None], [3, 4])
    assert upp(sheet) == "687B9C-4"
    assert "afford" in said
    with pytest.raises(RuleError, match="only once"):
        play(book, sheet, "test-psionics")


def test_training_costs_money_and_each_attempt_hinders_the_next(book):
    sheet = psion(strength=7)
    sheet.cash = 100_001 * CREDIT
    answers = ["telepathy", None, "clairvoyance", None, "telekinesis", None, "-"]
    play(book, sheet, "train-psionics", answers, [2, 2, 2, 3, 4, 4])
    assert sheet.psionics.talents == {"telepathy": 0, "telekinesis": 0}
    assert sheet.cash == CREDIT
    with pytest.raises(RuleError, match="only once"):
        play(book, sheet, "train-psionics")


def test_training_is_refused_to_the_poor(book):
    with pytest.raises(RuleError, match="100,000"):
        play(book, psion(), "train-psionics")


@pytest.mark.parametrize(
    ("options", "offered"),
    [
        ({}, True),
        ({"setting": "both"}, True),
        ({"setting": "fantasy"}, False),
        ({"setting": "fantasy", "psionics": "always"}, True),
        ({"psionics": "never"}, False),
    ],
)
def test_the_options_decide_whether_the_wizard_asks(book, options, offered):
    run = Run(WIZARD, Tale(book.with_options(ClassicOptions(**options)), ClassicSheet()))
    assert (run.prompt is not None) == offered


def test_an_esper_trains_free_and_undiminished(book):
    sheet = ClassicSheet()
    sheet.heritage.species = "esper"
    sheet.service.careers = {"1": Stint(terms=5)}
    play(book, sheet, "wizard", [None, "telepathy", None, "-"], [4, 4, 2, 2])
    assert (sheet.psionics.strength, sheet.psionics.talents) == (8, {"telepathy": 0})


def test_an_anti_psionic_species_is_never_tested(book):
    sheet = ClassicSheet()
    sheet.heritage.species = "reptilian"
    assert play(book, sheet, "wizard") == ""
    with pytest.raises(RuleError, match="species"):
        play(book, sheet, "test-psionics")


def test_odds_follow_the_points_left_and_the_range_shows_its_cost(book):
    subject = GAME.checks.subject(book, psion(spent=4, telepathy=1), "power:send-thoughts")
    fields = GAME.checks.situation(book, subject)
    check = GAME.checks.check(book, subject, read_answer(fields, {}))
    assert check.odds().success == Fraction(6, 36)  # Level +1, Psi 5 −1, Difficult −2: 10+.
    assert fields[0].describe("very-distant") == "Very Distant, 5–50 km (costs 6)"


@pytest.mark.parametrize(("faces", "spent"), [([4, 4, 1], 4), ([1, 2, 1], 1)])
def test_success_costs_power_and_range_and_failure_costs_one(book, faces, spent):
    sheet = psion(telepathy=0)
    use(book, sheet, "read-surface-thoughts", faces, range="medium")
    assert sheet.psionics.spent == spent


def test_overspending_wounds_and_an_empty_psion_can_do_nothing(book):
    sheet = psion(telepathy=3)
    said = use(book, sheet, "assault", [6, 6, 1, 3, 4], range="distant")
    assert "Damage: 9." in said
    assert (sheet.psionics.points, sheet.damage["endurance"]) == (0, 2)
    with pytest.raises(RuleError, match="at least 1 point"):
        use(book, sheet, "life-detection", [])


@pytest.mark.parametrize("power", ["sense", "shield", "psionically-enhanced-strength", "nonsense"])
def test_powers_that_cannot_be_rolled_are_refused(book, power):
    with pytest.raises(RuleError):
        GAME.checks.subject(book, psion(telepathy=0, awareness=0), f"power:{power}")


def test_enhancement_is_limited_by_awareness(book):
    sheet = psion(awareness=2)
    with pytest.raises(RuleError, match="1 to 2"):
        use(book, sheet, "psionically-enhanced-strength", [], points="3")
    assert "counts as 9" in use(book, sheet, "psionically-enhanced-strength", [4, 4, 1])
    assert sheet.psionics.spent == 2


def test_regeneration_heals_then_waits_for_full_recovery(book):
    sheet = psion(awareness=1)
    sheet.damage |= {"endurance": 4, "strength": 1}
    use(book, sheet, "regeneration", [6, 6, 1], points="3")
    assert (sheet.damage["endurance"], sheet.damage["strength"]) == (1, 1)
    play(book, sheet, "recover-psi", [{"hours": "5"}])
    with pytest.raises(RuleError, match="recovered"):
        use(book, sheet, "regeneration", [])
    play(book, sheet, "recover-psi", [None])
    assert "Healed 2 points" in use(book, sheet, "regeneration", [6, 6, 1])


@pytest.mark.parametrize(("hours", "spent"), [(3, 5), (4, 4), (7, 1), (40, 0)])
def test_points_return_hourly_after_three_hours(book, hours, spent):
    sheet = psion(spent=5)
    play(book, sheet, "recover-psi", [{"hours": str(hours)}])
    assert sheet.psionics.spent == spent


@pytest.mark.parametrize(("spent", "points"), [(5, 7), (1, 9), (0, 11)])
def test_a_bought_drug_restores_or_boosts_once(book, spent, points):
    sheet = psion(spent=spent)
    sheet.cash = 1000 * CREDIT
    play(book, sheet, "buy-psionic-gear", ["psi-drug:standard-psi-drug"])
    play(book, sheet, "take-psi-drug", [None])
    assert (sheet.psionics.points, sheet.cash) == (points, 0)
    with pytest.raises(RuleError, match="no psi-drug"):
        play(book, sheet, "take-psi-drug")


def test_an_overdose_burns_out_a_point(book):
    sheet = psion()
    add_possession(sheet, "Double Psi-Drug")
    said = play(book, sheet, "take-psi-drug", [{"doses": "2"}, None], [4, 5, 1, 2, 3])
    assert sheet.psionics.strength == 8
    assert "6 damage" in said


def test_an_inhibitor_hinders_and_stops_recovery_until_shaken_off(book):
    sheet = psion(spent=1, telepathy=0)
    sheet.psionics.inhibited = True
    subject = GAME.checks.subject(book, sheet, "power:probe")
    assert sum(modifier.value for modifier in subject.modifiers) == -4
    with pytest.raises(RuleError, match="inhibitor"):
        play(book, sheet, "recover-psi")
    play(book, sheet, "shake-off-inhibitor", [{"earlier": "2"}, None], [3, 3])
    assert not sheet.psionics.inhibited


def test_a_talent_improves_like_a_skill(book):
    sheet = psion(telepathy=2)
    sheet.skills = {"admin": 1}
    assert "6 weeks" in play(book, sheet, "improve-talent", ["telepathy"])
    assert sheet.psionics.talents == {"telepathy": 3}


def test_every_power_on_the_sheet_rolls_and_an_unknown_talent_stays_as_text(book):
    sheet = psion(pyrokinesis=1, **{talent.slug: 1 for talent in book.all(Talent)})
    section = next(s for s in GAME.layout.sections(book, sheet) if s.slug == "psionics")
    track, talents = section.blocks
    fields = {field.name for field in GAME.layout.editors(book, sheet)["psionics"].fields}
    assert {track.path, "psionics.talents.pyrokinesis"} <= fields
    assert talents.lines[0].label == "Pyrokinesis"
    keys = [power.roll for talent in talents.lines for power in talent.children if power.roll]
    assert len(keys) == 24
    for key in keys:
        fresh = sheet.model_copy(deep=True)
        faces = [6] * (5 if key == "power:assault" else 3)
        use(book, fresh, key.removeprefix("power:"), faces)
        assert fresh.psionics.spent > 0


def test_overreach_beyond_endurance_wounds_like_any_damage(book):
    sheet = psion(strength=1, telepathy=9)
    sheet.scores["endurance"] = 2
    # Life Detection costs 1, and Continental range 5 more.
    use(book, sheet, "life-detection", [6, 6, 1], range="continental")
    assert (sheet.damage["endurance"], sum(sheet.damage.values())) == (2, 5)
