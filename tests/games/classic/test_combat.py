from fractions import Fraction

import pytest

from rules.engine.conflict import HEROES, Deed, turns
from rules.engine.dice import RandomDice, ScriptedDice, pick
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, read_answer
from rules.games.classic.bestiary.state import Beast
from rules.games.classic.combat import wrecking
from rules.games.classic.game import GAME
from rules.games.classic.psionics.state import Psionics
from rules.games.classic.sorcery.state import Sorcery
from tests.games.classic.fights import COMBAT, Fight, person, play, scores, under


@pytest.fixture(scope="module")
def fantasy(book):
    return under(book, setting="fantasy", hasty_casting=True, hero_points=True)


def gunfight(book, gun="Auto Pistol", bob=None, metres=12, **settings):
    return Fight(book, person(gun, gun_combat=0, athletics=0), bob, metres, **settings)


def test_a_hit_waits_for_confirmation_after_armour_and_hides_a_foes_numbers(book):
    fight = gunfight(book, bob=person(wearing="Jack"))
    fight.do("weapon:1", 5, 5, 3, 4)
    assert (fight.waiting, scores(fight.bob.sheet)) == ([("bob", 6)], (7, 7, 7))
    assert (fight.ann.sheet.kit.rows["1"].loaded, fight.ann.actions) == (9, 1)
    fight.confirm()
    assert scores(fight.bob.sheet) == (7, 7, 1)
    assert "Bob is wounded." in fight.public()
    assert "Endurance" not in fight.public()


@pytest.mark.parametrize(("metres", "dm"), [(0, -2), (1.5, 0), (12, 0), (13, -2), (250, -4)])
def test_distance_picks_the_range_band(book, metres, dm):
    assert gunfight(book, metres=metres).dm() == dm


def test_a_target_out_of_reach_is_refused(book):
    with pytest.raises(RuleError, match="cannot reach Bob, 251 m away"):
        gunfight(book, metres=251).dm()


def test_a_turn_is_three_minor_actions_or_two_fantasy_ones(book, fantasy):
    for rules, moves, metres in ((book, 3, 18), (fantasy, 2, 20)):
        fight = Fight(rules, person(), metres=50)
        for _ in range(moves):
            fight.do("approach")
        assert fight.ann.position == metres
        with pytest.raises(RuleError, match="more than is left"):
            fight.do("approach")


def test_only_a_dagger_strikes_twice(fantasy):
    fight = Fight(fantasy, person("Dagger", "Sword"), metres=0)
    fight.do("weapon:2", 1, 1)
    assert "Only a dagger" in fight.move("weapon:2").barred
    assert not fight.move("weapon:1").barred


def test_aim_adds_to_the_shot_or_to_its_damage(book):
    fight = gunfight(book)
    fight.ann.actions = 99
    for _ in range(7):
        fight.do("aim")
        fight.do("aim", deadly=1)
    assert fight.dm() == 6
    fight.do("weapon:1", 1, 1, 1, 1)
    assert (fight.waiting, fight.dm()) == ([("bob", 8)], 0)


def test_crouching_makes_half_cover_three_quarters(book):
    fight = gunfight(book)
    fight.bob.state.cover = "half-cover"
    assert fight.dm() == -1
    fight.bob.state.stance = "crouched"
    assert fight.dm() == -2
    fight.bob.state.cover = "full-cover"
    with pytest.raises(RuleError, match="cannot be hit"):
        fight.dm()


@pytest.mark.parametrize(("metres", "change"), [(0, 2), (3, 0), (12, 0), (50, -2)])
def test_lying_prone_helps_only_at_a_distance(book, metres, change):
    fight = gunfight(book, metres=metres)
    upright = fight.dm()
    fight.bob.state.stance = "prone"
    assert fight.dm() - upright == change


def test_a_dodge_costs_initiative_until_the_dodger_has_acted(book):
    fight = gunfight(book)
    fight.bob.reaction = "dodge"
    fight.do("weapon:1", 4, 4)
    assert (fight.waiting, COMBAT.precedence(fight.battle, fight.bob)[0]) == ([], 6)
    fight.end_turn()
    fight.end_turn()
    assert COMBAT.precedence(fight.battle, fight.bob)[0] == 8


