import pytest

from rules.engine.errors import RuleError
from rules.games.coda.combat import arms
from rules.games.coda.combat.kinds import Armor, Weapon
from rules.games.coda.game import GAME
from rules.games.coda.powers import crafting, innate
from rules.games.coda.powers.chapter import picks_left
from rules.games.coda.powers.kinds import Spell
from rules.games.coda.purchases import open_abilities
from rules.games.coda.sheet import Possession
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


def test_willpower_resists_when_it_is_better_than_a_mind_shield():
    foe = person({"Mind Shield": 1}, ["psionics"], scores={"bearing": 12}, raised={"willpower": 3})
    duel = Duel(person({"Mind Blast": 2}, ["psionics"]), foe)
    duel.do("mind-blast", 3, 4, 2, 2)
    assert duel.waiting == []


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


def test_an_axe_of_three_coins_and_four_damage_needs_materials_of_one_and_three_quarters():
    axe = book().get(Weapon, "battle-axe").model_copy(update={"bonus": 4})
    assert crafting.materials(axe, 300) == 175


def smith(name, notes):
    return person({"Craft: Armorer": 12}, gear={"1": Possession(name=name, notes=notes)})


def test_chain_of_140_is_left_with_128_after_hits_of_five_six_and_four():
    sheet = smith("Chain Armor", "TDA 140, AL 28")
    assert [arms.absorb(book(), sheet, points) for points in (5, 6, 4)] == [4, 4, 4]
    assert sheet.gear["1"].notes == "TDA 128/140, AL 28"


def test_armor_with_no_tda_left_stops_nothing():
    sheet = smith("Chain Armor", "TDA 4/140")
    assert [arms.absorb(book(), sheet, 9) for _ in range(2)] == [4, 0]


def test_a_superior_repair_at_tn_17_brings_125_of_140_to_132():
    run = say(begin("repair-arms", smith("Chain Armor", "TDA 125/140")))
    assert run.prompt.check.target == 17
    assert roll(run, 6, 5).tale.sheet.gear["1"].notes == "TDA 132"


def test_a_complete_failure_harms_the_armor():
    sheet = smith("Chain Armor", "TDA 125/140, AL 28")
    run = say(begin("repair-arms", sheet), foreign=1)
    assert roll(run, 1, 1, 5).tale.sheet.gear["1"].notes == "TDA 125/140, AL 25"


@pytest.mark.parametrize(("faces", "notes"), [((3, 3), "HP 5"), ((1, 2), "Ruined")])
def test_a_weapon_is_wholly_mended_or_ruined(faces, notes):
    run = say(begin("repair-arms", smith("Battle-Axe", "HP 2/5")))
    assert roll(run, *faces).tale.sheet.gear["1"].notes.startswith(notes)


def test_an_appraisal_is_three_tests_each_as_near_as_its_degree():
    run = say(begin("appraise-arms", person({"Appraise: Armor": 5})))
    roll(roll(roll(run, 6, 5), 2, 3), 1, 2)
    assert [each.text for each in run.tale.story] == [
        "AR is judged to within 1.",
        "TDA is judged to within 25%.",
        "AL is judged to within 50%.",
    ]


def test_arcane_talent_gives_magic_whose_modifier_counts_innate_uses():
    sheet = person(traits=["arcane-talent"])
    assert (sheet.scores["magic"], sheet.favored["magic"], innate.uses_left(sheet)) == (4, True, 1)
    sheet.scores["magic"] = 12
    assert innate.uses_left(sheet) == 3


@pytest.mark.parametrize(("faces", "left"), [((5, 4), 0), ((4, 4), 3)])
def test_shedding_gestures_takes_a_superior_success_and_three_picks(faces, left):
    run = say(begin("practise-spell", conjurer("ember-dart")), "ember-dart")
    assert picks_left(book(), roll(run, *faces).tale.sheet) == left


def test_an_innate_spell_takes_no_test_and_no_action():
    sheet = conjurer("ember-dart")
    sheet.powers.mastery["ember-dart"] = 3
    duel = Duel(sheet, yards=20)
    duel.do("innate:ember-dart", 3, 4)
    assert (duel.waiting, duel.hero.actions) == ([7], 2)
    with pytest.raises(RuleError, match="No innate uses"):
        begin("innate-spell", duel.hero.sheet)


def test_a_psykinetic_warrior_of_any_profession_has_an_affinity_in_combat():
    sheet = person({"Psychokinesis": 6}, ["psionics", "psykinetic-warrior"], "rogue")
    assert "psykinetic-warrior" in [each.slug for each in open_abilities(book(), sheet)]
    assert bonus(sheet, "weapon:unarmed") == bonus(person(), "weapon:unarmed") + 1


def test_a_psychic_bomb_hurts_and_tires():
    duel = Duel(person({"Mind Blast": 6}, ["psionics", "psychic-bomb"]), yards=10)
    duel.do("psychic-bomb", 2, 2, 4, 4, 3, 1, 2)
    assert (duel.waiting, duel.hero.sheet.weariness) == ([3 + 4], 1)


def test_the_sheet_offers_innate_spells_repair_and_appraisal():
    sheet = person({"Craft: Armorer": 1, "Appraise: Armor": 1}, ["conjurer-spellcasting"] * 4)
    sheet.powers.spells, sheet.powers.mastery = {"gust": True, "wisp": True}, {"gust": 3}
    offered = {a.label for section in GAME.sections(book(), sheet) for a in section.actions}
    wanted = ("innate-spell", "practise-spell", "repair-arms", "appraise-arms")
    assert {GAME.procedures[job].title for job in wanted} <= offered
