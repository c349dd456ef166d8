import pytest

from rules.engine.errors import RuleError
from rules.games.coda.combat.kinds import Armor
from rules.games.coda.game import GAME
from rules.games.coda.powers import crafting
from rules.games.coda.powers.kinds import Spell
from tests.games.coda.making import begin, bonus, book, check_of, person, rules_with, say
from tests.games.coda.test_combat import Duel
from tests.games.coda.test_combat_harm import roll


def conjurer(*spells):
    sheet = person({"Spellcraft (Elements)": 3}, ["conjurer-spellcasting"])
    sheet.powers.spells = dict.fromkeys(spells, True)
    return sheet


def test_every_spell_is_marked_as_ours():
    assert {each.origin for each in book().all(Spell)} == {"ours"}


def test_spellcasting_buys_five_picks_of_spells():
    run = begin("learn-spells", conjurer())
    with pytest.raises(RuleError, match="1 pick too many"):
        say(run, **{"pick:thunderbolt": 1, "pick:ember-dart": 1})
    say(run, **{"pick:thunderbolt": 1, "pick:gust": 1})
    assert run.tale.sheet.powers.spells == {"thunderbolt": True, "gust": True}
    assert "spells" in [each.slug for each in GAME.sections(book(), run.tale.sheet)]


def test_a_spell_is_spellcraft_against_its_own_tn():
    sheet = conjurer("thunderbolt")
    assert (check_of(sheet, "spell:thunderbolt").target, bonus(sheet, "spell:thunderbolt")) == (
        14,
        5,
    )
    with pytest.raises(RuleError, match="not been learned"):
        check_of(sheet, "spell:gust")


def test_a_harmful_spell_must_reach_defense_and_may_tire():
    duel = Duel(conjurer("ember-dart"), yards=20, rules=rules_with(spells_tire=True))
    assert duel.check("spell:ember-dart").target == 10
    duel.do("spell:ember-dart", 2, 3, 4, 5, 3, 4)
    assert (duel.waiting, duel.hero.sheet.weariness) == ([7], 1)


def test_slumber_fells_whoever_cannot_match_it():
    duel = Duel(conjurer("slumber"))
    duel.do("spell:slumber", 5, 4, 5, 6)
    assert duel.foe.conditions["unconscious"].rounds == 10


def test_a_mind_shield_adds_half_of_willpower():
    assert (
        bonus(person({"Mind Shield": 2}, ["psionics"], scores={"bearing": 12}), "Mind Shield") == 4
    )


def test_a_superior_mind_blast_does_two_dice_and_six():
    duel = Duel(person({"Mind Blast": 2}, ["psionics"]))
    duel.do("mind-blast", 5, 4, 2, 3, 1, 2)
    assert duel.waiting == [9]


def test_materials_cost_what_the_books_examples_do():
    leather = book().get(Armor, "leather-armor")
    hauberk = book().get(Armor, "chain-hauberk").model_copy(update={"rating": 8})
    assert (crafting.materials(leather, 200), crafting.materials(hauberk, 875)) == (100, 637)


def test_a_botched_stage_is_tried_again_and_leaves_a_flaw():
    run = say(begin("make-arms", person({"Craft: Armorer": 2})), item="armor:leather-armor")
    roll(roll(roll(roll(run, 1, 1), 4, 4), 4, 4), 4, 4, 3, 4)
    assert run.tale.sheet.gear["1"].notes == f"TDA {30 * 2 - 5}, AL {11 - 5}"


def test_the_books_poison_takes_fifty_six_minutes():
    kind = {
        "type": "2:Two ways",
        "onset": "2:1 hour",
        "potency": "3:+10 TN",
        "treatment": "3:TN 15",
        "effect": "2:1d6 off an attribute",
        "stages": "2:Half a d6",
    }
    run, targets = say(begin("brew-poison", person({"Craft: Brewing": 6})), **kind), []
    for faces in [(3, 3), (5, 1), (5, 6), (5, 6), (3, 4), (5, 2)]:
        targets.append(run.prompt.check.target)
        roll(run, *faces)
    assert targets == [12, 12, 17, 17, 12, 12]
    assert run.tale.story[-1].text == "The poison is ready in 56 minutes."
