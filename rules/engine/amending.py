"""House rules as they lie on a book, and the faults that can be found by reading them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.engine.entries import Entry, as_words, references
from rules.engine.errors import FieldErrors, RuleError
from rules.engine.rulebook import Pack, Rulebook
from rules.engine.shapes import leaves, placed_references, shape_of, written
from rules.engine.tables import DEEPEST, MOST_DRAWS, RandomTable

Key = tuple[str, str]
Links = dict[str, dict[str, set[str]]]
"""By field, then by slug: the entries of its own kind that each entry points at."""


@dataclass(frozen=True)
class Amendment:
    """One house rule. Hiding one of the book's entries needs no writing, so `entry` is then the
    book's own. What is `removed` is kept only so that it can be restored."""

    entry: Entry
    hidden: bool = False
    removed: bool = False

    @property
    def key(self) -> Key:
        return self.entry.kind, self.entry.slug

    @property
    def is_written(self) -> bool:
        return not self.removed and (self.entry.origin == "house" or not self.hidden)


class BrokenEntryError(FieldErrors):
    """Refusals by path within the entry that `key` names."""

    def __init__(self, entry: Entry, errors: dict[str, str]) -> None:
        super().__init__(errors)
        self.key, self.name = (entry.kind, entry.slug), entry.name


def noun(kind: str) -> str:
    return kind.replace("-", " ")


def original(book: Pack, key: Key) -> Entry | None:
    return book.entries.get(key[0], {}).get(key[1])


def house_pack(book: Pack, amendments: Iterable[Amendment]) -> Pack:
    """A removed change gives way to the book. A removed addition is no longer offered, but still
    resolves for the sheets and drafts that use it."""
    entries, hidden = [], []
    for each in amendments:
        is_added = original(book, each.key) is None
        if is_added or each.is_written:
            entries.append(each.entry)
        if each.hidden or (is_added and each.removed):
            hidden.append(each.key)
    return Pack(entries, hidden)


def proofread(
    rules: Rulebook[Any], amendments: Mapping[Key, Amendment], changed: Iterable[Entry]
) -> None:
    """Refuse what is wrong with the `changed` entries under the rules that they would make."""
    book, changed = rules.packs[0], list(changed)
    gone = {k for k, each in amendments.items() if each.removed and original(book, k) is None}
    for entry in changed:
        if (entry.kind, entry.slug) in gone:
            _check_unused(entry, (each.entry for each in amendments.values() if not each.removed))
        else:
            _check_references(rules, entry, gone)
    for kind in dict.fromkeys(type(entry) for entry in changed):
        if book.entries.get(kind.kind) and not rules.all(kind):
            raise RuleError(f"The game needs at least one {noun(kind.kind)}, and this is the last.")
        _check_loops(rules, kind, [entry for entry in changed if isinstance(entry, kind)])
        if kind is RandomTable:
            _check_depth(rules)


def _check_unused(entry: Entry, others: Iterable[Entry]) -> None:
    for other in others:
        if (entry.kind, entry.slug) in references(other):
            raise RuleError(f"{other.name} uses {entry.name}. Change that first, or hide this.")


def _check_references(rules: Rulebook[Any], entry: Entry, gone: set[Key]) -> None:
    errors = {}
    for path, kind, slug in placed_references(entry):
        if (found := rules.lookup(kind, slug)) is None:
            errors[path] = f"These rules have no {noun(kind)} called {as_words(slug)}."
        elif (kind, slug) in gone:
            errors[path] = f"{found.name} has been deleted. Restore it first."
    if errors:
        raise BrokenEntryError(entry, errors)


def _own_kind(entry: Entry) -> Iterator[tuple[str, str, str]]:
    for path, leaf, slug in leaves(shape_of(type(entry)), written(entry)):
        if leaf.kind == entry.kind and not leaf.mutual:
            yield path, ".".join(step for step in path.split(".") if not step.isdigit()), slug


def _links(kind: type[Entry], packs: Iterable[Pack]) -> Links:
    links: Links = {}
    in_force = {s: e for pack in packs for s, e in pack.entries.get(kind.kind, {}).items()}
    for entry in in_force.values():
        for _path, field, slug in _own_kind(entry):
            links.setdefault(field, {}).setdefault(entry.slug, set()).add(slug)
    return links


def _loop(graph: Mapping[str, set[str]]) -> list[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(reversed(error.args[1][1:]))
    return []


def _check_loops(rules: Rulebook[Any], kind: type[Entry], changed: list[Entry]) -> None:
    for field, graph in _links(kind, rules.packs).items():
        loop = _loop(graph)
        culprit = next((entry for entry in changed if entry.slug in loop), None)
        if culprit is None:
            continue
        start = loop.index(culprit.slug)
        circle = [*loop[start:], *loop[: start + 1]]
        path = next((p for p, f, s in _own_kind(culprit) if (f, s) == (field, circle[1])), "")
        names = " → ".join(rules.name(kind, slug) for slug in circle)
        raise BrokenEntryError(culprit, {path: f"This goes round in a circle: {names}."})


def _check_depth(rules: Rulebook[Any]) -> None:
    @cache
    def most_draws(slug: str, depth: int) -> int:
        table = rules.find(RandomTable, slug)
        if depth > DEEPEST or table is None:
            return MOST_DRAWS + 1 if table else 0
        return 1 + max(sum(most_draws(s, depth + 1) for s in row.then) for row in table.rows)

    for table in rules.packs[-1].entries.get(RandomTable.kind, {}).values():
        if most_draws(table.slug, 1) > MOST_DRAWS:
            raise RuleError(
                f"One roll may go {DEEPEST} tables deep and use {MOST_DRAWS} in all, "
                f"and a roll on {table.name} could go further."
            )
