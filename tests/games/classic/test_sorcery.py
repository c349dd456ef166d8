from collections import Counter
from fractions import Fraction

import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Procedure, Tale
from rules.games.classic.game import GAME
from rules.games.classic.options import ClassicOptions
from rules.games.classic.sheet import CREDIT, ClassicSheet
from rules.games.classic.sorcery.kinds import Circle, SorceryTable, Spell
from rules.games.classic.sorcery.state import Focus, HeldTalisman, KnownSpell
from rules.games.classic.sorcery.steps import offer_sorcery

WIZARD = Procedure("Sorcery", offer_sorcery, "changes")
D66 = [(tens, units) for tens in range(1, 7) for units in range(1, 7)]


@pytest.fixture(scope="module")
def rules(book):
    return book.with_options(ClassicOptions(setting="fantasy"))


def sorcerer(*spells, level=1, cash=0):
    sheet = ClassicSheet(skills={} if level is None else {"sorcery": level}, cash=cash * CREDIT)
    sheet.sorcery.spells = {str(n): KnownSpell(spell=slug) for n, slug in enumerate(spells, 1)}
    return sheet


def play(rules, sheet, procedure, answers=(), faces=(), argument=""):
    """An answer is a choice, a form, or None for a tap. Every face must be used."""
    dice = ScriptedDice(faces)
    run = Run(GAME.procedures.get(procedure, WIZARD), Tale(rules, sheet, argument))
    run.proceed(dice)
    for answer in answers:
        typed = {"choice": answer} if isinstance(answer, str) else answer or {}
        run.answer(run.prompt.key, typed, dice)
    assert run.prompt is None
    dice.finish()
    return " ".join(told.text for told in run.tale.story)


def prepare(rules, sheet, key, **typed):
    subject = GAME.checks.subject(rules, sheet, key if ":" in key else f"spell:{key}")
    situation = read_answer(GAME.checks.situation(rules, subject), typed)
    return subject, situation, GAME.checks.check(rules, subject, situation)


def cast(rules, sheet, key, faces, **typed):
    dice = ScriptedDice(faces)
    subject, situation, check = prepare(rules, sheet, key, **typed)
    said = GAME.checks.settle(rules, sheet, subject, situation, check.roll(dice), dice)
    dice.finish()
    return " ".join(said)


def ways(rules, sheet, key, **typed):
    """Out of 36: critical failures, plain failures and successes."""
    chances = prepare(rules, sheet, key, **typed)[2].odds().chances
    by_slug = {outcome.slug: chance * 36 for outcome, chance in chances.items()}
    return tuple(by_slug.get(slug, 0) for slug in ("critical-failure", "failure", "success"))


def test_there_are_six_spells_of_each_shade_in_each_circle(book):
    counts = Counter((spell.circle, spell.shade) for spell in book.all(Spell))
    assert list(counts.values()) == [6] * 18
    assert sum(spell.origin == "book" for spell in book.all(Spell)) == 106
    shades = [book.get(Spell, slug).shade for slug in ("cause-fear", "blood-boil", "haste")]
    assert shades == ["black", "grey", "white"]


def test_circles_have_the_books_targets_and_prices(book):
    assert [(c.target, c.disposable_focus, c.rechargeable_focus) for c in book.all(Circle)] == [
        (7, 5, 500),
        (8, 10, 1000),
        (9, 15, 1500),
        (10, 25, 2250),
        (11, 35, 3000),
        (12, 50, 4000),
    ]


@pytest.mark.parametrize(
    ("spell", "level", "expected"),
    [
        ("sleep", 1, (1, 9, 26)),
        ("sleep", 9, (1, 0, 35)),
        ("starfall", 0, (26, 9, 1)),
        ("starfall", None, (35, 0, 1)),
    ],
)
def test_natural_results_overrule_the_total(rules, spell, level, expected):
    assert ways(rules, sorcerer(spell, level=level), spell) == expected


