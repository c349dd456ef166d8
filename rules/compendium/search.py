from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from rules.engine.entries import Entry


def search(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Entries that hold every word, those with the words in their name first."""
    words = _folded(query).split()
    found = [entry for entry in entries if all(word in _text(entry) for word in words)]
    return sorted(found, key=lambda e: (-sum(w in _folded(e.name) for w in words), len(e.name)))


def _folded(text: str) -> str:
    return text.casefold().replace("-", " ")


@lru_cache(maxsize=20_000)
def _text(entry: Entry) -> str:
    return _folded(" ".join([entry.name, *_strings(entry.data())]))


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _strings(item)
