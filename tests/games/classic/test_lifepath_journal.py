import json
from collections import Counter
from pathlib import Path

import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Journal
from rules.engine.rulebook import Pack, Rulebook
from rules.games.classic.game import GAME
from rules.games.classic.lifepath.kinds import Career, Rank, Target
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.sheet import CREDIT
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.species.traits import maximum
from tests.games.classic.lives import keys, live, start, stints

RECORDED = Path(__file__).with_name("lifepath-journal.json")
OPTION_SETS = [
    ({}, 700),
    ({"mishaps": True, "term_limit": 0}, 250),
    ({"mishaps": True, "setting": "fantasy", "characteristics": "assigned"}, 250),
    ({"setting": "both", "term_limit": 3, "homeworlds": False}, 800),
]


def stored(run):
    return Journal.load(json.loads(json.dumps(run.journal.dump())))


def play_wildly(run, dice):
    """Any open answer, not only the sensible ones that improvising favours."""
    while run.prompt:
        if run.prompt.key.startswith("term-") and hasattr(run.prompt, "favoured"):
            run.prompt.favoured = ()
        run.answer(run.prompt.key, run.prompt.improvise(dice), dice)


def hold_to_the_limits(run):
    rules, sheet = run.tale.rules, run.tale.sheet
    steps = {step.key: step.recorded for step in run.journal.steps}
    careers = stints(run)
    assert all(1 <= score <= maximum(rules, sheet, s) for s, score in sheet.scores.items())
    assert all(rank <= min(terms + 1, 6) for _, terms, rank in careers)
    assert not any(rules.get(Skill, slug).specialities for slug in sheet.skills)
    assert list(steps.values()).count("cash") <= 3
    assert list(steps.values()).count("_draft") <= 1
    assert not (sheet.cash and sheet.debt)
    limit = rules.options.term_limit
    if limit and f"term-{limit + 1}/survival" in steps:
        assert steps[f"term-{limit}/reenlistment"]["total"] == 12
    if not any(key.endswith("/mishap") for key in steps):
        served = Counter()
        for career, terms, _ in careers:
            served[career] += terms
        pension = sum(2_000 * terms for terms in served.values() if terms >= 5)
        assert sheet.service.pension == pension * CREDIT
        rolls = sum(terms + max(rank - 3, 0) for _, terms, rank in careers)
        assert sum("/benefit-" in key and key.endswith("/table") for key in steps) == rolls


@pytest.mark.parametrize(("options", "lives"), OPTION_SETS)
@pytest.mark.slow
def test_seeded_lives_end_within_the_books_limits(book, options, lives):
    rules, survivors = book.with_options(GAME.options(**options)), 0
    for seed in range(lives):
        run, dice = start(rules), RandomDice(seed)
        if seed % 2:
            play_wildly(run, dice)
        else:
            run.finish(dice)
        if not run.tale.died:
            survivors += 1
            hold_to_the_limits(run)
        if seed % 25 == 0:
            replay = start(rules, stored(run))
            assert (replay.prompt, replay.tale.sheet) == (None, run.tale.sheet)
            assert all(taken.summary for taken in replay.taken)
    assert survivors > lives / 3


def test_a_recorded_journal_still_makes_the_same_character(book):
    run = start(book, Journal.load(json.loads(RECORDED.read_text(encoding="utf-8"))))
    sheet = run.tale.sheet
    assert run.prompt is None
    assert (sheet.name, sheet.age) == ("Ilse Varga", 34)
    assert stints(run) == [("navy", 3, 4), ("drifter", 1, 0)]
    assert list(sheet.scores.values()) == [6, 8, 7, 11, 9, 12]
    assert (sheet.skills["zero-g"], sheet.skills["tactics"]) == (1, 1)
    assert (sheet.cash, sheet.service.title) == (10_000 * CREDIT, "Baroness")


def test_a_life_can_be_finished_from_any_step(book):
    steps = live(book, "navy", 2, homeworlds=True).journal.steps
    for cut in range(len(steps)):
        run = start(book, Journal(steps[:cut]))
        run.finish(RandomDice(cut))
        assert run.journal.steps[:cut] == steps[:cut]
        assert run.tale.sheet.story