def test_a_parry_meets_a_blade_but_not_a_bullet(book):
    ann = person("Sword", "Revolver", melee_combat=0, gun_combat=0)
    fight = Fight(book, ann, person("Sword", slashing_weapons=2), metres=2)
    fight.bob.reaction = "parry"
    assert (fight.dm("weapon:1"), fight.dm("weapon:2")) == (-2, 0)


def test_zero_gravity_caps_skill_and_punishes_recoil(book):
    ann = person("Laser Pistol", "Revolver", energy_pistol=2, slug_pistol=1, zero_g=1)
    fight = Fight(book, ann, weightless=1)
    assert (fight.dm("weapon:1"), fight.dm("weapon:2")) == (1, -1)


def test_darkness_differs_by_setting_and_smoke_is_worse_for_lasers(book, fantasy):
    assert gunfight(book, light="complete-darkness").dm() == -4
    assert gunfight(book, "Laser Pistol", air="thick-smoke").dm() == -4
    assert Fight(fantasy, person("Sword", melee_combat=0), metres=0, light="darkness").dm() == -2


def test_bursts_panic_and_suppression_spend_their_rounds(book):
    fight = gunfight(book, "Auto Rifle")
    fight.ann.actions = 9
    assert fight.dm(fire="4-sprayed") == 1
    fight.do("weapon:1", 6, 6, way="suppress")
    assert (COMBAT.precedence(fight.battle, fight.bob)[0], fight.waiting) == (6, [])
    fight.do("weapon:1", 5, 5, 1, 1, 1, 1, way="panic")
    assert (fight.waiting, fight.ann.sheet.kit.rows["1"].loaded) == ([("bob", 4)], 0)


def test_blind_fire_keeps_the_worst_two_of_three_dice(book):
    assert gunfight(book).check("weapon:1", way="blind").odds().success == Fraction(42, 216)


def test_blind_fire_is_at_level_0_even_for_the_untrained(book):
    fight = Fight(book, person("Revolver"))
    assert (fight.dm("weapon:1"), fight.dm("weapon:1", way="blind")) == (-3, 0)


def test_the_prone_shoot_at_minus_two(book):
    fight = Fight(book, person("Revolver", slug_pistol=0))
    fight.ann.state.stance = "prone"
    assert fight.dm("weapon:1") == -2


def test_a_miss_into_a_brawl_may_strike_a_friend(book):
    fight = gunfight(book)
    fight.add("Cy", person(), side=HEROES, position=12)
    fight.do("weapon:1", 4, 5, 4, 2, 2)
    assert fight.waiting == [("cy", 4)]


def test_a_grenade_weakens_with_distance_and_diving_halves_it(book):
    fight = gunfight(book, "Frag Grenade")
    fight.add("Cy", person(), position=17)
    fight.do("weapon:1", 5, 5, *[2] * 5, *[1] * 3)
    assert fight.waiting == [("bob", 10), ("cy", 3)]
    fight.confirm(duck="dive")
    fight.end_turn()
    assert (scores(fight.bob.sheet), fight.bob.state.stance) == ((7, 7, 2), "prone")
    assert fight.bob.actions == 1


def test_a_heavy_blow_floors_even_the_armoured(book):
    fight = gunfight(book, bob=person(wearing="Battle Dress"))
    fight.do("weapon:1", 6, 6, 6, 6)
    assert (fight.waiting, fight.bob.state.stance) == ([], "prone")


def test_the_winner_of_a_grapple_chooses_and_both_are_held(book):
    fight = Fight(book, person(natural_weapons=1), person(natural_weapons=0), metres=0)
    fight.do("grapple", 4, 4, 3, 3)
    fight.confirm(hold="hurt")
    assert fight.waiting == [("bob", 5)]
    assert [move.key for move in COMBAT.moves(fight.battle, fight.ann)] == ["grapple", "leave"]