def test_any_failure_from_a_codex_is_critical(rules):
    assert ways(rules, sorcerer(), "sleep") == (21, 0, 15)
    answers = ["respite", None, None, None]
    assert "averts" in play(rules, sorcerer(), "cast-from-codex", answers, [3, 4, 4, 4])


def test_broken_concentration_is_critical_whatever_the_dice(rules):
    assert ways(rules, sorcerer("sleep"), "sleep", broken="1") == (36, 0, 0)
    assert "averts" in cast(rules, sorcerer("sleep"), "sleep", [6, 6, 3, 3], broken="1")


def test_weather_and_haste_change_the_casting(rules):
    sheet = sorcerer("ice-storm", level=3)
    assert ways(rules, sheet, "ice-storm", circumstance="Icy or stormy weather")[2] == 21
    assert ways(rules, sheet, "ice-storm", hasty="1")[2] == 10
    hasty = rules.with_options(ClassicOptions(setting="fantasy", hasty_casting=True))
    assert ways(hasty, sheet, "ice-storm", hasty="1")[2] == 3


def test_damage_grows_with_skill(rules):
    said = cast(rules, sorcerer("starfall", level=2), "starfall", [5, 5, *[3] * 8])
    assert "Damage: 24." in said


def test_a_third_rebirth_is_at_minus_four(rules):
    said = cast(rules, sorcerer("rebirth", level=3), "rebirth", [5, 5, 5, 5], earlier="2")
    assert "Outcome 7:" in said  # 10, Effect +1, −4.


@pytest.mark.parametrize(
    ("spell", "faces", "typed", "corruption"),
    [
        ("respite", [4, 4], {}, 0),
        ("faerie-fire", [4, 4], {}, 0),
        ("faerie-fire", [4, 4], {"misused": "1"}, 1),
        ("darkness", [4, 4], {}, 1),
        ("darkness", [2, 3], {}, 0),
    ],
)
def test_shades_corrupt_as_the_book_says(rules, spell, faces, typed, corruption):
    sheet = sorcerer(spell)
    cast(rules, sheet, spell, faces, **typed)
    assert sheet.sorcery.corruption == corruption


def test_endurance_nine_brings_weaknesses_at_27_36_45_and_54(rules):
    sheet = sorcerer("darkness")
    sheet.scores["endurance"] = 9
    for points in range(1, 60):
        weakness = [4, 5] if points in (27, 36, 45, 54) else []
        cast(rules, sheet, "darkness", [4, 4, *weakness])
    assert [held.name for held in sheet.sorcery.afflictions.values()] == ["Garlic bane"] * 4


def test_a_mishap_can_mutate_and_a_66_undoes_the_mutation(rules):
    sheet = sorcerer("sleep")
    cast(rules, sheet, "sleep", [1, 1, 2, 3, 2, 4, 6, 6, 1, 5])
    assert sheet.scores["dexterity"] == 4
    assert sheet.sorcery.afflictions["1"].name == "Thick hide"
    play(rules, sheet, "suffer-sorcery", ["mutations"], [6, 6])
    assert not sheet.sorcery.afflictions


def test_mishaps_change_the_sheet(rules):
    sheet = sorcerer("sleep", "respite")
    for faces in ([3, 2, 2], [4, 1, 3, 4], [5, 1, 1, 1, 1], [6, 1, 2, 2, 2]):
        play(rules, sheet, "suffer-sorcery", ["mishaps"], faces)
    assert sheet.sorcery.known == ["sleep"]
    assert list(sheet.scores.values()) == [1, 1, 1, 7, 7, 7]
    assert (sheet.age, sheet.sorcery.corruption) == (24, 7)


def test_a_sorcerer_who_is_cut_off_cannot_cast(rules):
    sheet = sorcerer("sleep")
    assert "Weeks: 2." in cast(rules, sheet, "sleep", [1, 1, 1, 1, 3, 6, 2])
    with pytest.raises(RuleError, match="Cut off"):
        prepare(rules, sheet, "sleep")


