"""Sheets with nothing but what a test gives them, and their rolls."""

from functools import cache

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.games.universe.game import GAME
from rules.games.universe.sheet import UniverseSheet

book = cache(GAME.read_book)


def person(skills=None, scores=None, **fields):
    """Every rating is 5, and Mental Power 2, unless given."""
    sheet = UniverseSheet(name="Vera", skills=skills or {}, **fields)
    sheet.scores |= scores or {}
    return sheet


def _prepared(sheet, key, typed):
    subject = GAME.checks.subject(book(), sheet, key if ":" in key else f"task:{key}")
    answer = {name.replace("_", "-"): str(value) for name, value in typed.items()}
    situation = read_answer(GAME.checks.situation(book(), subject), answer)
    return subject, situation, GAME.checks.check(book(), subject, situation)


def check_of(sheet, key, **typed):
    """A key without a colon is a task's slug."""
    return _prepared(sheet, key, typed)[2]


def chance(sheet, key, **typed):
    return sum(modifier.value for modifier in check_of(sheet, key, **typed).modifiers)


def attempt(sheet, key, *faces, **typed):
    """Roll, and let the result act on the sheet. Every face must be used."""
    subject, situation, check = _prepared(sheet, key, typed)
    dice = ScriptedDice(faces)
    result = check.roll(dice)
    GAME.checks.settle(book(), sheet, subject, situation, result, dice)
    dice.finish()
    return result


def facts(result):
    return {fact.label: fact.value for fact in result.facts}


def begin(procedure, sheet=None, argument=""):
    return Run(GAME.procedures[procedure], Tale(book(), sheet or UniverseSheet(), argument))


def say(run, answer, *faces):
    """Answer the open step with a choice, a list of picks or a form. Give every face, or none."""
    if isinstance(answer, str):
        answer = {"choice": answer}
    elif isinstance(answer, list):
        answer = {f"pick:{value}": 1 for value in answer}
    dice = ScriptedDice(faces) if faces else RandomDice(1)
    run.answer(run.prompt.key, {name: str(value) for name, value in answer.items()}, dice)
    if faces:
        dice.finish()
    return run