def test_felling_a_foe_earns_a_frenzied_blow_and_shakes_the_rest(fantasy):
    fight = Fight(fantasy, person("Sword", slashing_weapons=1), person(damage=(7, 6, 7)), metres=0)
    fight.bob.sheet.condition.roused = True
    cy = fight.add("Cy", person())
    fight.do("weapon:1", 4, 4, 1, 1, 1)
    fight.confirm()
    assert (fight.move("weapon:1").cost, fight.move("weapon:1").barred) == (0, "")
    fight.end_turn()
    fight.end_turn()
    fight.confirm(3, 4)
    assert cy.state.morale == "Retreat"


def test_a_hero_point_is_spent_only_on_a_miss(fantasy):
    fight = Fight(fantasy, person("Dagger", melee_combat=0), metres=0)
    assert fight.check("weapon:1", heroic=1).odds().success == 1 - Fraction(7, 12) ** 2
    fight.do("weapon:1", 1, 1, 1, 2, heroic=1)
    assert fight.ann.sheet.condition.hero_points_spent == 1


def test_surprise_is_a_twelve_or_a_free_round(book, fantasy):
    fight = Fight(book, person(recon=0), surprise="heroes")
    fight.battle.round = 0
    turns.begin(COMBAT, fight.battle, ScriptedDice([3, 3, 5, 5, 2, 3]))
    assert (fight.ann.initiative, fight.bob.initiative, fight.bob.surprised) == (12, 5, False)
    fight = Fight(fantasy, person(recon=0), surprise="heroes")
    turns.begin(COMBAT, fight.battle, ScriptedDice([3, 3, 5, 5, 1, 1, 6, 6]))
    assert (fight.battle.turn, fight.bob.surprised) == ("ann", True)


def test_a_delayed_turn_can_interrupt(book):
    fight = gunfight(book)
    fight.do("delay")
    assert fight.battle.turn == "bob"
    fight.do("act-now")
    assert (fight.battle.turn, fight.ann.actions, fight.ann.initiative) == ("ann", 3, 8)


def test_a_spell_from_a_focus_is_resisted_for_less(fantasy):
    fight = Fight(fantasy, person(sorcery=1), person(wearing="Plate"))
    fight.ann.sheet.sorcery = Sorcery(foci={"1": {"spell": "pillar-of-fire", "charged": True}})
    fight.do("focus:1", *[3] * 4, 2, 2)
    assert fight.waiting == [("bob", 12)]
    fight.confirm(6, 6)
    assert (scores(fight.bob.sheet), fight.ann.sheet.sorcery.foci) == ((7, 7, 3), {})


def test_respite_heals_and_needs_haste_or_a_focus(book, fantasy):
    ann = person(sorcery=3, damage=(0, 0, 4))
    ann.sorcery = Sorcery(spells={"1": {"spell": "respite"}})
    assert "ten minutes" in Fight(book, ann).move("spell:respite").barred
    fight = Fight(fantasy, ann)
    fight.do("spell:respite", 5, 5)
    fight.confirm()
    assert scores(ann) == (7, 7, 7)


def test_psionic_assault_takes_the_mind_first(book):
    fight = Fight(book, person())
    fight.ann.sheet.psionics = Psionics(strength=12, talents={"telepathy": 2})
    fight.do("power:assault", 5, 5, 1, 4, 5)
    fight.confirm()
    assert (fight.bob.sheet.current("intelligence"), scores(fight.bob.sheet)) == (0, (7, 7, 5))
    assert COMBAT.status(fight.battle, fight.bob).words == "Unconscious"


@pytest.mark.parametrize(
    ("damage", "hits"),
    [(0, []), (3, [1]), (7, [2]), (15, [2, 1, 1]), (30, [3, 2, 1]), (42, [3, 3, 2, 1])],
)
def test_vehicle_damage_becomes_hits(book, damage, hits):
    assert wrecking.hits_for(book, damage) == hits


