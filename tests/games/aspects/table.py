"""What the Aspects tests share."""

from functools import cache

from rules.engine.fields import read_answer
from rules.games.aspects import GAME
from rules.games.aspects.hero import Hero

_read_book = cache(GAME.read_book)


def book(**options):
    return _read_book().with_options(GAME.options(**options))


def jeremiah(**changes):
    """The wrestler of the book's example under Competency."""
    sheet = {
        "name": "Jeremiah",
        "tech_level": 8,
        "aspects": {"physical": 3},
        "characteristics": {"stamina": 3},
        "skills": {"unarmed-combat": 1},
        "competencies": {"1": {"name": "Greco-Roman Wrestling", "area": "unarmed-combat"}},
    }
    return Hero.load(sheet | changes)


def check_of(rules, key="aspect:mental", hero=None, **answer):
    """A check whose situation is read from typed text, as a page's would be."""
    subject = GAME.checks.subject(rules, hero or jeremiah(), key)
    fields = GAME.checks.situation(rules, subject)
    assert answer.keys() <= {field.name for field in fields}
    situation = read_answer(fields, {name: str(value) for name, value in answer.items()})
    return GAME.checks.check(rules, subject, situation)
