"""Sheets with nothing but what a test gives them."""

from functools import cache

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.engine.sheet import add_row
from rules.games.coda import skills
from rules.games.coda.game import GAME
from rules.games.coda.kinds import TRAITS
from rules.games.coda.naming import skill_name
from rules.games.coda.prerequisites import acquire
from rules.games.coda.sheet import Career, CodaSheet

book = cache(GAME.read_book)


def rules_with(**options):
    return book().with_options(GAME.options(**options))


def person(ranks=None, traits=(), profession=None, scores=None, **fields):
    """Every score is 7 unless given. A trait is a slug, or a slug and its subject."""
    sheet = CodaSheet(name="Tam", **fields)
    sheet.scores |= scores or {}
    for name, count in (ranks or {}).items():
        skills.learn(sheet, skill_name(name), count)
    for trait in traits:
        slug, about = (trait, "") if isinstance(trait, str) else trait
        acquire(sheet, next(filter(None, (book().find(kind, slug) for kind in TRAITS))), about)
    if profession:
        add_row(sheet.professions, Career(slug=profession))
    return sheet


def key_of(name):
    return name if name.islower() else skill_name(name).key


def check_of(sheet, name, rules=None, **typed):
    rules = rules or book()
    subject = GAME.checks.subject(rules, sheet, key_of(name))
    answer = {field: str(value) for field, value in typed.items()}
    situation = read_answer(GAME.checks.situation(rules, subject), answer)
    return GAME.checks.check(rules, subject, situation)


def bonus(sheet, name, rules=None, **typed):
    return check_of(sheet, name, rules, **typed).roll(ScriptedDice([1, 1])).total - 2


def begin(procedure, sheet, rules=None):
    return Run(GAME.procedures[procedure], Tale(rules or book(), sheet))


def say(run, *choices, dice=None, **typed):
    """Answer one step for each choice, or one form."""
    for answer in [{"choice": choice} for choice in choices] or [typed]:
        run.answer(run.prompt.key, {k: str(v) for k, v in answer.items()}, dice or RandomDice(1))
    return run


def barred(run):
    return {option.value: option.barred for option in run.prompt.options}
