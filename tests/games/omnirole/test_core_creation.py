import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.journal import Journal, Run
from rules.engine.procedure import Tale
from rules.games.omnirole import costs
from rules.games.omnirole.creation import ledger
from rules.games.omnirole.creation.plans import packages
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.game import GAME
from rules.games.omnirole.kinds import Advantage, Handicap, Skill
from rules.games.omnirole.prices import attribute_cost, luck_cost, multiplier
from rules.games.omnirole.sheet import SENSES, Held, OmniSheet, Tie
from tests.games.omnirole.making import begun, book, mercenary, person, say


def at_the_list(package="none", **options):
    run = begun("create", rules=book(**options))
    say(run, name="Sam")
    say(run, package)
    return run


def spent(run):
    return ledger.spent(run.tale.rules, run.tale.sheet)


def test_the_books_counts():
    skills = book().all(Skill)
    assert (len(skills), sum(skill.weapon for skill in skills)) == (193, 33)
    # The twelfth, Regional knowledge, is universal only at home.
    assert sum(skill.universal for skill in skills) == 11
    assert (len(book().all(Advantage)), len(book().all(Handicap))) == (15, 18)


def test_the_price_tables():
    levels = (1, 2, 9, 20, 21, 22, 23, 24)
    assert [attribute_cost(n) for n in levels] == [-180, -160, -20, 200, 225, 255, 290, 330]
    assert [luck_cost(n) for n in range(1, 8)] == [-50, -20, 0, 60, 140, 240, 360]
    assert [multiplier("physical", n) for n in (6, 11, 15, 16, 20, 21)] == [12, 24, 40, 48, 80, 96]
    assert [multiplier("mental", n) for n in (10, 11, 15, 16, 17)] == [20, 23, 35, 39, 43]


def test_senses():
    assert costs.senses_cost({"vision": 22}) == 38
    assert costs.senses_cost(dict.fromkeys(SENSES, 26)) == 10 * 10 + 5 * 12 + 14
    assert costs.senses_cost(dict.fromkeys(SENSES, 1)) == -20
    assert costs.senses_cost({"hearing": 14}, blind=True) == 6


def test_a_second_specialisation_is_cheaper():
    jones = person({"engineer:Combustion engines": 8, "engineer:Electrical engines": 8})
    assert [cost for _, cost in costs.skill_costs(book(), jones.skills.values())] == [32, 14]


@pytest.mark.parametrize(
    ("kind", "held", "points"),
    [
        (Advantage, Held(slug="natural-protection", level=3), 65),
        (Advantage, Held(slug="natural-skill-talent", about="Sword"), 110),
        (Advantage, Held(slug="empathy", level=10), 100),
        (Handicap, Held(slug="overweight", level=2), -20),
        (Handicap, Held(slug="phobia", points=35), -35),
        (Handicap, Held(slug="skill-inability", about="Medicine"), -50),
    ],
)
def test_traits(kind, held, points):
    assert costs.trait_cost(book(), book().get(kind, held.slug), held) == points


@pytest.mark.parametrize(
    ("tie", "points"),
    [
        (Tie(kind="ally", worth=400, availability=70), 40),
        (Tie(kind="ally", worth=400, availability=100), 200),
        (Tie(kind="contact", availability=90, success=70, loyalty=30), 20),
        (Tie(kind="patron", worth=100, availability=10), 25),
        (Tie(kind="reputation", worth=-10, reach=50), -10),
    ],
)
def test_ties(tie, points):
    assert costs.tie_cost(tie) == points


def test_the_mercenary_costs_exactly_500():
    sheet = mercenary()
    parts = {slug: n for slug, n in ledger.subtotals(book(), sheet).items() if n}
    assert parts == {
        "attributes": 160,
        "secondary": 18,
        "advantages": 70,
        "skills": 238,
        "money": 14,
    }
    figures = Figures(book(), sheet)
    assert (figures.lifeforce, figures.endurance, figures.score("pain-resistance")) == (36, 46, 14)
    assert (figures.value("sword"), figures.value("dodge")) == (113, 34)
    assert not ledger.account(book(), sheet).problems


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"strength": 20, "dexterity": 20, "health": 16}, "20 over the budget"),
        ({"charisma": 3}, "may earn 120 points"),
        ({"strength": 21}, "from 1 to 20"),
    ],
)
def test_the_budget_and_the_caps_hold(typed, refusal):
    run = at_the_list()
    say(run, "attributes")
    with pytest.raises(RuleError, match=refusal):
        say(run, **typed)


def test_a_skill_brings_its_prerequisites_which_must_keep_up():
    run = at_the_list()
    say(run, "skills")
    with pytest.raises(RuleError, match="needs reading and writing"):
        say(run, picks=["research"])
    say(run, picks=["genetics"])
    with pytest.raises(RuleError, match="Genetics 12 needs Biochemistry 10"):
        say(run, genetics=12, biochemistry=9, chemistry=9)
    say(run, genetics=12, biochemistry=10, chemistry=10)
    assert spent(run) == 65 + 50 + 30


