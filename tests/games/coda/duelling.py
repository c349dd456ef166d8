"""Two fighters, and dice that show the faces they are given."""

from rules.engine.conflict import FOES, HEROES, Battle, Deed, Fighter, turns
from rules.engine.dice import ScriptedDice
from rules.engine.fields import read_answer
from rules.games.coda.combat.feature import CodaConflict
from rules.games.coda.combat.state import Footing
from rules.games.coda.sheet import Possession
from tests.games.coda.making import book, person

CONFLICT = CodaConflict()


def armed(*gear, **more):
    return person(gear={str(n): Possession(name=name) for n, name in enumerate(gear, 1)}, **more)


class Duel:
    """The hero has won the initiative."""

    def __init__(self, hero, foe=None, yards=0, rules=None):
        self.battle = Battle(rules or book())
        self.battle.settings = read_answer(CONFLICT.settings(book()), {})
        self.battle.zones = CONFLICT.zones(book(), self.battle.settings)
        self.hero = Fighter("1", "Tam", hero, Footing(), side=HEROES)
        self.foe = Fighter("2", "Brute", foe or person(), Footing(), side=FOES, position=yards)
        self.battle.fighters = {"1": self.hero, "2": self.foe}
        turns.begin(CONFLICT, self.battle, ScriptedDice([6, 5, 1, 1]))

    def moves(self, actor=None):
        return {move.key: move for move in CONFLICT.moves(self.battle, actor or self.hero)}

    def deed(self, move, actor, typed):
        deed = Deed(self.battle, actor, list(move.targets or ())[:1])
        deed.values = read_answer(move.fields(deed), {k: str(v) for k, v in typed.items()})
        return deed

    def check(self, key, **typed):
        move = self.moves()[key]
        return move.check(self.deed(move, self.hero, typed))

    def make(self, move, actor, dice, typed):
        deed = self.deed(move, actor, typed)
        check = move.check(deed)
        turns.make(CONFLICT, move, deed, check and check.roll(dice), dice)

    def do(self, key, *faces, actor=None, **typed):
        dice = ScriptedDice(faces)
        self.make(self.moves(actor)[key], actor or self.hero, dice, typed)
        dice.finish()

    @property
    def waiting(self):
        return [each.amount for each in self.battle.pending.values()]


def swordsman(**more):
    return armed("Longsword", ranks={"Armed Combat: Blades": 4}, scores={"strength": 10}, **more)
