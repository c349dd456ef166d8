import json
from pathlib import Path

import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Journal, Run
from rules.engine.procedure import Tale
from rules.engine.rulebook import Pack, Rulebook
from rules.games.aspects import GAME
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Career, Gear
from tests.games.aspects.table import book

CREATE = GAME.procedures["create"]
JOURNAL = Path(__file__).with_name("jeremiah.json")
NO_DICE = ScriptedDice([])
OPTION_SETS = [
    {},
    {"dice": "d100", "score_dice": "d20", "score_method": "rolled", "tech_level": 0},
    {"dice": "2d6", "modifiers_on_sigma": True, "exploding": True, "tech_level": 15, "gear": 20},
    {"periods": 0, "childhood_areas": 0, "gear": 0, "traits": 0, "goals": 0, "partings": False},
    {"lowest_score": 1, "highest_score": 1, "characteristic_sum": 12, "period_competencies": 0},
    {
        "lowest_score": -4,
        "aspect_sum": -16,
        "characteristic_sum": 36,
        "least_childhood_areas": 1,
        "periods": 12,
        "period_competencies": 4,
        "highest_area": 1,
        "highest_competency": 1,
    },
]


def replay(journal=None, **options):
    return Run(CREATE, Tale(book(**options), Hero()), journal)


def jeremiah_before(key):
    journal = Journal.load(json.loads(JOURNAL.read_text(encoding="utf-8")))
    journal.go_back(key)
    return replay(journal)


def assert_legal(rules, hero):
    options = rules.options
    scores = [*hero.aspects.values(), *hero.characteristics.values()]
    assert len(scores) == 16
    assert all(options.lowest_score <= score <= options.highest_score for score in scores)
    assert sum(hero.aspects.values()) == options.aspect_sum
    assert sum(hero.characteristics.values()) == options.characteristic_sum

    years = sum(service.years for service in hero.careers.values())
    periods = years // options.period_years
    assert hero.age == options.starting_age + years
    assert periods <= options.periods
    childhood = max(options.childhood_areas + hero.aspects["mental"], options.least_childhood_areas)
    assert childhood <= sum(level + 1 for level in hero.skills.values()) <= childhood + periods
    assert max(hero.skills.values()) <= options.highest_area
    competencies = hero.competencies.values()
    assert sum(each.level for each in competencies) == periods * options.period_competencies
    for each in competencies:
        assert each.level <= min(options.highest_competency, hero.skills[each.area] + 1)

    assert len(hero.connections) == (len(hero.careers) if options.partings else 0)
    assert hero.treasure == max(options.treasure + hero.aspects["social"], options.least_treasure)
    assert len(hero.gear) <= options.gear
    for kind, rows in ((Career, hero.careers), (Gear, hero.gear)):
        offered = {each.name for each in rules.all(kind) if each.exists_at(hero.tech_level)}
        assert {row.name for row in rows.values()} <= offered
    assert not any(section.advice for section in GAME.layout.sections(rules, hero))


@pytest.mark.parametrize("options", OPTION_SETS)
@pytest.mark.slow
def test_improvised_heroes_hold_every_limit(options):
    rules = book(**options)
    for seed in range(35):
        assert_legal(rules, GAME.generate(rules, RandomDice(seed)))


def test_improvised_heroes_vary():
    heroes = [GAME.generate(book(), RandomDice(seed)) for seed in range(30)]
    assert len({hero.name for hero in heroes}) > 25
    assert len({hero.careers["1"].name for hero in heroes}) > 10
    assert len({hero.age for hero in heroes}) > 2


def test_a_recorded_journal_replays_to_the_books_wrestler():
    run = replay(Journal.load(json.loads(JOURNAL.read_text(encoding="utf-8"))))
    hero = run.tale.sheet
    assert run.prompt is None
    assert (hero.name, hero.age, hero.treasure) == ("Jeremiah", 16, 3)
    assert hero.skills == {"unarmed-combat": 1, "athletics": 0, "animal-handling": 0}
    assert [(each.name, each.level, each.tech_level) for each in hero.competencies.values()] == [
        ("Greco-Roman Wrestling", 1, 8),
        ("Tae Kwon Do", 1, 8),
    ]
    assert [(each.name, each.rank) for each in hero.connections.values()] == [("Jacob", -1)]
    wrestling = GAME.checks.subject(book(), hero, "competency:1")
    assert [modifier.value for modifier in wrestling.modifiers] == [3, 3, 1, 1]
    assert "a rival in Jacob" in hero.story


