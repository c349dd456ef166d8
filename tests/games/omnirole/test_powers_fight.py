from rules.engine.dice import RandomDice
from rules.games.omnirole.powers.kinds import Cult, PsiPower
from tests.games.omnirole.fighting import Duel
from tests.games.omnirole.making import book, person
from tests.games.omnirole.test_powers import priest, psion

SKILLED = {"skill": 10}


def test_a_mental_blow_does_a_die_for_each_five_levels_and_may_stun():
    duel = Duel(psion(("mental-blow", 14, SKILLED)))
    duel.do("psi:mental-blow", 50, 4, 5, 10, 3)
    assert (duel.waiting, duel.hero.sheet.combat.ed_lost) == (["9 LF and ED"], 4)
    assert duel.foe.conditions["unconscious"].rounds == 3


def test_a_mind_shield_and_psionic_resistance_defend_their_owner():
    warded = psion(("mind-shield", 20), ("psionic-resistance", 3))
    duel = Duel(psion(("mental-blow", 10, SKILLED)), warded)
    assert duel.value("psi:mental-blow") == 80 - 15
    duel.do("psi:mental-blow", 50, 60, 20)
    assert duel.waiting == []


def test_psionic_healing_costs_two_ed_a_die():
    hero = psion(("healing-or-injury", 4, SKILLED))
    hero.combat.lf_lost = 7
    Duel(hero).do("psi:healing-or-injury", 50, 1, 2)
    assert (hero.combat.lf_lost, hero.combat.ed_lost) == (4, 4 - 3)


def test_a_wonder_is_paid_for_and_then_resisted():
    duel = Duel(priest(60, "death"))
    duel.do("wonder:mass-sleep", 60, 10, 58)
    assert (duel.hero.sheet.powers.faith, list(duel.foe.conditions)) == (53, ["asleep"])
    duel = Duel(priest(60, "death"))
    duel.do("wonder:mass-sleep", 60, 10, 59)
    assert not duel.foe.conditions


def test_every_move_can_be_made():
    cinderkin = person()
    cinderkin.race.slug = "cinderkin"
    adept = psion(*((each.slug, 10, {"skill": 20}) for each in book().all(PsiPower)))
    dice = RandomDice(3)
    for sheet in (cinderkin, adept, *(priest(100, each.slug) for each in book().all(Cult))):
        keys = Duel(sheet).moves()
        for key in (each for each in keys if each.startswith(("psi:", "wonder:", "inborn:"))):
            duel = Duel(sheet.copied())
            duel.make(duel.moves()[key], duel.hero, dice, {"modifier": 200})
            assert duel.told