@pytest.mark.parametrize("purpose", ["mishaps", "weaknesses", "mutations"])
def test_every_row_of_a_table_resolves(rules, purpose):
    (table,) = (table for table in rules.all(SorceryTable) if table.purpose == purpose)
    assert sum(row.high - row.low + 1 for row in table.rows) == 36
    for faces in D66:
        run = Run(GAME.procedures["suffer-sorcery"], Tale(rules, sorcerer("sleep")))
        run.answer("table", {"choice": purpose}, ScriptedDice([*faces, *[1] * 30]))
        assert run.prompt is None
        assert run.tale.story
        assert min(run.tale.sheet.scores.values()) >= 1


def test_every_spell_can_be_cast(rules):
    for spell in rules.all(Spell):
        sheet = sorcerer(spell.slug)
        subject, situation, check = prepare(rules, sheet, spell.slug)
        result = check.roll(ScriptedDice([6, 6]))
        said = GAME.checks.settle(rules, sheet, subject, situation, result, RandomDice(1))
        assert said[0] == f"{spell.name} takes effect."
        assert sheet.sorcery.corruption == (spell.shade == "black")


def test_studying_black_magic_costs_its_circle_in_corruption(rules):
    sheet = sorcerer(level=None)
    assert "destroyed" in play(rules, sheet, "learn-spell", ["poison", "study", None], [1, 1])
    assert not sheet.sorcery.known
    play(rules, sheet, "learn-spell", ["poison", "study", None], [6, 6])
    assert (sheet.sorcery.known, sheet.sorcery.corruption) == (["poison"], 4)


@pytest.mark.parametrize(("library", "known"), [("17999", []), ("18000", ["augury"])])
def test_research_costs_by_circle_and_a_rich_library_helps(rules, library, known):
    sheet = sorcerer(cash=3000)
    answers = ["augury", "research", {"worth": library}, None]
    assert "6 weeks" in play(rules, sheet, "learn-spell", answers, [2, 3])
    assert (sheet.sorcery.known, sheet.cash) == (known, 0)


def test_research_needs_money_and_a_library(rules):
    with pytest.raises(RuleError, match="Cr3,000"):
        play(rules, sorcerer(), "learn-spell", ["augury", "research"])
    with pytest.raises(RuleError, match="Cr8,000"):
        play(rules, sorcerer(cash=3000), "learn-spell", ["augury", "research", {"worth": "7999"}])


@pytest.mark.parametrize(
    ("kind", "price", "left"),
    [("disposable", 5, 0), ("disposable-recycled", 2.5, 0), ("rechargeable", 500, 1)],
)
def test_a_focus_is_made_charged_and_released(rules, kind, price, left):
    sheet = sorcerer("cause-minor-wounds", cash=500)
    play(rules, sheet, "make-focus", [kind])
    assert sheet.cash == (500 - price) * CREDIT
    cast(rules, sheet, "focus:1", [3, 3])
    with pytest.raises(RuleError, match="empty"):
        play(rules, sheet, "release-focus", argument="1")
    cast(rules, sheet, "focus:1", [3, 4])
    assert "Damage: 11." in play(rules, sheet, "release-focus", faces=[5, 6], argument="1")
    assert [focus.charged for focus in sheet.sorcery.foci.values()] == [False] * left
    assert sheet.sorcery.corruption == 1


def test_a_focus_needs_sorcery_one(rules):
    with pytest.raises(RuleError, match="Sorcery-1"):
        play(rules, sorcerer("sleep", level=0, cash=500), "make-focus")


