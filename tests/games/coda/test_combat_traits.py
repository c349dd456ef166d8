import pytest

from rules.engine.conflict import turns
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.games.coda.combat import fray
from rules.games.coda.combat.kinds import Maneuver
from tests.games.coda.duelling import CONFLICT, Duel, armed, swordsman
from tests.games.coda.making import book, person

SWORD = "Armed Combat: Blades (Longsword)"


def added(check, origin):
    return sum(each.value for each in check.modifiers if each.origin == origin)


def boxer(*traits):
    return person({"Unarmed Combat: Boxing": 4, "Unarmed Combat: Brawling": 4}, traits)


def test_courage_raises_a_dodge_by_three_a_point():
    duel = Duel(swordsman())
    duel.do("dodge", 4, 5, actor=duel.foe)
    for _ in range(2):
        duel.do("courage-dodge", actor=duel.foe)
    assert (duel.check("attack:longsword").target, duel.foe.sheet.courage_spent) == (15, 2)


def test_courage_raises_initiative_before_ones_turn():
    duel = Duel(person())
    duel.do("courage-initiative", actor=duel.foe)
    assert duel.foe.initiative == 5
    assert "courage-initiative" not in duel.moves()


@pytest.mark.parametrize(("faces", "spent", "hurt"), [((2, 1, 1, 1), 0, [8]), ((3, 3), 2, [])])
def test_courage_goes_on_a_parry_only_if_it_saves_it(faces, spent, hurt):
    duel = Duel(swordsman(), swordsman())
    duel.foe.reaction = "parry"
    duel.do("resolute", actor=duel.foe)
    duel.do("attack:longsword", 6, 5, *faces, modifier=2 if hurt == [] else 3)
    assert (duel.foe.sheet.courage_spent, duel.waiting) == (spent, hurt)


def test_both_sides_of_a_contest_answer_each_others_courage():
    duel = Duel(person(), person(courage_spent=2))
    for fighter in (duel.hero, duel.foe):
        duel.do("resolute", actor=fighter)
    duel.do("contest-of-wills", 2, 2, 3, 3)
    assert (duel.hero.sheet.courage_spent, duel.foe.sheet.courage_spent) == (2, 3)
    assert duel.foe.state.marks == 1


def test_courage_saves_a_fighters_own_roll():
    duel = Duel(person({"Athletics: Run": 1}), yards=60)
    duel.do("resolute")
    duel.do("run", 1, 1)
    assert (duel.hero.sheet.courage_spent, duel.hero.position) == (1, 6 * 5 / 3)


def test_two_courage_buy_off_a_degree_of_a_called_shot():
    duel = Duel(swordsman())
    duel.do("resolute", actor=duel.foe)
    shot = {"maneuver": "called-shot", "location": "head", "modifier": 19}
    duel.do("attack:longsword", 5, 5, 1, 1, 1, 1, **shot)
    assert (duel.waiting, duel.foe.state.bleeding, duel.foe.sheet.courage_spent) == ([10], 1, 2)


@pytest.mark.parametrize(
    ("trait", "faces", "left"), [("lion-hearted", [5], 13 - 5), ("charmed-life", [5, 5], 6)]
)
def test_a_trait_lessens_waiting_damage(trait, faces, left):
    duel = Duel(swordsman(), person(traits=[trait]))
    duel.do("attack:longsword", 3, 3, 2, 5)
    [(_, move)] = CONFLICT.responses(duel.battle, *duel.battle.pending)
    duel.do(move.key, *faces, actor=duel.foe)
    assert duel.waiting == [left]


def test_valiant_lends_two_courage_once():
    duel = Duel(swordsman(traits=["valiant"], courage_spent=3))
    duel.do("combat-trait:valiant", 5, 5)
    duel.do("attack:longsword", 1, 1)
    duel.do("courage", 1, 1)
    assert duel.waiting
    assert "combat-trait:valiant" not in duel.moves()


@pytest.mark.parametrize(
    ("traits", "damage"),
    [
        (["cross"], 5),
        (["jab"], 2),
        (["hook", "hook"], 7),
        (["roundhouse-punch"], 8),
        (["hammer-blow"] * 4, 9),
    ],
)
def test_a_trained_punch_changes_the_damage(traits, damage):
    duel = Duel(boxer(*traits))
    duel.do("attack:unarmed", 3, 3, 4, maneuver=traits[0])
    assert duel.waiting == [damage]


