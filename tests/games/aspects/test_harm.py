"""On 4d7, σ 0 is 16, σ 1 begins at 17, σ 2 at 21, σ −2 at 8 and σ −3 at 5."""

from contextlib import suppress
from fractions import Fraction
from itertools import groupby, product

import pytest

from rules.engine.conflict import FOES, Battle, Deed, Fighter, turns
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.games.aspects.harm import recovery, wounds
from rules.games.aspects.harm.feature import AspectsConflict
from rules.games.aspects.harm.kinds import Foe
from rules.games.aspects.harm.state import Footing
from tests.games.aspects.table import book, jeremiah

CONFLICT = AspectsConflict()


def gear(*names):
    return {str(row): {"name": name} for row, name in enumerate(names, 1)}


class Duel:
    """Jeremiah (Unarmed +7, Physical threshold 7) goes first against one foe."""

    def __init__(self, foe="wolf", settings=None, **sheet):
        rules = book()
        settings = read_answer(CONFLICT.settings(rules), {"start": "close", **(settings or {})})
        zones = list(CONFLICT.zones(rules, settings))
        recruit = CONFLICT.recruit(rules, foe, RandomDice(1))
        self.hero = Fighter("1", "Jeremiah", jeremiah(**sheet), Footing(), player=True)
        self.foe = Fighter("2", recruit.name, recruit.sheet, Footing(), side=FOES)
        self.foe.minor, self.foe.position = recruit.minor, zones[-1].position
        self.battle = Battle(rules, {"1": self.hero, "2": self.foe}, zones, settings)
        turns.begin(CONFLICT, self.battle, ScriptedDice([7] * 4 + [1] * 4))

    def move(self, actor, key):
        return next(move for move in CONFLICT.moves(self.battle, actor) if move.key == key)

    def deed(self, actor, move, reaction="", **typed):
        deed = Deed(self.battle, actor, (move.targets or [])[:1])
        deed.reactions = {each.key: reaction for each in deed.targets}
        deed.values = read_answer(move.fields(deed), typed)
        return deed

    def check(self, actor, key, **typed):
        move = self.move(actor, key)
        return move.check(self.deed(actor, move, **typed))

    def make(self, actor, move, faces=(), **typed):
        move = self.move(actor, move) if isinstance(move, str) else move
        deed = self.deed(actor, move, **typed)
        check = move.check(deed)
        turns.make(CONFLICT, move, deed, check and check.roll(ScriptedDice(faces)), RandomDice(1))

    def confirm(self, faces=(), **typed):
        pending = self.battle.pending.pop(next(iter(self.battle.pending)))
        move = CONFLICT.answer(self.battle, pending)
        self.make(self.battle.fighters[pending.fighter], move, faces, **typed)

    def suffer(self, points, aspect="physical"):
        self.make(self.hero, "pay-the-price", aspect=aspect, points=str(points))
        self.confirm()

    @property
    def amounts(self):
        return [(each.fighter, each.amount) for each in self.battle.pending.values()]


def test_there_are_a_dozen_foes_and_each_can_make_every_attack_it_has():
    foes = book().all(Foe)
    assert len(foes) == 12
    for foe in foes:
        duel = Duel(foe.slug)
        for row in range(1, len(foe.attacks) + 1):
            assert duel.check(duel.foe, f"own:{row}", modifier="30").odds().success == 1
    assert {attack.aspect for foe in foes for attack in foe.attacks} == set(jeremiah().damage)


def test_an_attack_is_the_skill_less_the_defence_with_exact_odds():
    duel = Duel()
    hits = sum(sum(faces) + 7 - 2 >= 16 for faces in product(range(1, 8), repeat=4))
    assert duel.check(duel.hero, "bare:physical").odds().success == Fraction(hits, 7**4)


def test_the_surprised_have_no_defence_and_no_turn_in_the_first_round():
    duel = Duel(settings={"surprised": FOES})
    assert sum(each.value for each in duel.check(duel.hero, "bare:physical").modifiers) == 7
    turns.end_turn(CONFLICT, duel.battle, RandomDice(1))
    assert (duel.battle.round, duel.battle.turn, duel.foe.surprised) == (2, "1", False)


@pytest.mark.parametrize(
    ("weapon", "dealt"),
    [("knife", 1), ("broadsword", 2), ("great-axe", 3), ("enchanted-blade", 5)],
)
def test_a_tie_deals_one_and_the_weapons_size(weapon, dealt):
    arms = gear("Knife", "Broadsword", "Great Axe", "Enchanted Blade")
    duel = Duel(gear=arms, skills={"melee-combat": 0})
    duel.make(duel.hero, f"gear:{weapon}", [4, 4, 4, 3])
    assert duel.amounts == [("2", dealt)]


def test_armour_is_a_pool_that_takes_only_physical_damage():
    duel = Duel(gear=gear("Mail Shirt", "Shield"))
    for aspect in ("mental", "physical", "physical"):
        duel.make(duel.hero, "pay-the-price", aspect=aspect, points="2")
    assert duel.amounts == [("1", 2), ("1", 1)]
    assert wounds.armour(book(), jeremiah(gear=gear("Full Plate", "Shield"))) == 5


def test_a_minor_foe_is_out_once_past_any_threshold():
    duel = Duel(aspects={"social": 2}, skills={"intimidation": 1})
    duel.make(duel.hero, "bare:social", [6, 6, 5, 5])
    duel.confirm()
    assert duel.foe.sheet.damage["social"] == 3
    assert CONFLICT.status(duel.battle, duel.foe).out
    assert not duel.battle.pending


