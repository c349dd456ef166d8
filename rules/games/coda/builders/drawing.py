"""What the generators of worlds and cultures share."""

from rules.engine.generators import Generated, Scribe

MOST_TRIES = 50
"""Where the book says to roll again: a house-ruled table may have no result that fits."""


def result(scribe: Scribe, title: str) -> Generated:
    return scribe.result(title, {each.label: each.text for each in scribe.findings})
