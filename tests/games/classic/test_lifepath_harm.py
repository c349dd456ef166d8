import pytest

from rules.engine.rulebook import Pack, Rulebook
from rules.games.classic.sheet import CREDIT, PHYSICAL
from rules.games.classic.species.kinds import Species
from tests.games.classic.lives import keys, live, options, stints

FAIL = (1, 2)
WEAKEST = "strength:2 dexterity:1 endurance:1"
NO_CARE = {"*/care": dict.fromkeys(PHYSICAL, "0")}


def mishap(book, face, *, career="scout", term=2, dice=(), **script):
    dice = {f"term-{term}/survival": FAIL, "*/mishap": (face,), **dict(dice)}
    return live(book, career, 9, dice=dice, mishaps=True, **script)


def physical(run):
    return [run.tale.sheet.scores[slug] for slug in PHYSICAL]


@pytest.mark.parametrize(
    ("face", "age", "benefits", "debt"),
    [(2, 24, 1, 0), (3, 24, 1, 10_000), (4, 24, 0, 0), (5, 28, 0, 0)],
)
def test_a_mishap_ends_the_career_after_half_a_term(book, face, age, benefits, debt):
    run = mishap(book, face)
    assert not run.tale.died
    assert stints(run) == [("scout", 1, 0)]
    assert (run.tale.sheet.age, run.tale.sheet.debt) == (age, debt * CREDIT)
    assert len(keys(run, "*/benefit-*/table")) == benefits


def test_disgrace_forfeits_the_pension(book):
    assert mishap(book, 2, term=6).tale.sheet.service.pension == 10_000 * CREDIT
    assert mishap(book, 4, term=6).tale.sheet.service.pension == 0


def test_debts_come_out_of_cash_before_gear(book):
    run = mishap(book, 3, answers={"*/benefit-1/table": "cash"}, dice={"*/benefit-1": (6,)})
    assert (run.tale.sheet.cash, run.tale.sheet.debt) == (40_000 * CREDIT, 0)


@pytest.mark.parametrize(
    ("face", "losses"),
    [
        (1, {(2, 2, 3), (3, 4)}),
        (2, {(3,)}),
        (3, {(2,)}),
        (4, {(2,)}),
        (5, {(1,)}),
    ],
)
def test_injuries_follow_the_table(book, face, losses):
    run = mishap(book, 6, dice={"*/injury": (face,), "*/amount": (3,)}, until="term-2/injury/loss")
    ways = [dict(part.split(":") for part in value.split()) for value in options(run)]
    assert {tuple(sorted(map(int, way.values()))) for way in ways} == losses
    assert any("endurance" in way for way in ways) == (face != 3)


def test_injured_in_action_may_roll_twice_and_keep_the_lower(book):
    answers = {"*/risk": "2d6kl1", **NO_CARE}
    assert sum(physical(mishap(book, 1, answers=answers, dice={"*/injury": (6, 5)}))) == 20
    assert sum(physical(mishap(book, 1, answers={"*/risk": "2", **NO_CARE}))) == 17


@pytest.mark.parametrize(
    ("career", "throw", "debt"),
    [
        ("scout", (1, 2), 10_000),
        ("scout", (2, 2), 2_500),
        ("scout", (4, 4), 0),
        ("hunter", (2, 2), 5_000),
        ("drifter", (2, 2), 10_000),
        ("drifter", (6, 6), 2_500),
        ("navy", (3, 3), 0),
    ],
)
def test_care_costs_5000_a_point_less_the_employers_share(book, career, throw, debt):
    run = mishap(book, 6, career=career, dice={"*/cover": throw})
    assert (physical(run), run.tale.sheet.debt) == ([7, 7, 7], debt * CREDIT)


def crisis(book, answer, **script):
    answers = {"*/loss": "strength:2", "*/crisis": answer, **NO_CARE}
    dice = {"*/cover": FAIL, "*/fee": (3,)}
    return mishap(book, 6, upp="277777", answers=answers, dice=dice, **script)


def test_a_crisis_is_survived_at_a_price_and_closes_every_career_but_drifting(book):
    run = crisis(book, "pay", until="term-3/career")
    assert (physical(run), run.tale.sheet.debt) == ([1, 7, 7], 30_000 * CREDIT)
    assert {value for value, o in options(run).items() if not o.barred} == {"drifter", "_finish"}


def test_a_crisis_without_care_is_death(book):
    run = crisis(book, "die")
    assert run.tale.died
    assert not keys(run, "*/benefit*")


def test_aging_starts_at_the_end_of_the_fourth_term(book):
    assert keys(live(book, "scout", 5), "*/aging") == ["term-4/aging", "term-5/aging"]


@pytest.mark.parametrize(
    ("terms", "left", "mental"),
    [
        (4, [6, 6, 6], 21),
        (5, [5, 6, 6], 21),
        (6, [5, 5, 6], 21),
        (7, [5, 5, 5], 21),
        (8, [5, 5, 5], 20),
        (9, [5, 5, 5], 20),
    ],
)
def test_aging_takes_the_terms_served_from_the_roll(book, terms, left, mental):
    run = live(book, "scout", terms, dice={f"term-{terms}/aging": (1, 1)}, term_limit=0)
    assert sorted(physical(run)) == left
    assert sum(run.tale.sheet.scores.values()) - sum(left) == mental


def test_no_employer_shares_an_aging_crisis(book):
    dice = {"term-5/aging": (1, 1), "*/fee": (2,)}
    run = live(book, "scout", 5, upp="277777", dice=dice, answers={"term-5/*/physical": WEAKEST})
    assert (physical(run)[0], run.tale.sheet.debt) == (1, 20_000 * CREDIT)


def test_a_species_ages_by_its_own_clock(book):
    ages = {"slug": "mayfly", "maturity": 6, "aging_begins": 14}
    mayfly = book.get(Species, "human").model_copy(update=ages)
    rules = Rulebook(book.options, [*book.packs, Pack([mayfly])])
    run = live(rules, "scout", 2, answers={"species": "mayfly"})
    assert (run.tale.sheet.age, keys(run, "*/aging")) == (14, ["term-2/aging"])


def test_anagathics_cost_money_double_the_risk_and_offset_aging(book):
    answers, dice = {"*/anagathics": "yes"}, {"*/cost": (2,)}
    run = live(book, "scout", 5, answers=answers, dice=dice, until="term-5/aging")
    assert run.prompt.modifier == -5 + 2
    assert run.tale.sheet.debt == 10_000 * CREDIT
    assert keys(run, "term-5/*survival") == ["term-5/survival", "term-5/anagathics/survival"]


def test_failing_on_anagathics_is_a_mishap(book):
    dice = {"*/anagathics/survival": FAIL, "*/mishap": (2,)}
    run = live(book, "scout", 5, answers={"*/anagathics": "yes"}, dice=dice)
    assert (run.tale.died, run.tale.sheet.age) == (False, 32)


def test_stopping_anagathics_forces_an_aging_roll(book):
    answers = {"term-4/anagathics": "yes"}
    assert (
        live(book, "scout", 5, answers=answers, until="term-5/anagathics/shock").prompt.modifier
        == -4
    )