def test_hands_do_not_reach_another_zone_until_ground_is_gained():
    duel = Duel(settings={"start": "far"}, gear=gear("Bow"))
    assert ("Distance", -1) in [
        (each.origin, each.value) for each in duel.check(duel.hero, "gear:bow").modifiers
    ]
    for _ in range(2):
        assert duel.move(duel.hero, "bare:physical").barred
        duel.make(duel.hero, "gain-ground")
    assert (duel.move(duel.hero, "bare:physical").barred, duel.hero.actions) == ("", 1)


def test_a_wolf_is_offered_its_teeth_before_its_wit():
    duel = Duel()
    moves = CONFLICT.moves(duel.battle, duel.foe)
    assert [move.key for move in moves if move.group == "Strike"] == ["own:1", "bare:physical"]
    assert [group for group, _ in groupby(move.group for move in moves)] == [
        "Strike",
        "Manoeuvre",
        "Other actions",
        "The referee",
    ]


def test_a_clash_gives_up_defence_and_punishes_a_miss():
    duel = Duel()
    duel.make(duel.foe, "own:1", [2, 2, 2, 2], reaction="clash")
    assert duel.amounts == [("2", 2)]


def test_an_advantage_lasts_one_strike_and_a_guard_cancels_it():
    duel = Duel()
    duel.make(duel.hero, "secure-an-advantage", [7, 7, 7, 7])
    assert "with advantage" in duel.check(duel.hero, "bare:physical").throw
    duel.make(duel.foe, "take-defensive-action")
    duel.make(duel.hero, "bare:physical", [1, 1, 1, 1])
    assert "disadvantage" in duel.check(duel.hero, "bare:physical").throw


def test_turning_the_tide_seizes_the_turn_once_and_hands_it_back():
    duel = Duel()
    duel.make(duel.foe, "turn-the-tide")
    assert (duel.battle.turn, duel.foe.actions) == ("2", 3)
    turns.end_turn(CONFLICT, duel.battle, RandomDice(1))
    assert (duel.battle.round, duel.battle.turn) == (1, "1")
    assert "once" in duel.move(duel.foe, "turn-the-tide").barred


def test_damage_up_to_the_threshold_calls_no_trial():
    duel = Duel()
    duel.suffer(7)
    assert not duel.battle.pending


@pytest.mark.parametrize(
    ("faces", "score", "out", "doomed"),
    [
        ([4, 4, 4, 3], 3, False, False),
        ([2, 2, 2, 1], 2, True, False),
        ([1, 1, 2, 2], 2, True, True),
    ],
)
def test_face_death_two_past_the_threshold(faces, score, out, doomed):
    duel = Duel()
    duel.suffer(9)
    duel.confirm(faces)
    hero = duel.hero.sheet
    assert (hero.aspect("physical"), hero.damage["physical"]) == (score, score + 4)
    assert [each.aspect for each in hero.conditions.values()] == ["physical"]
    assert CONFLICT.status(duel.battle, duel.hero).out == out
    assert [each.referee for each in duel.battle.pending.values()] == [True] * doomed
    assert not wounds.is_lost(hero)
    if doomed:
        duel.confirm()
        assert wounds.is_lost(hero)


def test_only_conditions_of_its_own_aspect_weigh_on_a_trial():
    conditions = {"1": {"aspect": "social"}, "2": {"aspect": "social"}, "3": {"aspect": "mental"}}
    hero = jeremiah(damage={"social": 5}, conditions=conditions)
    assert sum(each.value for each in wounds.trial_check(book(), hero, "social").modifiers) == -3


def test_first_aid_heals_its_sigma_once_for_each_fight():
    duel = Duel(skills={"life-sciences": 1})
    duel.suffer(5)
    duel.make(duel.hero, "first-aid", [5, 5, 5, 5])
    assert duel.hero.sheet.damage["physical"] == 3
    assert duel.move(duel.hero, "first-aid").barred
    assert not wounds.aid_barred(Duel(**duel.hero.sheet.dump()).hero.sheet)


def run(name, hero, *answers, argument="", faces=()):
    tale = recovery.HeroTale(book(), hero, argument)
    steps, recalled, given = recovery.PROCEDURES[name].steps(tale), None, iter(answers)
    with suppress(StopIteration):
        while True:
            prompt = steps.send(recalled)
            recalled = prompt.recall(prompt.record(next(given, {}), ScriptedDice(faces)))


def offered(hero):
    return [action.label for action in recovery.section(book(), hero).actions]


def test_the_sheet_offers_only_the_recovery_that_would_help():
    assert offered(jeremiah()) == []
    hurt = jeremiah(damage={"physical": 2, "spiritual": 5})
    assert offered(hurt) == ["Face Desolation", "First Aid", "Make Camp"]


def test_camp_and_a_companions_first_aid_heal_from_the_sheet():
    hero = jeremiah(damage={"physical": 6, "mental": 1, "social": 2})
    run("make-camp", hero, {"nights": "2"})
    run("first-aid", hero, {"choice": "other"}, {"sigma": "3"})
    assert hero.damage == {"physical": 1, "mental": 0, "social": 2}
    with pytest.raises(RuleError, match="has had First Aid"):
        run("first-aid", hero)


def test_a_trial_failed_on_the_sheet_waits_for_the_referees_word():
    hero = jeremiah(damage={"mental": 5})
    run("face-trial", hero, argument="mental", faces=[1, 1, 2, 2])
    assert offered(hero) == ["The referee’s word"]
    run("settle-fate", hero, {"choice": "spared"})
    assert (hero.harm.fate, hero.aspect("mental"), hero.damage["mental"]) == ("", -1, 3)