def test_hits_on_a_hull_that_is_gone_go_inside_and_may_blow_it_up(book):
    fight = gunfight(book, metres=50)
    speeder = fight.vehicle("speeder", fight.bob, position=50)
    wrecking.land(fight.battle, speeder, 3 + 22, "a shell")
    fight.confirm(4, 4, 3, 3, *[1] * 6)
    assert speeder.state.wear.hits == {"hull": 1, "structure": 3}
    assert (COMBAT.status(fight.battle, speeder).words, fight.waiting) == ("Wrecked", [("bob", 4)])


@pytest.mark.parametrize(("earlier", "stalled"), [(0, True), (1, False)])
def test_only_the_first_hit_on_a_power_plant_costs_a_round(book, earlier, stalled):
    fight = gunfight(book)
    speeder = fight.vehicle("speeder", fight.bob)
    speeder.state.wear.hits = {"hull": 1, "drive": 3, "power-plant": earlier}
    wrecking.batter(fight.battle, speeder, 1, ScriptedDice([2, 2]), critical=False)
    assert (speeder.state.wear.hits["power-plant"], speeder.state.stalled) == (earlier + 1, stalled)


def test_a_vehicle_is_easy_to_hit_covers_its_crew_and_can_evade(book):
    fight = gunfight(book, bob=person(wheeled_vehicle=1))
    car = fight.vehicle("ground-car", fight.bob, position=12)
    assert (fight.dm(target=car), fight.dm(target=fight.bob)) == (1, -1)
    fight.end_turn()
    fight.do("evade", 5, 5, actor=fight.bob)
    assert fight.dm(target=car) == -2


def test_a_ram_hurts_both_vehicles_and_the_damage_is_kept_for_repair(book):
    fight = Fight(book, person(wheeled_vehicle=0, mechanics=0))
    car = fight.vehicle("ground-car", fight.ann)
    raft = fight.vehicle("air-raft", position=12)
    COMBAT.begin_turn(fight.battle, fight.ann, ScriptedDice([]))
    fight.do("ram", 4, 4, 2, 2, 2, 2, target=raft, speed=31)
    assert fight.waiting == [(raft.key, 2), (car.key, 2), ("ann", 2)]
    fight.confirm(3, 3)
    fight.confirm(2, 2)
    COMBAT.end(fight.battle, ScriptedDice([]))
    assert fight.ann.sheet.condition.vehicles["ground-car"].hits == {"drive": 1}
    play(book, fight.ann.sheet, "repair-vehicle", "drive", argument="ground-car", faces=[4, 4, 1])
    assert fight.ann.sheet.condition.vehicles == {}


@pytest.mark.parametrize(("force", "waiting"), [(2, False), (6, True)])
def test_a_wagon_heeds_anti_vehicle_dice_and_an_axe_is_never_critical(fantasy, force, waiting):
    fight = Fight(fantasy, person("Battleax", melee_combat=0))
    wagon = fight.vehicle("wagon")
    fight.do("weapon:1", 4, 4, 1, 1, 1, force, target=wagon)
    assert [p.data["critical"] for p in fight.battle.pending.values()] == [False] * waiting


def test_a_chase_goes_by_advantage_and_ends_after_five_turns(book):
    fight = gunfight(book, bob=person(athletics=0), metres=999, kind="heroes")
    COMBAT.begin_round(fight.battle, ScriptedDice([3, 3, 3, 3]))
    assert fight.dm() == -2
    COMBAT.begin_round(fight.battle, ScriptedDice([3, 3, 3, 4]))
    with pytest.raises(RuleError, match="no advantage"):
        fight.dm()
    for _ in range(5):
        assert not COMBAT.status(fight.battle, fight.bob).out
        COMBAT.end_round(fight.battle, ScriptedDice([]))
    assert COMBAT.status(fight.battle, fight.bob).words == "Escaped"


def test_every_monster_comes_ready_to_attack(book):
    creatures = [foe.value for foe in COMBAT.foes(book) if foe.group == "Monsters"]
    assert len(creatures) == 95
    for slug in creatures:
        fight = Fight(book, COMBAT.recruit(book, slug, RandomDice(1)).sheet, metres=2)
        assert fight.check(COMBAT.moves(fight.battle, fight.ann)[0].key).throw == "2D6 against 8+"


