"""Sheets, procedures and fights for the combat tests, played with scripted dice."""

from rules.engine.conflict import FOES, HEROES, Battle, Conflict, Deed, Fighter, turns
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.games.classic.combat.poise import Poise
from rules.games.classic.game import GAME
from rules.games.classic.gear.state import Item
from rules.games.classic.sheet import PHYSICAL, ClassicSheet

COMBAT = GAME.feature(Conflict)


def under(book, **options):
    return book.with_options(GAME.options(**options))


def person(*kit, wearing="", damage=(0, 0, 0), **skills):
    """Every score is 7, so no characteristic adds anything. Guns hold ten rounds."""
    sheet = ClassicSheet(skills={name.replace("_", "-"): level for name, level in skills.items()})
    items = [Item(name=name, loaded=10, grams=1) for name in kit]
    items += [Item(name=wearing, place="worn", grams=1)] if wearing else []
    sheet.kit.rows = {str(row): item for row, item in enumerate(items, 1)}
    sheet.damage |= dict(zip(PHYSICAL, damage, strict=True))
    return sheet


def scores(sheet):
    return tuple(sheet.current(slug) for slug in PHYSICAL)


def play(rules, sheet, procedure, *answers, faces=(), argument=""):
    """Each answer goes to the next step that asks something; throws are simply made."""
    dice, answers = ScriptedDice(faces), list(answers)
    run = Run(GAME.procedures[procedure], Tale(rules, sheet, argument))
    run.proceed(dice)
    while run.prompt:
        given = {} if run.prompt.template in ("throw", "roll") else answers.pop(0)
        run.answer(
            run.prompt.key, {"choice": given} if isinstance(given, str) else typed(given), dice
        )
    dice.finish()
    return " ".join(told.text for told in run.tale.story)


def typed(values):
    return {name: str(value) for name, value in values.items()}


class Fight:
    """Ann, a hero, has the first turn against Bob."""

    def __init__(self, rules, ann, bob=None, metres=12, **settings):
        told = read_answer(COMBAT.settings(rules), typed(settings))
        self.battle = Battle(rules, zones=list(COMBAT.zones(rules, told)), settings=told, round=1)
        self.ann = self.add("Ann", ann, side=HEROES, player=True, initiative=9)
        self.bob = self.add("Bob", bob or person(), position=metres, initiative=8)
        turns.give_turn(COMBAT, self.battle, self.ann, ScriptedDice([]))

    def add(self, name, sheet, state=None, side=FOES, **more):
        fighter = Fighter(name.lower(), name, sheet, state or Poise(), side=side, **more)
        self.battle.fighters[fighter.key] = fighter
        return fighter

    def vehicle(self, slug, driver=None, **more):
        recruit = COMBAT.recruit(self.battle.rules, f"vehicle:{slug}", ScriptedDice([]))
        craft = self.add(recruit.name, ClassicSheet(), recruit.state, craft=True, **more)
        if driver:
            driver.aboard, driver.station, craft.side = craft.key, "driver", driver.side
        return craft

    def move(self, key, actor=None):
        return next(m for m in COMBAT.moves(self.battle, actor or self.ann) if m.key == key)

    def deed(self, move, actor, target, answer):
        targets = [target or move.targets[0]] if move.targets is not None else []
        deed = Deed(self.battle, actor, targets, reactions={t.key: t.reaction for t in targets})
        deed.values = read_answer(move.fields(deed), typed(answer))
        return deed

    def check(self, key, target=None, **answer):
        move = self.move(key)
        return move.check(self.deed(move, self.ann, target, answer))

    def dm(self, key="weapon:1", target=None, **answer):
        return sum(modifier.value for modifier in self.check(key, target, **answer).modifiers)

    def _make(self, move, deed, faces):
        dice, check = ScriptedDice(faces), move.check(deed)
        turns.make(COMBAT, move, deed, check.roll(dice) if check else None, dice)
        dice.finish()

    def do(self, key, *faces, actor=None, target=None, **answer):
        actor = actor or self.ann
        move = self.move(key, actor)
        if reason := move.barred or turns.hindrance(COMBAT, self.battle, actor, move):
            raise RuleError(reason)
        self._make(move, self.deed(move, actor, target, answer), faces)

    def confirm(self, *faces, **answer):
        pending = self.battle.pending.pop(next(iter(self.battle.pending)))
        move = COMBAT.answer(self.battle, pending)
        self._make(
            move, self.deed(move, self.battle.fighters[pending.fighter], None, answer), faces
        )

    def end_turn(self, *faces):
        dice = ScriptedDice(faces)
        turns.end_turn(COMBAT, self.battle, dice)
        dice.finish()

    @property
    def waiting(self):
        return [(pending.fighter, pending.amount) for pending in self.battle.pending.values()]

    def public(self):
        return " ".join(said.text for said in self.battle.said if not said.secret)
