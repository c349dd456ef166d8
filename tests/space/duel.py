"""Two ships, fought with the rules alone. Every throw takes exactly the faces given."""

from rules.engine.conflict import FOES, Battle, Deed, Fighter, turns
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.kinds import CommonVessel
from rules.games.classic.space import hits
from rules.games.classic.space.conflict import SpaceCombat
from rules.games.classic.space.ship import Ship
from rules.games.classic.space.state import Bearing

SPACE = SpaceCombat()
SKILLS = {
    "captain": {"leadership": 1},
    "navigator": {"navigation": 1},
    "sensors-operator": {"comms": 1},
    "pilot": {"piloting": 2},
    "turret-gunner": {"turret-weapons": 1, "screens": 1},
    "damage-control": {"mechanics": 1},
    "marine": {"tactics": 1},
}


def refit(book, slug, **parts):
    return Design.model_validate(book.get(CommonVessel, slug).design.model_dump() | parts)


class Duel:
    """`ours` has someone of average characteristics at each station, keyed by that station.
    `theirs` has a nameless crew of skill 0. Ours rolls 9 for initiative, and theirs 4."""

    def __init__(self, book, ours="frontier-trader", theirs="raider", at="short", **settings):
        asked = read_answer(SPACE.settings(book), settings)
        self.battle = Battle(book, zones=list(SPACE.zones(book, asked)), settings=asked)
        self.ours = self._ship("1", "Swan", ours, {})
        self.theirs = self._ship("2", "Crow", theirs, {"crew": "0", "range": at}, side=FOES)
        for station, skills in SKILLS.items():
            sheet = ClassicSheet(skills=skills)
            self.battle.fighters[station] = Fighter(
                station, station, sheet, Bearing(), player=True, aboard="1", station=station
            )

    def _ship(self, key, name, design, how, **more):
        book = self.battle.rules
        design = refit(book, design) if isinstance(design, str) else design
        fighter = Fighter(key, name, ClassicSheet(), Bearing(design=design), craft=True, **more)
        self.battle.fighters[key] = fighter
        SPACE.welcome(self.battle, fighter, how, ScriptedDice([]))
        return Ship(self.battle, fighter)

    def begin(self, faces=(4, 5, 2, 2)):
        self._with(faces, lambda dice: turns.begin(SPACE, self.battle, dice))
        return self

    @staticmethod
    def _with(faces, act):
        dice = ScriptedDice(faces)
        act(dice)
        dice.finish()

    def moves(self, who):
        return {move.key: move for move in SPACE.moves(self.battle, self.battle.fighters[who])}

    def _plan(self, who, move, typed):
        if move.barred:
            raise RuleError(move.barred)
        deed = Deed(self.battle, self.battle.fighters[who], list(move.targets or ())[:1])
        deed.values = read_answer(move.fields(deed), {k: str(v) for k, v in typed.items()})
        return deed, move.check(deed)

    def check(self, who, key, **typed):
        return self._plan(who, self.moves(who)[key], typed)[1]

    def dm(self, who, key, **typed):
        return sum(each.value for each in self.check(who, key, **typed).modifiers)

    def _make(self, who, move, faces, typed):
        deed, check = self._plan(who, move, typed)
        self._with(faces, lambda d: turns.make(SPACE, move, deed, check and check.roll(d), d))

    def do(self, who, key, faces=(), **typed):
        self._make(who, self.moves(who)[key], faces, typed)

    def react(self, who, action, faces=()):
        self.do(who, f"{action}:{next(iter(self.battle.pending))}", faces)

    def confirm(self, faces=(), **typed):
        pending = self.battle.pending.pop(next(iter(self.battle.pending)))
        self._make(pending.fighter, SPACE.answer(self.battle, pending), faces, typed)

    def hit(self, ship, damage, faces, **more):
        """`damage` is what passes the armour."""
        blow = hits.Blow(cause="a test", damage=[0], **more)
        blow.damage = [damage + blow.armour(ship)]
        self._with(faces, lambda dice: hits.suffer(ship, blow, dice))

    def next_round(self, faces=()):
        dice, now = ScriptedDice(faces), self.battle.round
        while self.battle.round == now:
            turns.end_turn(SPACE, self.battle, dice)
        dice.finish()

    @property
    def waiting(self):
        return list(self.battle.pending.values())

    def status(self, ship):
        return SPACE.status(self.battle, ship.fighter)
