"""Attack, defence and damage, with the examples of OMNIROLE's chapter 5."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.engine.conflict import turns
from rules.engine.dice import RandomDice, ScriptedDice, pick
from rules.engine.errors import RuleError
from rules.engine.fields import Choice
from rules.engine.sheet import add_row
from rules.games.omnirole.combat import arms, damage, defence, gear, hits, kinds, vitals
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.defence import AttackCheck, Blow, Defence, Try
from rules.games.omnirole.combat.state import NaturalAttack, StatBlock, Venom
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.game import GAME
from rules.games.omnirole.powers.state import Fitted
from tests.games.omnirole.fighting import CONFLICT, Duel, armed
from tests.games.omnirole.making import book, mercenary, person

SWORD = "attack:1:sword"
EVERY_OPTION = dict.fromkeys(
    ("hit_locations", "bleeding", "pain", "knockdown", "heavy_weapons", "second_parry"), True
)


def swordsman():
    """+80 for 2d8+2."""
    return armed(person({"sword": 10}), "sword")


def gunner(gun, specialty, level=10, **fittings):
    """+45 and 5 for each level."""
    sheet = person({f"firearms:{specialty}": level}, strength=15, dexterity=15)
    return armed(sheet, gun, **fittings)


def creature(**block):
    sheet = person()
    sheet.combat.block = StatBlock(**block)
    return sheet


def lost(attack, sheet, margin, *faces, heavy=True, parried=False, **blow):
    dice = ScriptedDice(faces)
    loss = hits.loss(
        book(), sheet, Blow(attack, **blow), margin, dice, heavy=heavy, parried=parried
    )
    dice.finish()
    return loss.lf, loss.ed


def test_the_tables_are_as_long_as_the_books():
    counts = {
        kinds.MeleeWeapon: 41,
        kinds.MissileWeapon: 17,
        kinds.Firearm: 117,
        kinds.Armor: 45 + 34,
        kinds.Ammunition: 11,
        kinds.Accessory: 5,
        kinds.Item: 10,
        kinds.TechLevel: 14,
        kinds.ReactionBand: 7,
        kinds.Panic: 15,
    }
    assert {kind: len(book().all(kind)) for kind in counts} == counts
    assert sum(1 + len(each.models) for each in book().all(kinds.Firearm)) == 127
    assert [len(each.rows) for each in book().all(kinds.Mishap)] == [10, 10, 10, 8]
    assert sum(each.chance for each in book().all(kinds.Location)) == 100


@pytest.mark.parametrize(
    ("sheet", "weapon", "dice"),
    [
        (mercenary, "sword", "3d8+1"),
        (lambda: person(strength=16), "battleaxe-one-handed", "3d8+3"),
        (lambda: person(strength=13), "battleaxe-one-handed", "3d8+2"),
        (lambda: person(dexterity=13), "dagger", "2d4+1"),
        (lambda: person(strength=3), "whip", "3d4-1"),
        (person, "throwing-spear", "(1d6+1)*2"),
    ],
)
def test_damage_follows_the_tables(sheet, weapon, dice):
    assert arms.attacks(Figures(book(), armed(sheet(), weapon)))[0].dice == dice


def test_the_mercenary_strikes_at_113_less_his_shield():
    assert Duel(armed(mercenary(), "sword")).value(SWORD) == 113
    assert Duel(armed(mercenary(), "sword", "large-shield")).value(SWORD) == 113 - 15


def test_each_missing_point_of_strength_costs_five():
    duel = Duel(armed(person({"axe": 10}), "battleaxe-one-handed"))
    assert duel.value("attack:1:battleaxe-one-handed") == 80 - 10


def test_armor_is_layered_as_in_the_book():
    mailed = armed(person(), armor=["chain-mail", "textile-armor"])
    assert gear.guard(book(), mailed, "impact") == gear.Guard(10, 10, 15)
    vests = gear.guard(book(), armed(person(), armor=["kevlar-light-tl-10"] * 2), "ballistic")
    assert (vests.protection, vests.dm) == (11, 20)
    assert (
        gear.guard(book(), armed(person(), armor=["chain-mail"]), "impact", pointed=True).protection
        == 4
    )


def test_light_and_heavy_hits_cost_what_the_book_says():
    twelve, padded = Attack("", "", "12"), armed(person(), armor=["textile-armor"])
    assert lost(twelve, person(), 55, heavy=False) == (0, 6)
    assert lost(twelve, person(), 55, heavy=False, parried=True) == (0, 5)
    assert lost(twelve, padded, 55, heavy=False) == (0, 3)
    assert lost(twelve, person(), 55) == (15, 15)


def test_edges_and_points_deepen_what_passes_the_armor_before_natural_protection():
    padded = armed(mercenary(), armor=["textile-armor"])
    assert lost(Attack("", "", "12", "cutting"), padded, 0) == (11, 12)
    assert lost(Attack("", "", "12", "impaling"), padded, 0) == (14, 15)


def test_a_margin_of_100_rolls_for_a_weak_spot():
    plated = armed(person(), armor=["heavy-plate-mail"])
    assert lost(Attack("", "", "12"), plated, 100, 55) == (18 - 7, 18 - 7)


def test_penetration_12_against_armor_6_costs_18():
    bullet = Attack("", "", "1d3", "ballistic", penetration=12, versus="ballistic")
    assert lost(bullet, armed(person(), armor=["plate-mail"]), 0, 4, 2) == (18, 18)


def test_kevlar_that_stops_a_bullet_still_bruises():
    bullet = Attack("", "", "1d3", "ballistic", penetration=10, versus="ballistic")
    assert lost(bullet, armed(person(), armor=["kevlar-light-tl-10"]), 0, 1, 2) == (0, 10)


def test_a_rubber_bullet_tires_more_than_it_wounds():
    rifle = gunner("heavy-automatic-rifle-tl-12", "Automatic rifle", ammunition="rubber")
    shot = arms.attacks(Figures(book(), rifle))[0]
    assert lost(shot, creature(armor=12), 0, 1, 3) == (3, 3 * 2 * 3)


def test_four_bullets_land_as_in_the_book():
    assert [damage.burst_hits(100, d, 4) for d in (111, 110, 100, 90, 80)] == [0, 1, 2, 3, 4]
    assert [damage.against_beams(100, n) for n in (2, 3, 4, 10)] == [150, 183, 208, 293]


def test_range_takes_the_highest_row_reached():
    values = {0.25: 50, 0.5: 40, 1: 30, 9: 5, 33: -10, 149: -45, 450: -110, 1399: -180, 1400: -190}
    assert {value: damage.range_dm(value) for value in values} == values
    assert damage.shot_dm(1, 0.2) == -30


def test_a_failed_dodge_is_a_heavy_hit_and_a_good_one_still_tires():
    duel = Duel(swordsman(), reaction="dodge")
    duel.do(SWORD, 40, 60, 3, 4)
    assert duel.waiting == ["12 LF and ED"]
    duel = Duel(swordsman(), reaction="dodge")
    duel.do(SWORD, 40, 90, 3, 4)
    assert duel.waiting == ["12 ED"]
    duel.answer()
    assert (duel.foe.sheet.combat.lf_lost, duel.foe.sheet.combat.ed_lost) == (0, 12)


def test_a_weapon_parries_once_and_a_fourth_dodge_is_halved():
    duel = Duel(swordsman(), swordsman())
    blow = Blow(arms.attacks(Figures(book(), duel.hero.sheet))[0])
    values = []
    for _ in range(5):
        planned = defence.plan(duel.battle, duel.hero, duel.foe, blow, "best")
        values.append(defence.meet(duel.hero, duel.foe, planned, ScriptedDice([50])).total - 50)
    assert values == [80, 30, 30, 30, 15]


def test_the_odds_of_a_heavy_hit_match_a_count_of_every_throw():
    def throws(depth=5):
        chains = {}
        for ends in ((11, 22), (99, 100)):
            sums = Counter({0: 1.0})
            for _ in range(depth + 3 * (ends[0] == 11)):
                again, sums = sums, Counter({f: 0.01 for f in range(1, 101) if f not in ends})
                for face in ends:
                    sums.update({face + total: p / 100 for total, p in again.items()})
            chains[ends[0]] = sums
        every = Counter({f: 0.01 for f in range(1, 99) if f not in (11, 22)})
        every.update({-total: p / 50 for total, p in chains[11].items()})
        for face in (99, 100):
            every.update({face + total: p / 100 for total, p in chains[99].items()})
        return every

    every = throws()
    heavy = sum(
        p * q
        for a, p in every.items()
        if a + 80 >= 100
        for d, q in every.items()
        if d + 70 < a + 80
    )
    check = Duel(swordsman()).check(SWORD)
    odds = AttackCheck(check.modifiers, defences=((Fraction(1), Defence((Try(70, 0),), 0)),)).odds()
    assert float(odds.chances[defence.HEAVY]) == pytest.approx(heavy, abs=1e-9)
    assert sum(odds.chances.values()) == 1


def test_someone_unaware_is_hit_heavily_by_any_success():
    odds = Duel(swordsman()).check(SWORD, approach="unaware").odds()
    assert odds.chances[defence.HEAVY] == odds.success


def test_aiming_removes_quick_fire_and_then_adds_up_to_the_skill():
    duel = Duel(gunner("rifle-tl-10", "Rifle", 6), metres=10)
    values = []
    for _ in range(4):
        values.append(duel.value("attack:1:rifle-tl-10"))
        duel.do("aim")
    assert values == [75 - 45, 75, 120, 150]


@pytest.mark.parametrize(("compensator", "values"), [(0, [80, 70, 60]), (2, [80, 80, 80])])
def test_recoil_builds_with_each_shot_of_one_action(compensator, values):
    key = "attack:1:heavy-automatic-pistol-tl-11"
    duel = Duel(gunner(key[9:], "Automatic pistol", 12, compensator=compensator), metres=10)
    seen = []
    for _ in values:
        seen.append(duel.value(key))
        duel.do(key, 5)
    assert (seen, duel.hero.actions) == (values, 1)


def test_a_burst_threatens_below_100_and_uses_its_rounds():
    duel = Duel(gunner("smg-tl-11", "SMG"), metres=10)
    assert duel.value("burst:1:smg-tl-11", rounds=4) == 95 - 25 - (16 - 10)
    duel.do("burst:1:smg-tl-11", 6, 90, 1, 1, 1, 2, rounds=4)
    assert "2 of 4 bullets" in duel.told
    assert duel.waiting == ["45 LF and ED"]
    assert duel.hero.state.fired == {"1": 4}


def test_a_crossbow_is_spanned_over_later_turns():
    duel = Duel(armed(person({"crossbow": 1}, strength=13), "heavy-crossbow"), metres=10)
    duel.do("attack:1:heavy-crossbow", 30)
    assert duel.moves()["attack:1:heavy-crossbow"].barred
    duel.do("reload:1")
    assert (duel.hero.actions, duel.hero.state.busy) == (0, 6)


def test_reach_and_range_are_enforced():
    with pytest.raises(RuleError, match="out of reach"):
        Duel(swordsman(), metres=3).check(SWORD)
    with pytest.raises(RuleError, match="carries only 20"):
        Duel(armed(person(), "throwing-knife"), metres=21).check("attack:1:throwing-knife")


def test_a_fumble_can_drop_the_weapon():
    duel = Duel(swordsman())
    duel.do(SWORD, 11, 90, 5)
    assert SWORD not in duel.moves()
    duel.do("pick-up", 60)
    assert SWORD in duel.moves()


def test_a_parry_by_200_floors_the_attacker():
    duel = Duel(swordsman(), swordsman())
    duel.do(SWORD, 20, 100, 100, 30, 93, 1, 1)
    assert "prone" in duel.hero.conditions


def test_a_feint_takes_its_margin_from_the_next_defence():
    duel = Duel(swordsman(), swordsman())
    duel.do("feint", 45, 31)
    duel.do("quick-attack", 60, 40, 1, 1)
    assert "106 against 110" in duel.told


def test_one_who_waits_can_break_in_on_the_slower():
    duel = Duel(swordsman())
    duel.hero.initiative, duel.foe.initiative = 22, 16
    duel.do("wait")
    assert duel.battle.turn == duel.foe.key
    duel.do("interrupt")
    assert (duel.battle.turn, duel.hero.actions) == (duel.hero.key, 2)


def test_a_beast_bites_and_claws_in_one_action_and_poisons_on_a_heavy_hit():
    bite = NaturalAttack(name="Bite", value=90, damage="5", venom=Venom(damage="7"))
    duel = Duel(creature(attacks={"1": bite, "2": NaturalAttack(name="Claw", times=2)}))
    duel.do("attack:own:1", 50, 10, 10)
    assert duel.waiting == ["8 LF and ED", "7 LF and ED"]
    assert [duel.moves()[f"attack:own:{n}"].cost for n in "12"] == [2, 0]


def test_lifeless_things_shrug_off_what_cannot_hurt_them():
    cut = Attack("", "", "12", "cutting")
    assert lost(cut, creature(nature="animated"), 0)[0] == 12
    assert lost(cut, creature(nature="ethereal"), 0) == (0, 0)
    assert lost(cut, creature(nature="ethereal"), 0, enchanted=True)[0] == 16
    assert lost(cut, creature(nature="swarm"), 0, 2)[0] == 2
    assert lost(Attack("", "", "12"), creature(nature="amoeba"), 0) == (0, 0)


def test_claws_make_a_fist_cut():
    sheet = person()
    add_row(sheet.powers.implants, Fitted(slug="claws"))
    assert lost(arms.attacks(Figures(book(), sheet))[0], person(), 0, 2) == (4, 4)


def test_new_characters_carry_a_weapon_that_they_have_learnt():
    for tech_level, package in ((4, "warrior"), (4, "hunter"), (11, "soldier")):
        rules = book(tech_level=tech_level)
        figures = Figures(rules, GAME.generate(rules, RandomDice(1), {"package": package}))
        best = arms.attacks(figures)[0]
        assert figures.level(best.skill, best.specialty) >= 8
        assert best.entry.tech_level <= tech_level
        assert figures.sheet.combat.armor


def brawl(seed):
    """Two people with whatever arms, making whatever moves. It gives the moves that were made."""
    dice, rules = RandomDice(seed), book(**EVERY_OPTION) if seed % 2 else book()

    def anyone():
        weapons = [pick(dice, rules.all(kind)).slug for kind in gear.WEAPON_KINDS]
        ammunition, armor = (pick(dice, rules.all(k)).slug for k in (kinds.Ammunition, kinds.Armor))
        return armed(mercenary(), *weapons, "buckler", armor=[armor], ammunition=ammunition)

    duel = Duel(anyone(), anyone(), pick(dice, [1, 1, 8]), rules)
    battle = duel.battle
    for _ in range(25):
        if battle.pending:
            pending = battle.pending.pop(next(iter(battle.pending)))
            actor, move = battle.fighters[pending.fighter], CONFLICT.answer(battle, pending)
        elif (actor := battle.fighters.get(battle.turn)) and actor.actions and duel.moves(actor):
            moves = list(duel.moves(actor).values())
            move = pick(dice, moves + [each for each in moves if each.provokes] * 2)
        else:
            turns.end_turn(CONFLICT, battle, dice)
            continue
        if move.barred or move.targets == []:
            continue
        asked = move.fields(duel.deed(move, actor, {}))
        typed = {f.name: pick(dice, f.options).value for f in asked if isinstance(f, Choice)}
        try:
            duel.make(move, actor, dice, typed)
        except RuleError as error:
            if not any(word in str(error) for word in ("reach", "carries", "charge")):
                raise
        yield move.key
    for each in battle.fighters.values():
        assert 0 <= vitals.endurance(rules, each.sheet) <= vitals.most_endurance(rules, each.sheet)
        assert CONFLICT.status(battle, each).words
        assert GAME.sections(rules, each.sheet.load(each.sheet.dump()))


def test_any_moves_with_any_arms_leave_a_sound_sheet():
    assert len({key for seed in range(6) for key in brawl(seed)}) > 12
