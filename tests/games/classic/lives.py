"""Plays the life path from a script: the answers and dice that matter, by key."""

from fnmatch import fnmatch

from rules.engine.dice import RandomDice
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.games.classic.game import GAME
from rules.games.classic.sheet import CHARACTERISTICS

PLAIN_ANSWERS = {
    "species": "human",
    "term-*/career": "_finish",
    "term-*/try": "always",
    "term-*/anagathics": "no",
    "term-*/benefit-*/table": "material",
    "term-*/table": "service-skills",
    "title": "-",
    "starting-gear": {},
}
PLAIN_DICE = {"term-*/aging": (6, 6)}


def start(book, journal=None, **options):
    rules = book.with_options(GAME.options(**options)) if options else book
    return Run(GAME.procedures["create"], Tale(rules, GAME.sheet()), journal)


def scripted(script, key):
    return next((value for pattern, value in script if fnmatch(key, pattern)), None)


class KeyedDice:
    """A step's scripted faces. Every other die shows 4."""

    def __init__(self, run, script):
        self.run, self.script, self.left = run, script, {}

    def roll(self, sides):
        key = self.run.prompt.key
        faces = self.left.setdefault(key, iter(scripted(self.script, key) or ()))
        return next(faces, min(4, sides))


def live(book, career, terms=1, *, upp="777777", answers=(), dice=(), until=None, **options):
    """Serve `terms` in a career, then follow `answers`. Keys may have wildcards."""
    run = start(book, **{"homeworlds": False, **options})
    scores = (int(digit, 16) for digit in upp)
    faces = {
        f"characteristics/{slug}": (score // 2, score - score // 2)
        for slug, score in zip(CHARACTERISTICS, scores, strict=True)
    }
    plan = {"term-1/career": career, f"term-{terms}/stay": "leave", "term-*/stay": "stay"}
    script = [*dict(answers).items(), *plan.items(), *PLAIN_ANSWERS.items()]
    source = KeyedDice(run, [*dict(dice).items(), *faces.items(), *PLAIN_DICE.items()])
    whim = RandomDice(1)
    while run.prompt and run.prompt.key != until:
        answer = scripted(script, run.prompt.key)
        if answer is None:
            answer = run.prompt.improvise(whim)
        run.answer(
            run.prompt.key, {"choice": answer} if isinstance(answer, str) else answer, source
        )
    assert until is None or run.prompt, f"{until} was never asked."
    return run


def keys(run, pattern):
    return [taken.prompt.key for taken in run.taken if fnmatch(taken.prompt.key, pattern)]


def stints(run):
    return [(s.career, s.terms, s.rank) for s in run.tale.sheet.service.careers.values()]


def options(run):
    return {option.value: option for option in run.prompt.options}


def owned(run):
    return {item.name: item.quantity for item in run.tale.sheet.kit.rows.values()}