def harder_navy(book):
    navy = book.get(Career, "navy")
    changes = {
        "survival": Target(characteristic="strength", target=12),
        "service_skills": book.get(Career, "noble").service_skills,
        "ranks": (Rank(skill="bribery"),) * 7,
    }
    return Pack([navy.model_copy(update=changes)])


@pytest.mark.parametrize("hide", [False, True])
def test_the_past_stands_when_a_career_is_changed_or_hidden(book, hide):
    run = live(book, "navy", 3, until="term-3/survival", homeworlds=True)
    house = Pack([], [("career", "navy")]) if hide else harder_navy(book)
    replay = start(Rulebook(book.options, [*book.packs, house]), stored(run))
    assert replay.tale.sheet == run.tale.sheet
    assert replay.prompt.key == "term-3/survival"
    assert replay.prompt.check.target == (5 if hide else 12)
    assert next(t.summary for t in replay.taken if t.prompt.key == "term-1/career") == "Navy"


@pytest.mark.parametrize(
    ("at", "key", "answer", "message"),
    [
        ("term-1/career", "term-1/survival", {}, "another step"),
        ("term-1/survival", "term-1/career", {"choice": "scout"}, "another step"),
        ("term-1/career", "term-1/career", {"choice": "wizard"}, "one of those offered"),
        ("name", "name", {"name": " "}, "cannot be blank"),
        ("home/trade", "home/trade", {}, "Choose 1 to 4"),
        ("term-1/training/table",) * 2 + ({"choice": "advanced-education"}, "Education 8"),
    ],
)
def test_a_bad_answer_is_refused_and_loses_no_step(book, at, key, answer, message):
    run = live(book, "navy", until=at, homeworlds=True)
    before = run.journal.dump()
    with pytest.raises(RuleError, match=message):
        run.answer(key, answer, RandomDice(1))
    assert (run.prompt.key, run.journal.dump()) == (at, before)
    run.finish(RandomDice(1))
    assert keys(run, at) == [at]


@pytest.mark.parametrize("setting", ["science-fiction", "fantasy"])
def test_improvised_people_are_varied_and_suit_the_setting(book, setting):
    rules, dice = book.with_options(GAME.options(setting=setting)), RandomDice(5)
    people = [GAME.generate(rules, dice) for _ in range(150)]
    histories = [list(sheet.service.careers.values()) for sheet in people]
    assert {sum(stint.terms for stint in each) for each in histories} >= set(range(1, 8))
    assert all(histories)
    assert len({stint.career for each in histories for stint in each}) >= 18
    taught = {book.get(Skill, slug).setting for sheet in people for slug in sheet.skills}
    assert taught <= {"both", setting}


def test_an_npc_is_made_to_order(book):
    fields = GAME.procedures["create"].order_fields(book)
    wishes = {"career": "scout", "species": "human", "age": "35", "skill": "medicine"}
    sheet = GAME.generate(book, RandomDice(2), read_answer(fields, wishes))
    assert "scout" in {stint.career for stint in sheet.service.careers.values()}
    assert (sheet.heritage.species, sheet.age) == ("human", 34)
    assert sheet.skills["medicine"] >= 1


def test_the_sheet_shows_careers_and_advises_on_a_rank_too_high(book):
    sheet = GAME.sheet()
    sheet.service.careers = {
        "1": Stint(career="navy", terms=3, rank=4),
        "2": Stint(career="scout", terms=1, rank=2),
        "3": Stint(career="lighthouse-keeper", terms=2),
    }
    section = next(s for s in GAME.layout.sections(book, sheet) if s.slug == "careers")
    assert [(line.label, line.value, line.hint) for line in section.blocks[0].lines] == [
        ("Navy", "3 terms", "Commander (rank 4)"),
        ("Scout", "1 term", "Rank 2"),
        ("Lighthouse keeper", "2 terms", ""),
    ]
    assert section.advice == ["The Scout career has no rank above 0."]
    career = GAME.layout.editors(book, sheet)["careers"].rows[0].columns[0]
    assert career.read("lighthouse-keeper") == "lighthouse-keeper"