def test_a_page_can_be_revisited_to_undo_what_it_bought():
    run = at_the_list()
    say(run, "handicaps")
    say(run, picks=["phobia", "mute"])
    say(run, **{"about-1": "Heights", "points-1": 25})
    assert spent(run) == -75
    say(run, "skills")
    say(run, picks=["riding", "sword"])
    say(run, riding=12, sword=15)
    say(run, "skills")
    say(run, picks=["riding"])
    say(run, sword=0, **{"riding:2": 12})
    assert [(row.specialty, row.level) for row in run.tale.sheet.skills.values()] == [
        ("Horse", 12),
        ("Camel", 12),
    ]
    say(run, "handicaps")
    say(run, picks=["drop-1"])
    assert spent(run) == -50 + 14 + 8


def test_a_talent_must_name_a_skill():
    run = at_the_list()
    say(run, "advantages")
    say(run, picks=["natural-skill-talent"])
    with pytest.raises(RuleError, match="must name a skill"):
        say(run, **{"about-1": "Juggling"})
    say(run, **{"about-1": "sword"})
    assert spent(run) == 110


def test_languages_ties_and_money():
    run = at_the_list(common_literacy=True)
    say(run, "languages")
    say(run, alphabets=0, **{"name-2": "Elvish", "level-2": 3, "difficulty-2": 2})
    assert spent(run) == -25 + 70
    say(run, "ties")
    say(run, "ally")
    with pytest.raises(RuleError, match="at most 625"):
        say(run, name="Brom", worth=626)
    say(run, name="Brom", worth=200)
    say(run, "money")
    say(run, points=-10)
    say(run, "done")
    sheet = run.tale.sheet
    assert (sheet.money, sheet.experience) == (40_000, 500 - 45 - 10 + 10)
    assert [each.name for each in sheet.connections.values()] == ["Brom"]


@pytest.mark.parametrize("package", ["warrior", "healer"])
def test_a_packages_suggestions_can_be_taken_as_they_stand(package):
    run = at_the_list(package)
    for choice in ("attributes", None, "skills", None, None):
        say(run, choice)
    assert 350 < spent(run) <= 500
    assert len(run.tale.sheet.skills) >= 8


@pytest.mark.parametrize("stop", range(9))
def test_finishing_keeps_what_was_chosen_and_replays(stop):
    run = at_the_list()
    steps = [
        {"choice": "attributes"},
        {"strength": 17},
        {"choice": "skills"},
        {"picks": ["surgery", "riding"]},
        {"surgery": 4, "medicine": 4, "riding": 9},
        {"choice": "skills"},
        {"picks": ["riding", "law"]},
        {},
    ]
    for step in steps[:stop]:
        say(run, **step)
    run.finish(RandomDice(stop))
    sheet = run.tale.sheet
    assert stop < 2 or sheet.scores["strength"] == 17
    assert stop < 5 or Figures(book(), sheet).level("riding") >= 9
    assert not ledger.account(book(), sheet).problems
    replayed = Run(run.procedure, Tale(book(), OmniSheet()), Journal.load(run.journal.dump()))
    assert replayed.tale.sheet == sheet


@pytest.mark.parametrize(
    ("count", "options"),
    [
        (500, {}),
        (700, {"tech_level": 0, "budget": 100, "luck": False, "handicaps": False}),
        (100, {"tech_level": 13, "common_literacy": True}),
        (50, {"tech_level": 9, "budget": 2000, "attribute_cap": 10, "skill_cap": 5}),
        (650, {"budget": 50, "protection_cap": 0, "refund_cap": 0, "starting_money": 0}),
    ],
)
@pytest.mark.slow
def test_two_thousand_generated_characters_are_legal(count, options):
    rules, dice = book(**options), RandomDice(7)
    for _ in range(count):
        sheet = GAME.generate(rules, dice)
        assert not ledger.account(rules, sheet).problems
        assert ledger.spent(rules, sheet) + sheet.experience == rules.options.budget
        assert sheet.skills


@pytest.mark.parametrize("tech_level", [4, 13])
def test_every_package_makes_a_sheet_that_draws_and_spends_its_points(tech_level):
    rules = book(tech_level=tech_level)
    for package in packages(rules):
        sheet = GAME.generate(rules, RandomDice(1), {"package": package.slug, "points": 600})
        assert (sheet.package, sheet.budget) == (package.slug, 600)
        assert sheet.experience < 10
        spending = ledger.subtotals(rules, sheet)
        assert all(spending[share.part] > 0 for share in package.shares)
        assert OmniSheet.load(sheet.dump()) == sheet
        assert GAME.sections(rules, sheet)
