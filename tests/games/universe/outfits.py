"""Sheets, procedures and fights for the tests of gear and combat."""

from functools import cache

from rules.engine.conflict import FOES, HEROES, Battle, Deed, Fighter, turns
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.games.universe.combat.feature import UniverseConflict
from rules.games.universe.combat.state import Footing
from rules.games.universe.game import GAME
from rules.games.universe.gear import kit
from rules.games.universe.gear.catalogue import article
from rules.games.universe.gear.kinds import Attire
from rules.games.universe.gear.state import Item
from rules.games.universe.sheet import UniverseSheet

book = cache(GAME.read_book)
CONFLICT = UniverseConflict()


def equipped(*gear, skills=None, money=0, **scores):
    """Every rating is 5, and Mental Power 2, unless given. Attire is worn, and the rest carried."""
    sheet = UniverseSheet(name="Ada", skills=skills or {}, money=money)
    sheet.scores |= {name.replace("_", "-"): score for name, score in scores.items()}
    for slug in gear:
        kit.give(book(), sheet, slug)
    for item in sheet.kit.items.values():
        item.place = "worn" if isinstance(article(book(), item.name), Attire) else "carried"
    return sheet


def as_typed(values):
    return {name: str(value) for name, value in values.items()}


def play(procedure, sheet, *answers, faces=(), about="", rules=None):
    """A string answers a choice, and a list a pick. The story is returned."""
    run, dice = (
        Run(GAME.procedures[procedure], Tale(rules or book(), sheet, about)),
        ScriptedDice(faces),
    )
    for answer in answers:
        typed = {"choice": answer} if isinstance(answer, str) else answer
        typed = {f"pick:{each}": 1 for each in typed} if isinstance(typed, list) else typed
        run.answer(run.prompt.key, as_typed(typed), dice)
    assert run.prompt is None
    dice.finish()
    return " ".join(told.text for told in run.tale.story)


def chance(sheet, key, **typed):
    subject = GAME.checks.subject(book(), sheet, key)
    situation = read_answer(GAME.checks.situation(book(), subject), as_typed(typed))
    return GAME.checks.check(book(), subject, situation).chance


class Duel:
    """Unless the settings say otherwise, the hero has the first round's initiative."""

    def __init__(self, hero, foe=None, hexes=0, faces=(), state=None, **settings):
        self.battle = Battle(book())
        typed = as_typed({"opening": "party-first", **settings})
        self.battle.settings = read_answer(CONFLICT.settings(book()), typed)
        self.battle.zones = CONFLICT.zones(book(), self.battle.settings)
        self.hero = Fighter("1", "Ada", hero, Footing(), side=HEROES, player=True)
        self.foe = Fighter(
            "2", "Foe", foe or equipped(), state or Footing(), side=FOES, position=hexes
        )
        self.foe.craft = state is not None
        self.battle.fighters = {"1": self.hero, "2": self.foe}
        turns.begin(CONFLICT, self.battle, ScriptedDice(faces))

    def join(self, sheet=None, *, vehicle="", side=FOES, hexes=0):
        key = str(len(self.battle.fighters) + 1)
        state = Footing(vehicle=Item(name=vehicle) if vehicle else None)
        fighter = Fighter(key, vehicle or key, sheet or equipped(), state, side=side)
        fighter.position, fighter.craft = hexes, bool(vehicle)
        self.battle.fighters[key] = fighter
        return fighter

    def move(self, key, actor=None):
        return next(m for m in CONFLICT.moves(self.battle, actor or self.hero) if m.key == key)

    def deed(self, move, actor, typed):
        if refusal := move.barred or turns.hindrance(CONFLICT, self.battle, actor, move):
            raise RuleError(refusal)
        if move.targets == []:
            raise RuleError("There is nobody to choose.")
        deed = Deed(self.battle, actor, list(move.targets or ())[: typed.get("targets", 1)])
        deed.values = read_answer(move.fields(deed), as_typed(typed))
        return deed

    def check(self, key, actor=None, **typed):
        move = self.move(key, actor)
        return move.check(self.deed(move, actor or self.hero, typed))

    def make(self, move, actor, dice, typed):
        deed = self.deed(move, actor, typed)
        check = move.check(deed)
        turns.make(CONFLICT, move, deed, check and check.roll(dice), dice)

    def do(self, key, *faces, actor=None, **typed):
        dice = ScriptedDice(faces)
        self.make(self.move(key, actor), actor or self.hero, dice, typed)
        dice.finish()

    def settle(self, dice):
        while self.battle.pending:
            pending = self.battle.pending.pop(next(iter(self.battle.pending)))
            self.make(
                CONFLICT.answer(self.battle, pending),
                self.battle.fighters[pending.fighter],
                dice,
                {},
            )

    def confirm(self, *faces):
        self.settle(dice := ScriptedDice(faces))
        dice.finish()

    def end_turn(self, *faces):
        turns.end_turn(CONFLICT, self.battle, dice := ScriptedDice(faces))
        dice.finish()

    @property
    def waiting(self):
        return [(each.fighter, each.amount) for each in self.battle.pending.values()]
