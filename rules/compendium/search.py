"""Finding entries by the words that someone types."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from rules.engine.entries import Entry
from rules.models import Ruleset
from rules.rulebooks import rulebook_of

LEAST_LIKENESS = 0.8


def offered_in(ruleset: Ruleset) -> list[Entry]:
    rules = rulebook_of(ruleset)
    return [entry for kind in ruleset.game.kinds for entry in rules.all(kind)]


def search(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Entries that hold every word. Words in the name count most, then those in the shelf's."""
    words = _words(query)

    def rank(entry: Entry) -> tuple[int, int, int]:
        named, shelved = (sum(w in _folded(t) for w in words) for t in (entry.name, entry.plural))
        return -named, -shelved, len(entry.name)

    return sorted((e for e in entries if all(word in _text(e) for word in words)), key=rank)


def respelt(entries: Sequence[Entry], query: str) -> str:
    """A search that finds something, with the words that no entry holds taken for slips. It is
    blank when there is none."""
    known = {word for entry in entries for word in re.findall(r"[\w']+", _folded(entry.name))}
    words: list[str] = []
    for word in _folded(query).split():
        (stem,) = _words(word)
        is_held = any(stem in _text(entry) for entry in entries)
        near = [word] if is_held else get_close_matches(word, known, 1, LEAST_LIKENESS)
        if not near:
            return ""
        words += near
    guess = " ".join(words)
    return guess if search(entries, guess) else ""


def _words(query: str) -> list[str]:
    """Without a plural's s, so that “swords” finds a sword."""
    return [re.sub(r"(?<=\w{3})(?<!s)s$", "", word) for word in _folded(query).split()]


def _folded(text: str) -> str:
    # A phone's keyboard curls the apostrophe.
    return text.casefold().replace("-", " ").replace("’", "'")


@lru_cache(maxsize=20_000)
def _text(entry: Entry) -> str:
    return _folded(" ".join([entry.name, entry.plural, *_strings(entry.data())]))


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _strings(item)