def test_only_the_best_attuned_talisman_helps(rules):
    sheet = sorcerer("bless", cash=50_000)
    sheet.skills["artifice"] = 1
    sheet.sorcery.talismans["1"] = HeldTalisman(talisman="lesser-talisman", attuned=True)
    play(rules, sheet, "make-talisman", ["greater-talisman", None, None], [3, 4])
    assert (ways(rules, sheet, "bless")[2], sheet.cash) == (26, 0)
    assert "3 weeks" in play(rules, sheet, "attune-talisman", faces=[3], argument="2")
    assert ways(rules, sheet, "bless")[2] == 30


def test_reading_magic_fails_for_a_year_on_snake_eyes(rules):
    sheet = sorcerer(level=7)
    assert prepare(rules, sheet, "magic:read")[2].odds().success == Fraction(35, 36)
    assert "a year and a day" in cast(rules, sheet, "magic:read", [1, 1])
    with pytest.raises(RuleError):
        prepare(rules, sheet, "magic:trick")


def test_the_wizard_trades_skill_levels_for_sorcery_and_spells(rules):
    sheet = ClassicSheet(skills={"admin": 2, "recon": 1})
    picks = {f"pick:{slug}": "1" for slug in ("sleep", "respite", "bless", "bane")}
    play(rules, sheet, "wizard", ["2", "admin", "recon", picks])
    assert sheet.skills == {"admin": 1, "recon": 0, "sorcery": 2}
    assert (len(sheet.sorcery.known), sheet.sorcery.corruption) == (4, 2)


def test_anyone_can_be_an_apprentice_but_no_more(rules):
    sheet = ClassicSheet()
    with pytest.raises(RuleError, match="2 skill levels"):
        play(rules, sheet, "wizard", ["2"])
    play(rules, sheet, "wizard", ["1", {"pick:sleep": "1", "pick:knock": "1"}])
    assert sheet.skills == {"sorcery": 1}


def test_science_fiction_has_no_sorcery(book):
    assert play(book, ClassicSheet(), "wizard") == ""
    assert "sorcery" not in [s.slug for s in GAME.layout.sections(book, ClassicSheet())]
    with pytest.raises(RuleError, match="no sorcery"):
        play(book, ClassicSheet(), "learn-spell")


def test_npcs_are_sorcerers_to_order_and_seldom_otherwise(rules):
    def repertoires(order):
        for seed in range(100):
            run = Run(WIZARD, Tale(rules, ClassicSheet(skills={"admin": 3}), order=order))
            run.finish(RandomDice(seed))
            yield frozenset(run.tale.sheet.sorcery.known)

    ordered = list(repertoires({"skill": "sorcery"}))
    assert all(ordered)
    assert len(set(ordered)) > 50
    assert 0 < sum(map(bool, repertoires({}))) < 25


def test_a_paper_sorcerer_can_be_typed_onto_a_blank_sheet(rules):
    data = ClassicSheet().dump()
    typed = {
        "sorcery.corruption": "5",
        "sorcery.spells.new0.spell": "sleep",
        "sorcery.foci.new0.spell": "sleep",
        "sorcery.foci.new0.charged": "1",
        "sorcery.talismans.new0.talisman": "lesser-talisman",
        "sorcery.afflictions.new0.name": "Horns",
    }
    form = SheetForm(GAME.layout.editors(rules, ClassicSheet())["sorcery"], data, typed)
    form.write(data)
    sorcery = ClassicSheet.load(data).sorcery
    assert not form.errors
    assert (sorcery.known, sorcery.corruption, sorcery.items) == (["sleep"], 5, 2)
    assert sorcery.foci["1"] == Focus(spell="sleep", charged=True)


def test_an_unknown_spell_stays_on_the_sheet_as_text(rules):
    sheet = sorcerer("lost-word", "sleep")
    section = next(s for s in GAME.layout.sections(rules, sheet) if s.slug == "sorcery")
    lines = [(line.label, line.roll) for line in section.blocks[1].lines]
    assert lines == [("Lost word", ""), ("Sleep", "spell:sleep")]
