"""The chapter on magic, with the book's own examples where it has them."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.games.omnirole.creation import ledger
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.game import GAME
from rules.games.omnirole.magic import arithmetic, grimoire
from rules.games.omnirole.magic.arithmetic import Stake
from rules.games.omnirole.magic.kinds import Area, Disasters, Spell
from rules.games.omnirole.magic.learning import Learning
from rules.games.omnirole.magic.shaping import Shape
from rules.games.omnirole.magic.state import Casting, Dose
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.sheet import OmniSheet, Training

BOOK = GAME.read_book()
SILENT = {"spoken": "0", "gestured": "0"}


def under(**options):
    return BOOK.with_options(OmniOptions(**options))


def mage(magery=3, calling="mage", skills=(), **spells):
    """IN 17 and magery 3 make a base of 60. LF is 30 and ED 40."""
    sheet = OmniSheet(name="Lex")
    sheet.scores["intelligence"] = 17
    sheet.magic.calling, sheet.magic.magery = calling, magery
    for slug, level in spells.items():
        grimoire.learn(sheet, slug.replace("_", "-"), level)
    for row, (slug, level) in enumerate(dict(skills).items(), 1):
        sheet.skills[str(row)] = Training(skill=slug, level=level)
    return sheet


def prepare(sheet, key, typed=None, rules=BOOK):
    subject = GAME.checks.subject(rules, sheet, key)
    situation = read_answer(GAME.checks.situation(rules, subject), typed or {})
    return subject, situation, GAME.checks.check(rules, subject, situation)


def value(sheet, key, typed=None, rules=BOOK):
    return sum(each.value for each in prepare(sheet, key, typed, rules)[2].modifiers)


def cast(sheet, key, faces, typed=None, rules=BOOK):
    subject, situation, check = prepare(sheet, key, typed, rules)
    dice = ScriptedDice(faces)
    result = check.roll(dice)
    told = GAME.checks.settle(rules, sheet, subject, situation, result, dice)
    dice.finish()
    return result, " ".join(told)


def play(name, sheet, answers, faces=(), rules=BOOK, argument=""):
    run, dice = Run(GAME.procedures[name], Tale(rules, sheet, argument)), ScriptedDice(faces)
    run.proceed(dice)
    for answer in answers:
        run.answer(run.prompt.key, answer, dice)
    assert run.prompt is None
    dice.finish()
    return " ".join(line.text for line in run.tale.story)


def points(sheet, rules=BOOK):
    return sum(cost.points for cost in grimoire.costs(rules, sheet))


def test_the_book_is_all_there():
    counts = Counter(entry.kind for entry in BOOK)
    wanted = {"spell": 315, "magic-area": 15, "mana-level": 9, "potion": 11, "herb": 8}
    assert {kind: counts[kind] for kind in wanted} == wanted
    assert (counts["staff-power"], counts["magic-word"]) == (5, 19)
    assert len(BOOK.all(Disasters)[0].rows) == 10
    assert sum(entry.name.startswith("Variant: ") for entry in BOOK) == 5
    assert {a for spell in BOOK.all(Spell) for a in spell.areas} == {a.slug for a in BOOK.all(Area)}
    assert len({spell.description for spell in BOOK.all(Spell)}) == 315


@pytest.mark.parametrize(
    ("slug", "difficulty", "magery", "cost"),
    [
        ("fireball", 4, 3, 20),
        ("metal-bullet", 3, 2, 15),
        ("breathe-underwater", 2, 2, 10),
        ("earth-weapon", 3, 2, 15),
        ("quicksand", 4, 3, 20),
        ("call-demon-group", 5, 4, 21),
        ("clone", 8, 4, 150),
        ("bridge", 5, 2, 35),
        ("sphere-voyage", 9, 5, 200),
        ("protective-sphere", 3, 2, 9),
        ("control-of-all-creatures", 6, 4, 21),
    ],
)
def test_descriptions_win_over_the_table(slug, difficulty, magery, cost):
    spell = BOOK.get(Spell, slug)
    assert (spell.difficulty, spell.magery, spell.cost) == (difficulty, magery, cost)


def test_magery_is_priced_by_calling():
    adept = mage(3, "adept")
    adept.magic.areas = {"fire": True, "ice": True}
    assert [points(mage(3)), points(adept), points(mage(3, "dilettante"))] == [200, 120, 40]


@pytest.mark.parametrize(
    ("limit", "price"), [("", 20), ("forward", 12), ("runes", 10), ("alchemy", 7)]
)
def test_a_limited_spell_is_cheaper(limit, price):
    assert grimoire.formula_for(BOOK, "healing").cost(10, limit) == price


def test_each_calling_has_its_limits():
    adept = mage(2, "adept", fire_beam=1, fireball=1, healing=1)
    adept.magic.areas = {"fire": True}
    assert list(grimoire.flaws(BOOK, adept)) == [
        "Fireball: it takes magery 3.",
        "Healing: it is outside an adept’s areas.",
    ]
    assert not grimoire.learnable(BOOK, mage(1, "dilettante", light=1, sleep=1, key=1))
    assert not grimoire.learnable(BOOK, OmniSheet())
    assert {f.spell.magery for f in grimoire.learnable(under(mana_level=5), OmniSheet())} == {1}


def test_later_magery_costs_double_and_spells_the_difference():
    offered = {each.label: each.points for each in Learning().improvements(BOOK, mage(fireball=10))}
    assert (offered["Magery 4"], offered["Fireball 11"], offered["Healing 1"]) == (100, 6, 6)


def test_the_base_value_stops_at_75():
    sheet = mage(fireball=8)
    assert value(sheet, "spell:fireball") == 100
    sheet.scores["intelligence"] = 30
    assert value(sheet, "spell:fireball") == 115


def test_time_range_and_company_change_the_check():
    sheet = mage(fireball=12)
    tried = [{"tempo": "-2"}, {"tempo": "4"}, {"together": "2"}, {"distance": "20"}]
    assert [value(sheet, "spell:fireball", each) for each in tried] == [80, 160, 60, 115]
    assert "in an instant" in prepare(sheet, "spell:fireball", tried[0])[2].throw
    assert "32 seconds" in prepare(sheet, "spell:fireball", tried[1])[2].throw
    with pytest.raises(RuleError, match="cannot be stretched"):
        prepare(sheet, "spell:fireball", {"distance": "700"})


def test_sums_of_the_examples():
    assert arithmetic.ritual_cost(25, spoken=True, gestured=False, material=True, percent=100) == 10
    assert Stake(10, 5).after(150) == Stake(9, 3)
    assert Stake(100).after(200) == Stake(50 - 21)
    assert [arithmetic.magic_points(t) for t in (109, 110, 149, 150, 200)] == [0, 1, 4, 8, 16]
    assert (arithmetic.most_points(8), arithmetic.most_points(8, wizardry=5)) == (5, 8)
    assert arithmetic.points_cost([3, 3], multiplied=True) == 9
    assert [arithmetic.words_modifier(u) for u in ([1, 1], [1, 3], [1, 6])] == [-5, -25, -60]


def test_points_multiply_what_was_invested():
    casting = Casting(spell="fireball", total=150, most=5, metres=5, invested={"effect": 2})
    assert Shape(BOOK, casting, {"effect": 3}).damage == "12d6"


def test_a_cast_is_paid_for_and_then_shaped():
    sheet = mage(stone_missile=8)
    result, told = cast(sheet, "spell:stone-missile", [45, 10], SILENT)
    assert result.total == 145
    assert "Second check 110: it costs 7 ED" in told
    assert sheet.combat.ed_lost == 7
    with pytest.raises(RuleError, match="1 magic point too many"):
        play("finish-spell", sheet.model_copy(deep=True), [{"range": "2", "effect": "3"}])
    story = play("finish-spell", sheet, [{"range": "2", "effect": "2"}], [1, 2, 3])
    assert "range 40 m; damage 3d8; to resist 125" in story
    assert "comes to 6" in story
    assert sheet.magic.casting is None


def test_healing_oneself():
    sheet = mage(healing=8)
    sheet.combat.lf_lost = sheet.combat.ed_lost = 5
    cast(sheet, "spell:healing", [5, 60, 4], {"on-self": "1"})
    assert (sheet.combat.lf_lost, sheet.combat.ed_lost) == (1, 1)


def test_what_ed_cannot_cover_is_staked_in_lf():
    sheet = mage(4, fire_mastery=1)
    assert "40 ED and 12 LF" in prepare(sheet, "spell:fire-mastery", SILENT)[2].throw


@pytest.mark.parametrize(("face", "bought"), [(60, 10), (59, 8)])
def test_sarex_risks_two_points_of_strength(face, bought):
    sheet = mage(dehydrate=1)
    cast(
        sheet,
        "spell:dehydrate",
        [5, 5, face],
        SILENT | {"sacrifice": "strength", "sacrificed": "2"},
    )
    assert (Figures(BOOK, sheet).score("strength"), sheet.bought("strength")) == (8, bought)
    assert sheet.combat.ed_lost == 20


def test_a_disaster_is_paid_in_full_and_rolled_for():
    sheet = mage(light=1)
    _, told = cast(sheet, "spell:light", [11, 90, 45, 2, 2, 2, 3, 4], SILENT)
    assert (sheet.combat.ed_lost, sheet.combat.lf_lost) == (3 + 6, 3)
    assert "4 turns" in told
    cast(sheet, "spell:light", [11, 90, 93, 2, 1])
    with pytest.raises(RuleError, match="cut off"):
        prepare(sheet, "spell:light")
    play("end-magic", sheet, [], argument="disaster")
    assert prepare(sheet, "spell:light")


def test_more_power_may_not_be_enough():
    sheet, rules = mage(sleep=1), under(extra_power=True)
    cast(sheet, "spell:sleep", [10, 5], SILENT, rules)
    assert "to 99. Sleep fails" in play("finish-spell", sheet, [{"payments": "2"}], [12, 12], rules)
    assert sheet.combat.ed_lost == 15


def test_a_maintained_spell_hinders_until_it_ends():
    sheet = mage(light=8)
    cast(sheet, "spell:light", [5, 50])
    assert value(sheet, "spell:light") == 80
    assert value(sheet, "skill:dodge") == 30
    play("end-magic", sheet, [], argument="spell-1")
    _, told = cast(sheet, "spell:light", [5, 50], {"invest-duration": "3"})
    assert "8 seconds" in told
    assert not sheet.magic.maintained


def test_mana_changes_cost_points_and_disasters():
    sheet = mage(light=1)
    thin = prepare(sheet, "spell:light", SILENT | {"mana": "1"})[2]
    assert "30 ED" in thin.throw
    assert [each.slug for each in thin.odds().chances] == ["failure", "success"]
    assert thin.odds().success == Fraction(66, 100)
    result, _ = cast(sheet, "spell:light", [55, 50], {"mana": "7"})
    assert result.facts[-1].value == "6"
    with pytest.raises(RuleError, match="No magic"):
        prepare(sheet, "spell:light", {"mana": "0"})


def test_metal_armour_doubles_the_cost():
    rules, sheet = under(metal_hinders=True), mage(destroy_fire=1)
    assert "20 ED" in prepare(sheet, "spell:destroy-fire", SILENT | {"metal": "1"}, rules)[2].throw


def test_a_rune_takes_the_lower_value_and_both_costs():
    sheet = mage(fireball=10)
    grimoire.learn(sheet, "rune-of-category:fire", 4)
    assert value(sheet, "spell:fireball", {"rune": "1"}) == 80
    assert "40 ED over 5 minutes" in prepare(sheet, "spell:fireball", {"rune": "1"})[2].throw


def test_a_wizard_improvises():
    sheet = mage(skills={"wizardry": 6})
    assert value(sheet, "experiment", {"spell": "light"}) == 90
    assert value(sheet, "experiment", {"spell": "fireball"}) == 75
    assert prepare(sheet, "experiment")[2].throw.startswith("d100(−)")
    with pytest.raises(RuleError):
        prepare(sheet, "experiment", {"spell": "dehydrate"})


def test_a_song_is_held_back_by_the_voice():
    sheet = mage(0, "", {"bard-music": 8, "singing": 5}, song_of_sleep=8)
    sheet.magic.bardic = 2
    assert value(sheet, "spell:song-of-sleep") == 3 * (10 + 2) + 25
    assert points(sheet) == 75 + 8


def test_a_staff_is_made_and_enchanted():
    sheet = mage(skills={"wizardry": 8}, light=8)
    cast(sheet, "staff", [50])
    cast(sheet, "staff:magic-bonus", [30], {"longer": "1"})
    assert (sheet.magic.enchantments, sheet.combat.ed_lost) == ({"magic-bonus": 686}, 20)
    sheet.combat.ed_lost = 0
    assert value(sheet, "spell:light") == 110


def test_a_potion_is_brewed_and_drunk():
    sheet = mage(skills={"alchemy": 8}, healing=8)
    sheet.money = 5000
    answers = [{"choice": "healing-potion"}, {"level": "2", "doses": "2"}, {}, {}, {}, {}]
    play("brew", sheet, answers, [50, 50, 50, 50])
    assert (sheet.money, [*sheet.magic.stock.values()]) == (
        2000,
        [Dose(remedy="healing-potion", level=2, doses=2)],
    )
    sheet.combat.lf_lost = 10
    play("use-remedy", sheet, [{}], [3, 4], argument="1")
    assert (sheet.combat.lf_lost, sheet.magic.stock["1"].doses) == (3, 1)


def test_an_accident_blows_the_brew_up():
    sheet = mage(skills={"alchemy": 1})
    sheet.money = 5000
    play("brew", sheet, [{"choice": "healing-potion"}, {"helped": "1"}, {}], [5, 10, 3, 3])
    assert (sheet.combat.lf_lost, sheet.magic.stock) == (6, {})


def test_gathered_herbs_are_treated_for_nothing():
    sheet = mage(skills={"herbalism": 10})
    play("gather-herbs", sheet, [{"choice": "dragonbane"}, {}], [50, 3])
    play("brew", sheet, [{"choice": "dragonbane"}, {"doses": "2"}, {}], [50])
    assert [(row.level, row.doses) for row in sheet.magic.stock.values()] == [(0, 1), (1, 2)]


def test_ithan_says_fire_too_often():
    rules, sheet = under(magic_system="words"), mage(0, "", {"wizardry": 10})
    sheet.magic.words = {"create": 1, "fire": 2}
    typed = SILENT | {"word:create": "1", "word:fire": "3"}
    assert "20 ED and 15 LF" in prepare(sheet, "words", typed, rules)[2].throw
    assert (value(sheet, "words", typed, rules), points(sheet, rules)) == (101 - 25, 45)


def test_other_variants_change_points_and_prices():
    sheet = mage(light=8)
    cast(sheet, "spell:light", [90, 50], rules=under(magic_system="no-points"))
    assert sheet.magic.casting is None
    assert "invest-area" not in prepare(sheet, "spell:light", rules=under(magic_system="fixed"))[1]
    assert points(mage(), under(magic_system="poems")) == 350


def test_every_spell_can_be_cast_and_finished():
    dice = RandomDice(1)
    for each in grimoire.formulas(BOOK):
        sheet = mage(5)
        sheet.magic.bardic = 5
        grimoire.learn(sheet, each.key, 12)
        subject, situation, check = prepare(sheet, f"spell:{each.key}")
        GAME.checks.settle(BOOK, sheet, subject, situation, check.roll(dice), dice)
        if sheet.magic.casting:
            Run(GAME.procedures["finish-spell"], Tale(BOOK, sheet)).finish(dice)
        assert sheet.magic.casting is None


@pytest.mark.parametrize("system", ["standard", "words", "poems"])
@pytest.mark.parametrize("budget", [500, 1500])
def test_generated_mages_are_legal_casters(system, budget):
    rules, dice = under(magic_system=system), RandomDice(2)
    for _ in range(4):
        sheet = GAME.generate(rules, dice, {"package": "mage", "points": budget})
        assert not ledger.account(rules, sheet).problems
        assert sheet.magic.calling or sheet.magic.words
        assert system != "standard" or len(sheet.magic.spells) >= 3


def test_the_referee_can_write_a_caster_in():
    data = OmniSheet().dump()
    typed = {"magic.calling": "adept", "magic.magery": "2", "magic.areas.fire": "1"}
    typed |= {"magic.spells.new0.spell": "fire-beam", "magic.spells.new0.level": "10"}
    SheetForm(GAME.editors(BOOK, OmniSheet())["spells"], data, typed).write(data)
    assert points(OmniSheet.load(data)) == 75 + 30
