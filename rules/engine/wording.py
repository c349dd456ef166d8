"""Small things that every game puts into words."""

from collections.abc import Iterable, Mapping


def numeral(number: int) -> str:
    """With a true minus sign, and no plus."""
    return str(number).replace("-", "−")


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count:,}"


def listed(words: Iterable[str]) -> str:
    """As in a sentence: "salt, bread and iron"."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def joined(*parts: str) -> str:
    """The parts of a hint on one line, less any that are blank."""
    return " · ".join(filter(None, parts))


def all_of(claims: Mapping[str, object]) -> list[str]:
    """The words whose conditions hold, such as a fighter's marks."""
    return [words for words, holds in claims.items() if words and holds]


def first_of(reasons: Mapping[str, object]) -> str:
    """The first reason whose condition holds, or nothing."""
    return next((reason for reason, holds in reasons.items() if holds), "")
