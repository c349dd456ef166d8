"""Spells in the conflict tracker."""

from rules.engine.conflict import FOES, Battle, Conflict, Deed, Fighter, Zone, turns
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.fields import read_answer
from rules.games.omnirole.combat.state import Footing
from rules.games.omnirole.game import GAME
from rules.games.omnirole.magic import alchemy, grimoire
from tests.games.omnirole.making import person
from tests.games.omnirole.test_magic import BOOK, mage

CONFLICT = GAME.feature(Conflict)


class Fight:
    """Lex, whose turn it is, and a guard with WP and HT 12."""

    def __init__(self, sheet, apart=1):
        guard = person(willpower=12, health=12)
        self.lex = Fighter("lex", "Lex", sheet, Footing(), actions=2)
        self.guard = Fighter("guard", "Guard", guard, Footing(), side=FOES, position=apart)
        fighters = {"lex": self.lex, "guard": self.guard}
        self.battle = Battle(BOOK, fighters, [Zone("Here", 0)], round=1, turn="lex")

    def move(self, key):
        return next(each for each in CONFLICT.moves(self.battle, self.lex) if each.key == key)

    def make(self, move, dice, targets=(), typed=None, actor=None):
        deed = Deed(self.battle, actor or self.lex, targets)
        deed.values = read_answer(move.fields(deed), typed or {})
        check = move.check(deed)
        turns.make(CONFLICT, move, deed, check.roll(dice) if check else None, dice)

    def do(self, key, faces, target=None, **typed):
        dice = ScriptedDice(faces)
        self.make(self.move(key), dice, [target or self.guard], typed)
        dice.finish()

    def answer(self, dice, **typed):
        pending = self.battle.pending.pop(next(iter(self.battle.pending)))
        actor = self.battle.fighters[pending.fighter]
        self.make(CONFLICT.answer(self.battle, pending), dice, (), typed, actor)

    @property
    def asked(self):
        return [(each.fighter, each.amount) for each in self.battle.pending.values()]


def test_the_watchman_resists_on_a_tie():
    for face, held in ((65, False), (64, True)):
        fight = Fight(mage(control_of_humanoids=8), apart=5)
        fight.do("spell:control-of-humanoids", [20, 50])
        fight.answer(ScriptedDice([face]))
        assert bool(fight.guard.conditions) == bool(fight.lex.sheet.magic.maintained) == held
    fight.do("end-spell:1", [])
    assert not fight.guard.conditions


def test_points_on_damage_make_a_bolt_easier_to_resist():
    fight = Fight(mage(mana_bolt=8), apart=10)
    fight.do("spell:mana-bolt", [25, 50])
    fight.answer(ScriptedDice([54, 1, 2, 3]), effect="2")
    assert fight.asked == [("guard", 6)]
    assert fight.move("spell:mana-bolt").barred


def test_a_missile_is_dodged_like_any_other():
    fight = Fight(mage(stone_missile=8), apart=10)
    fight.do("spell:stone-missile", [5, 50, 50, 6])
    assert "Guard dodges: 70 against 105." in [each.text for each in fight.battle.said]
    assert fight.asked == [("guard", 6)]


def test_a_spell_without_the_points_for_its_range_falls_short():
    fight = Fight(mage(sleep=8), apart=10)
    fight.do("spell:sleep", [5, 50])
    assert "falls short" in fight.battle.said[-1].text


def test_haste_gives_the_action_points_back():
    fight = Fight(mage(light=20))
    fight.do("spell:light", [5, 50], fight.lex, tempo="-2")
    assert fight.lex.actions == 2


def test_a_missed_touch_can_be_tried_again():
    fight = Fight(mage(healing=8))
    fight.do("spell:healing", [5, 50, 5], reverse="1")
    fight.do("touch", [90, 5, 5, 4])
    assert fight.asked == [("guard", 4)]
    assert not fight.lex.sheet.magic.maintained


def test_a_wound_can_break_concentration():
    fight = Fight(mage(light=8))
    fight.do("spell:light", [5, 50], fight.lex)
    fight.lex.sheet.combat.lf_lost = 1
    CONFLICT.end_round(fight.battle, ScriptedDice([49]))
    assert not fight.lex.sheet.magic.maintained


def test_a_potion_is_given_to_a_neighbour():
    fight = Fight(mage())
    alchemy.store(fight.lex.sheet, "healing-potion", 2, 1)
    fight.guard.sheet.combat.lf_lost = 9
    fight.do("potion:1", [3, 4])
    assert (fight.guard.sheet.combat.lf_lost, fight.lex.sheet.magic.stock) == (2, {})


def test_every_quick_spell_plays_out():
    dice = RandomDice(3)
    for each in grimoire.formulas(BOOK):
        sheet = mage(5)
        sheet.magic.bardic = 5
        grimoire.learn(sheet, each.key, 12)
        if each.spell.seconds != 2:
            continue
        fight = Fight(sheet)
        move = fight.move(f"spell:{each.key}")
        fight.make(move, dice, (move.targets or ())[: move.most_targets])
        while fight.battle.pending:
            fight.answer(dice)
        assert fight.battle.said
