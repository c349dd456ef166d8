import pytest

from rules.engine.conflict import turns
from rules.engine.dice import RandomDice, pick
from rules.engine.errors import RuleError
from rules.games.coda.combat import arms, fray, kinds
from tests.games.coda.duelling import CONFLICT, Duel, armed, swordsman
from tests.games.coda.making import bonus, book, person


def test_the_lists_are_as_long_as_the_books():
    counts = {kinds.EnergySetting: 16, kinds.Grenade: 6, kinds.Shield: 3, kinds.Location: 5}
    assert {kind: len(book().all(kind)) for kind in counts} == counts
    assert sum(each.parry is not None for each in book().all(kinds.Weapon)) == 17
    assert sum(each.origin == "book" for each in book().all(kinds.Toxin)) == 8


def test_a_hit_adds_strength_and_loses_the_armor_rating():
    duel = Duel(swordsman(), armed("Chain Armor"))
    duel.do("attack:longsword", 3, 3, 2, 5)
    assert duel.waiting == [2 + 5 + 4 + 2 - 4]
    assert "Damage 13: 2d6 (2, 5) +6." in [line.text for line in duel.battle.said]
    duel.make(CONFLICT.answer(duel.battle, *duel.battle.pending.values()), duel.foe, None, {})
    assert CONFLICT.status(duel.battle, duel.foe).words == "Dazed"


def test_damage_explodes():
    duel = Duel(swordsman())
    duel.do("attack:longsword", 3, 3, 6, 6, 6, 2)
    assert duel.waiting == [20 + 4 + 2]


@pytest.mark.parametrize(
    ("mine", "theirs", "tn"), [("medium", "large", 8), ("large", "medium", 12)]
)
def test_each_size_of_difference_moves_the_tn_by_two(mine, theirs, tn):
    assert Duel(person(size=mine), person(size=theirs)).check("attack:unarmed").target == tn


def test_a_mammoth_reaches_four_yards():
    assert Duel(person(size="mammoth"), yards=4).check("attack:unarmed")
    with pytest.raises(RuleError, match="out of reach"):
        Duel(person(), yards=4).check("attack:unarmed")


def test_actions_past_two_cost_five_more_each_and_end_at_five():
    duel, penalties = Duel(person()), []
    for _ in range(5):
        modifiers = duel.check("attack:unarmed").modifiers
        penalties.append(sum(m.value for m in modifiers if m.origin == "Extra actions"))
        duel.do("attack:unarmed", 1, 1)
    assert penalties == [0, 0, -5, -10, -15]
    assert "at most 3" in duel.moves()["attack:unarmed"].barred


def test_a_walk_as_the_third_action_is_an_agility_test_at_five():
    duel = Duel(person(), yards=30)
    duel.do("walk")
    duel.do("walk")
    assert (duel.hero.position, duel.check("walk").target) == (12, 5)


def test_courage_turns_a_miss_into_a_hit():
    duel = Duel(swordsman())
    duel.do("attack:longsword", 1, 1)
    duel.do("courage", 1, 1)
    assert (duel.hero.sheet.courage_spent, duel.waiting) == (2, [8])
    assert "courage" not in duel.moves()


def test_a_dodge_raises_defense_for_the_round_and_costs_an_action_of_the_coming_turn():
    duel = Duel(swordsman())
    duel.do("dodge", 6, 6, 3, actor=duel.foe)
    assert duel.check("attack:longsword").target == 15
    turns.end_turn(CONFLICT, duel.battle, RandomDice(1))
    assert duel.foe.actions == 1
    turns.end_turn(CONFLICT, duel.battle, RandomDice(1))
    assert duel.check("attack:longsword").target == 10


def test_a_parry_that_matches_the_attack_stops_it():
    duel = Duel(swordsman(), swordsman())
    duel.foe.reaction = "parry"
    duel.do("attack:longsword", 4, 4, 4, 3)
    assert (duel.waiting, duel.foe.state.round.actions) == ([], 1)


def test_a_power_attack_trades_defense_for_damage():
    duel = Duel(swordsman())
    duel.do("attack:longsword", 2, 1, 1, 1, maneuver="power-attack", power=3)
    assert (duel.waiting, duel.hero.actions, duel.hero.state.round.exposed) == ([14], 0, 2)


def test_a_superior_shot_to_the_head_bleeds_a_wound_level_a_round():
    duel = Duel(swordsman())
    shot = {"maneuver": "called-shot", "location": "head", "modifier": 14}
    duel.do("attack:longsword", 5, 5, 1, 1, 1, 1, **shot)
    for _ in range(2):
        turns.end_turn(CONFLICT, duel.battle, RandomDice(1))
    assert duel.waiting == [4 + 4 + 2, 7]


