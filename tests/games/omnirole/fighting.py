"""A fight that needs no database."""

from rules.engine.conflict import FOES, HEROES, Battle, Deed, Fighter, turns
from rules.engine.dice import ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.sheet import add_row
from rules.games.omnirole.combat.feature import OmniConflict
from rules.games.omnirole.combat.state import Borne, Footing, Worn
from tests.games.omnirole.making import book, person

CONFLICT = OmniConflict()


def armed(sheet, *weapons, armor=(), **fittings):
    for slug in weapons:
        add_row(sheet.combat.weapons, Borne(weapon=slug, **fittings))
    for slug in armor:
        add_row(sheet.combat.armor, Worn(armor=slug))
    return sheet


class Duel:
    """The hero has won the initiative. Faces are given in the order in which they are rolled."""

    def __init__(self, hero, foe=None, metres=1, rules=None, reaction="best"):
        self.battle, self.reaction = Battle(rules or book()), reaction
        self.battle.settings = read_answer(CONFLICT.settings(book()), {"steady": "1"})
        self.battle.zones = CONFLICT.zones(book(), self.battle.settings)
        self.hero = Fighter("1", "Tam", hero, Footing(), side=HEROES, player=True)
        self.foe = Fighter("2", "Brute", foe or person(), Footing(), side=FOES, position=metres)
        self.battle.fighters = {"1": self.hero, "2": self.foe}
        self.battle.round = 1
        turns.give_turn(CONFLICT, self.battle, self.hero, ScriptedDice(()))

    def moves(self, actor=None):
        return {move.key: move for move in CONFLICT.moves(self.battle, actor or self.hero)}

    def deed(self, move, actor, typed):
        deed = Deed(self.battle, actor, list(move.targets or ())[:1])
        deed.reactions = {each.key: self.reaction for each in deed.targets}
        deed.values = read_answer(move.fields(deed), {k: str(v) for k, v in typed.items()})
        return deed

    def check(self, key, **typed):
        move = self.moves()[key]
        return move.check(self.deed(move, self.hero, typed))

    def value(self, key, **typed):
        return sum(each.value for each in self.check(key, **typed).modifiers)

    def make(self, move, actor, dice, typed):
        deed = self.deed(move, actor, typed)
        check = move.check(deed)
        turns.make(CONFLICT, move, deed, check and check.roll(dice), dice)

    def do(self, key, *faces, actor=None, **typed):
        dice = ScriptedDice(faces)
        self.make(self.moves(actor)[key], actor or self.hero, dice, typed)
        dice.finish()

    def answer(self, *faces):
        """Settle the first thing that waits."""
        pending, dice = (
            self.battle.pending.pop(next(iter(self.battle.pending))),
            ScriptedDice(faces),
        )
        move = CONFLICT.answer(self.battle, pending)
        self.make(move, self.battle.fighters[pending.fighter], dice, {})
        dice.finish()

    @property
    def waiting(self):
        """What waits, as "6 ED" or "15 LF and ED"."""
        return [f"{e.amount} {e.text.partition(' from')[0]}" for e in self.battle.pending.values()]

    @property
    def told(self):
        return " ".join(each.text for each in self.battle.said)