def blunder(battle, actor, move, dice):
    """Make a move with any target and any choices, unless the rules refuse it."""
    if move.barred or move.targets == []:
        return False
    targets = [pick(dice, move.targets)] if move.targets else []
    reactions = {each.key: pick(dice, ["dodge", "parry", "hero", ""]) for each in targets}
    deed = Deed(battle, actor, targets, reactions=reactions)
    try:
        fields = move.fields(deed)
        choices = {f.name: pick(dice, f.options).value for f in fields if isinstance(f, Choice)}
        deed.values = read_answer(fields, choices)
        check = move.check(deed)
        assert check is None or sum(check.odds().chances.values()) == 1
        turns.make(COMBAT, move, deed, check and check.roll(dice), dice)
    except RuleError:
        return False
    return True


def brawl(book, seed):
    dice = RandomDice(seed)
    setting = ("both", "fantasy")[seed % 2]
    rules = under(book, setting=setting, hasty_casting=True, hero_points=True)
    ann = person("Auto Rifle", "Frag Grenade", "Bow, Long", "Lance", riding=1, sorcery=3)
    ann.psionics = Psionics(strength=12, talents={"telepathy": 2, "telekinesis": 4})
    ann.sorcery = Sorcery(spells={"1": {"spell": "sleep"}, "2": {"spell": "starfall"}})
    foes = COMBAT.foes(rules)
    beast = COMBAT.recruit(rules, pick(dice, foes[:95]).value, dice).sheet
    fight = Fight(rules, ann, beast, 3, kind=pick(dice, ["fight", "fight", "foes", "skirmish"]))
    slug = pick(dice, foes[95:]).value.removeprefix("vehicle:")
    fight.vehicle(slug, fight.add("Cy", person("Sword", "Shotgun")), position=3)
    battle, made = fight.battle, 0
    turns.begin(COMBAT, battle, dice)
    for _ in range(25):
        if actor := battle.fighters.get(battle.turn):
            moves = [m for m in COMBAT.moves(battle, actor) if m.key != "leave"]
            if open_moves := [m for m in moves if not turns.hindrance(COMBAT, battle, actor, m)]:
                made += blunder(battle, actor, pick(dice, open_moves), dice)
        while battle.pending:
            pending = battle.pending.pop(next(iter(battle.pending)))
            victim = battle.fighters[pending.fighter]
            assert blunder(battle, victim, COMBAT.answer(battle, pending), dice)
        if not actor or actor.actions < 2 or dice.roll(4) == 1:
            turns.end_turn(COMBAT, battle, dice)
    return battle, made


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_of_random_moves_leaves_everything_fit_to_store_and_show(book, seed):
    battle, made = brawl(book, seed)
    assert made
    for each in battle.fighters.values():
        assert COMBAT.status(battle, each).words
        assert COMBAT.state.model_validate(each.state.model_dump(mode="json")) == each.state
        assert GAME.sections(battle.rules, GAME.sheet.load(each.sheet.dump()))


def test_each_head_of_a_beast_bites_for_the_one_action(fantasy):
    beast = person(natural_weapons=0)
    beast.beast = Beast(attacks={"1": {"name": "Bite", "count": 2}})
    fight = Fight(fantasy, beast, metres=0)
    fight.do("weapon:beast:1", 1, 1)
    left = fight.ann.actions
    fight.do("weapon:beast:1", 4, 4, 3)
    assert (fight.waiting, fight.ann.actions) == ([("bob", 3)], left)
    assert fight.move("weapon:beast:1").barred


def test_a_grunt_drops_at_the_first_zero(book):
    fight = gunfight(under(book, grunts=True))
    fight.bob.minor = True
    fight.do("weapon:1", 4, 4, 3, 4)
    fight.confirm(2)
    assert COMBAT.status(fight.battle, fight.bob).out