@pytest.mark.parametrize(("yards", "tn"), [(5, 8), (30, 10), (60, 12), (150, 14), (181, 18)])
def test_range_moves_the_tn(yards, tn):
    assert Duel(armed("Longbow"), yards=yards).check("attack:longbow").target == tn


def test_a_bow_is_reloaded_between_shots():
    duel = Duel(armed("Longbow"), yards=20)
    duel.do("attack:longbow", 1, 1)
    with pytest.raises(RuleError, match="reloaded"):
        duel.check("attack:longbow")
    duel.do("ready:longbow")
    assert duel.check("attack:longbow").target == 10


def test_a_stun_setting_knocks_out_whoever_fails_stamina():
    duel = Duel(armed("Beam Pistol"), yards=10)
    duel.do("attack:beam-pistol", 6, 5, 4, 5, modifier=1)
    assert (duel.foe.conditions["unconscious"].rounds, duel.waiting) == (50, [])


def test_fear_follows_the_margin_and_hampers_every_test():
    duel = Duel(person(ranks={"Influence": 1}))
    duel.do("cause-fear", 5, 5, 2, 3)
    assert duel.foe.state.fear == "unnerved"
    assert fray.attempt(duel.battle, duel.foe, fray.STRENGTH, 10).modifiers[-1].value == -4


def test_one_who_delays_acts_again_after_the_rest():
    duel = Duel(person())
    duel.do("delay")
    assert duel.battle.turn == "2"
    turns.end_turn(CONFLICT, duel.battle, RandomDice(1))
    assert (duel.battle.round, duel.battle.turn, duel.hero.actions) == (1, "1", 2)


def test_a_hauberk_slows_swiftness_by_its_rating():
    assert bonus(armed("Chain Hauberk"), "combat:dodge") == -5


@pytest.mark.parametrize("foe", [each.slug for each in book().all(kinds.Foe)])
def test_every_foe_can_make_any_move_or_is_told_why_not(foe):
    dice, entry = RandomDice(len(foe)), book().get(kinds.Foe, foe)
    duel, made = Duel(arms.sheet_of(book(), entry), swordsman()), 0
    assert len(arms.weapons(book(), duel.hero.sheet)) > 1 or entry.natural
    for maneuver in book().all(kinds.Maneuver):
        for move in [*list(duel.moves().values())[:1], pick(dice, list(duel.moves().values()))]:
            duel.hero.state.round.actions = 0
            try:
                if not move.barred:
                    duel.make(move, duel.hero, dice, {"maneuver": maneuver.slug, "modifier": 9})
                    made += 1
            except RuleError:
                pass
    assert made > 5


def test_a_run_covers_five_feet_a_point_and_a_jog_half_that():
    duel = Duel(person({"Athletics: Run": 3}), yards=60)
    duel.do("jog", 4, 5)
    assert duel.hero.position == 12 * 5 / 3 / 2
    duel.hero.state.round.actions = 0
    duel.do("run", 4, 5)
    assert duel.hero.position == 10 + 20


def test_a_superior_arrow_gains_a_die_for_every_four_ranks():
    duel = Duel(armed("Longbow", ranks={"Ranged Combat: Bows": 8}), yards=20)
    duel.do("attack:longbow", 4, 4, 1, 2, 3, 4)
    assert duel.waiting == [10]


def test_a_sprint_goes_half_as_far_again_as_a_run_and_takes_the_round():
    duel = Duel(person({"Athletics: Run": 3}), yards=100)
    duel.do("sprint", 4, 5)
    assert duel.hero.position == 12 * 5 * 1.5 / 3
    assert duel.moves()["walk"].barred


def test_cover_takes_its_hardness_off_a_shot_until_it_breaks():
    duel = Duel(person(), yards=10)
    duel.do("take-cover", cover="thin-wooden-door")
    shots = [fray.past_cover(duel.battle, duel.hero, points) for points in (5, 9, 8, 8)]
    assert shots == [0, 3, 2, 8]


def test_moving_gives_up_cover():
    duel = Duel(person(), yards=10)
    duel.do("take-cover", cover="worked-stone-wall")
    duel.do("walk")
    assert not duel.hero.state.cover


def test_a_rider_goes_twelve_yards_and_shoots_at_four_more():
    duel = Duel(armed("Longbow"), yards=40)
    afoot = duel.check("attack:longbow").target
    duel.do("mount")
    assert duel.check("attack:longbow").target == afoot + 4
    duel.do("walk")
    assert duel.hero.position == 12