def test_a_hero_can_be_finished_from_any_step_and_replays_the_same():
    for step in json.loads(JOURNAL.read_text(encoding="utf-8"))["steps"]:
        run = jeremiah_before(step["key"])
        run.finish(RandomDice(3))
        assert_legal(book(), run.tale.sheet)
        assert replay(Journal.load(run.journal.dump())).tale.sheet == run.tale.sheet


def test_scores_must_meet_both_sums():
    with pytest.raises(RuleError, match=r"Aspects have 2 points too many\. .* 6 points still to"):
        jeremiah_before("scores/values").answer(
            "scores/values", {"aspect-physical": "3", "aspect-mental": "3"}, NO_DICE
        )


def test_rolled_scores_move_only_toward_the_sums():
    run = jeremiah_before("scores/method")
    aspects = [7] * 4 + [1] * 4 + [4] * 4 + [5] * 4
    run.answer("scores/method", {"choice": "rolled"}, ScriptedDice(aspects + [6] * 48))
    bounds = {field.label: (field.low, field.default, field.high) for field in run.prompt.fields}
    assert [bounds[name] for name in ("Physical", "Mental", "Social", "Spiritual", "Muscle")] == [
        (3, 3, 3),
        (-2, -2, 3),
        (0, 0, 3),
        (1, 1, 3),
        (-2, 2, 2),
    ]


def test_a_period_cannot_raise_one_competency_twice():
    answer = {
        "competency-1": "unarmed-combat:Boxing",
        "competency-2": "unarmed-combat:",
        "own-2": "boxing",
    }
    with pytest.raises(RuleError, match="only one level in a period"):
        jeremiah_before("period-1/competencies").answer("period-1/competencies", answer, NO_DICE)


def test_typing_a_competency_does_not_lift_its_limit():
    run = jeremiah_before("period-1/competencies")
    answer = {"competency-1": "athletics:", "own-1": "Hurdling"}
    run.answer("period-1/competencies", answer, NO_DICE)
    run.answer("period-2/career", {"choice": "athlete"}, NO_DICE)
    run.answer("period-2/study", {"choice": "acrobatics"}, NO_DICE)
    with pytest.raises(RuleError, match="at most one level above"):
        run.answer("period-2/competencies", answer, NO_DICE)


def test_leaving_a_career_later_meets_the_same_dice():
    run = jeremiah_before("period-2/career")
    run.answer("period-2/career", {"choice": "athlete"}, NO_DICE)
    run.answer("period-2/study", {"choice": "acrobatics"}, NO_DICE)
    run.answer("period-2/competencies", {}, NO_DICE)
    run.answer("period-3/career", {"choice": "rogue"}, NO_DICE)
    run.answer(run.prompt.key, {}, ScriptedDice([7, 7, 7, 7]))
    assert run.prompt.title == "Name your rival"


@pytest.mark.parametrize("seed", range(5))
def test_a_hero_is_made_to_order_even_from_another_age(seed):
    wishes = {"career": "belter", "age": "18", "skill": "shamanism"}
    hero = GAME.generate(book(), RandomDice(seed), read_answer(CREATE.order_fields(book()), wishes))
    assert (hero.careers["1"].name, hero.age, hero.tech_level) == ("Belter", 18, 9)
    assert "shamanism" in hero.skills


def test_heroes_are_still_made_when_house_rules_hide_the_trimmings():
    kinds = {"career", "gear", "people", "name-list", "trait", "goal"}
    hidden = Pack([], [(entry.kind, entry.slug) for entry in book() if entry.kind in kinds])
    rules = Rulebook(GAME.options(), [*book().packs, hidden])
    assert_legal(rules, GAME.generate(rules, RandomDice(1)))
