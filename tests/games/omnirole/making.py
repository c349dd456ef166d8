"""Rulebooks and sheets for tests that need no database."""

from functools import cache

from rules.engine.dice import ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.engine.sheet import add_row
from rules.games.omnirole.game import GAME
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.sheet import Held, OmniSheet, Training

MERCENARY_SCORES = {"strength": 13, "dexterity": 12, "health": 13, "reaction": 11, "charisma": 9}
MERCENARY_SKILLS = {
    "sword": 15,
    "shield": 15,
    "crossbow": 10,
    "riding:Horse": 12,
    "heavy-armor-fighting": 5,
    "fight-on-horseback": 10,
    "gambling": 10,
    "boxing": 10,
    "consume-alcohol": 5,
    "first-aid": 6,
    "blacksmith": 6,
}


@cache
def _read():
    return GAME.read_book()


@cache
def book(**options):
    return _read().with_options(OmniOptions(**options))


def person(skills=(), **scores):
    """Skills are given as `{"sword": 15, "riding:Horse": 12}`."""
    sheet = OmniSheet(name="Sam", budget=500)
    sheet.scores.update({name.replace("_", "-"): level for name, level in scores.items()})
    for name, level in dict(skills).items():
        skill, _, specialty = name.partition(":")
        add_row(sheet.skills, Training(skill=skill, specialty=specialty, level=level))
    return sheet


def mercenary():
    """The book's one complete character (OMNIROLE, chapter 2)."""
    sheet = person(MERCENARY_SKILLS, **MERCENARY_SCORES, willpower=11, pain_resistance=2)
    add_row(sheet.advantages, Held(slug="night-vision"))
    add_row(sheet.advantages, Held(slug="natural-protection"))
    sheet.wealth_points, sheet.money = 14, 85_000
    return sheet


def checking(sheet, key, rules=None, **typed):
    """The subject, the situation and the check, as a player's form would make them."""
    rules = rules or book()
    subject = GAME.checks.subject(rules, sheet, key)
    answer = {name: str(value) for name, value in typed.items()}
    situation = read_answer(GAME.checks.situation(rules, subject), answer)
    return subject, situation, GAME.checks.check(rules, subject, situation)


def begun(procedure, sheet=None, rules=None):
    return Run(GAME.procedures[procedure], Tale(rules or book(), sheet or OmniSheet()))


def say(run, choice=None, *, picks=(), **typed):
    answer = {name: str(value) for name, value in typed.items()}
    answer |= {f"pick:{value}": "1" for value in picks} | ({"choice": choice} if choice else {})
    run.answer(run.prompt.key, answer, ScriptedDice(()))
