"""Writing down what the world tables give."""

from rules.engine import tables
from rules.engine.generators import Generated, Scribe
from rules.engine.tables import Draw
from rules.games.coda.options import Rules

MOST_TRIES = 50
"""Where the book says to roll again: a house-ruled table may have no result that fits."""


def in_words(drawn: Draw) -> str:
    return ": ".join(each.text for each in drawn.chain())


def draw(rules: Rules, scribe: Scribe, slug: str, label: str, modifier: int = 0) -> Draw:
    drawn = tables.draw(rules, slug, scribe.dice, modifier)
    detail = " ".join(each.detail for each in drawn.chain() if each.detail)
    scribe.note(label, in_words(drawn), detail=detail)
    return drawn


def result(scribe: Scribe, title: str) -> Generated:
    return scribe.result(title, {each.label: each.text for each in scribe.findings})