def test_a_trained_maneuver_needs_its_trait():
    with pytest.raises(RuleError, match="offered"):
        Duel(boxer()).check("attack:unarmed", maneuver="jab")


def test_an_uppercut_knocks_out_at_ten_and_one_for_each_degree_past_marginal():
    duel = Duel(boxer("uppercut"))
    duel.do("attack:unarmed", 3, 4, 1, 5, 5, maneuver="uppercut")
    assert duel.foe.conditions["unconscious"].rounds == 1


def test_blunt_attacks_add_up_as_in_the_books_example():
    duel, penalties = Duel(swordsman(traits=[("blunt-attack", SWORD)])), []
    for length in (3, 4, 0, 0, 0, 0):
        if length:
            duel.do("attack:longsword", 3, 3, length - 2, maneuver="blunt-attack")
        penalties.append(added(fray.attempt(duel.battle, duel.foe, fray.STRENGTH, 10), "Stunned"))
        for _ in range(2):
            turns.end_turn(CONFLICT, duel.battle, RandomDice(1))
    assert penalties == [-5, -10, -10, -5, -5, 0]


@pytest.mark.parametrize(("about", "aim"), [(SWORD, 2), ("Armed Combat: Axes", 1)])
def test_dead_aim_doubles_aim_with_its_weapon_alone(about, aim):
    duel = Duel(swordsman(traits=[("dead-aim", about)]))
    duel.do("aim")
    assert added(duel.check("attack:longsword"), "Aim") == aim


def test_rapid_attack_and_capable_ease_the_third_action():
    duel = Duel(boxer("rapid-attack", "mercenary-capable"))
    duel.hero.state.round.actions = 2
    check = duel.check("attack:unarmed")
    assert (added(check, "Extra actions"), added(check, "Capable")) == (-3, 2)


def test_the_off_hand_strikes_once_a_round_for_free_at_eight_more():
    duel = Duel(swordsman(traits=[("two-weapon-fighting", SWORD)]))
    assert duel.check("attack:longsword", maneuver="off-hand-attack").target == 18
    duel.do("attack:longsword", 1, 1, maneuver="off-hand-attack")
    assert duel.hero.actions == 2
    with pytest.raises(RuleError, match="once a round"):
        duel.check("attack:longsword", maneuver="off-hand-attack")


def test_a_second_shot_follows_a_first_at_three_more():
    duel = Duel(armed("Revolver", traits=[("double-fire", "Ranged Combat: Guns")]), yards=10)
    with pytest.raises(RuleError, match="straight after"):
        duel.check("attack:revolver", maneuver="second-shot")
    duel.do("attack:revolver", 1, 1)
    assert duel.check("attack:revolver", maneuver="second-shot").target == 13


def test_a_lunge_reaches_three_yards_and_forbids_a_dodge():
    duel = Duel(swordsman(traits=["lunge", "deliberate-attack"]), yards=3)
    duel.do("attack:longsword", 4, 4, 1, 1, maneuver="lunge", deliberate=2)
    assert duel.waiting == [2 + 4 + 2 + 3 + 2]
    assert duel.moves()["dodge"].barred


def test_swift_strike_wins_an_action_or_forfeits_the_extra_ones():
    duel = Duel(person(traits=["mercenary-swift-strike"] * 2))
    duel.do("ability:mercenary-swift-strike", 3, 4)
    assert duel.hero.actions == 3
    duel.do("ability:mercenary-swift-strike", 4, 4)
    assert fray.overreach(duel.hero, 4)


@pytest.mark.parametrize("maneuver", [each for each in book().all(Maneuver) if each.trait])
def test_every_trained_maneuver_can_land(maneuver):
    gun = maneuver.slug == "second-shot"
    bare = any("Unarmed" in each for each in maneuver.skills)
    key = f"attack:{'revolver' if gun else 'unarmed' if bare else 'longsword'}"
    hero = armed(
        "Revolver", "Longsword", ranks={"Unarmed Combat: Aikijutsu": 8}, traits=[maneuver.trait]
    )
    duel = Duel(hero, yards=2)
    duel.hero.state.round.shot = duel.foe.key
    duel.make(
        duel.moves()[key], duel.hero, RandomDice(1), {"maneuver": maneuver.slug, "modifier": 30}
    )
    assert "Tam hits Brute." in [each.text for each in duel.battle.said]
