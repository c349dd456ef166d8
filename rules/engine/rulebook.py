"""The rules in force: a game's options over a stack of packs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar, TypeVarTuple, cast
from weakref import WeakKeyDictionary

from rules.engine.entries import Entry, as_words, references
from rules.engine.errors import RuleError
from rules.engine.options import OptionsT

E = TypeVar("E", bound=Entry)
T = TypeVar("T")
About = TypeVarTuple("About")


class Pack:
    """Entries by kind and slug, and the entries of lower packs that this one hides."""

    def __init__(self, entries: Iterable[Entry], hidden: Iterable[tuple[str, str]] = ()) -> None:
        self.entries: dict[str, dict[str, Entry]] = {}
        for entry in entries:
            of_kind = self.entries.setdefault(entry.kind, {})
            if entry.slug in of_kind:
                raise RuleError(f"There are two {entry.kind} entries called {entry.slug}.")
            of_kind[entry.slug] = entry
        self.hidden = frozenset(hidden)


class Rulebook(Generic[OptionsT]):
    """An overlay, not a copy: campaigns share the parsed packs beneath their own."""

    def __init__(self, options: OptionsT, packs: Sequence[Pack]) -> None:
        self.options = options
        self.packs = tuple(packs)
        self._top_down = [pack.entries for pack in reversed(self.packs)]
        self._listed: dict[str, tuple[Entry, ...]] = {}

    def with_options(self, options: OptionsT) -> "Rulebook[OptionsT]":
        return Rulebook(options, self.packs)

    def all(self, kind: type[E]) -> tuple[E, ...]:
        """Every entry on offer, in the book's order."""
        if kind.kind not in self._listed:
            merged: dict[str, Entry] = {}
            for pack in self.packs:
                merged.update(pack.entries.get(kind.kind, {}))
            hidden = {key for pack in self.packs for key in pack.hidden}
            self._listed[kind.kind] = tuple(
                entry for entry in merged.values() if (kind.kind, entry.slug) not in hidden
            )
        return cast("tuple[E, ...]", self._listed[kind.kind])

    def lookup(self, kind: str, slug: str) -> Entry | None:
        """Hidden entries still resolve, because sheets and drafts may already use them."""
        for entries in self._top_down:
            if kind in entries and slug in entries[kind]:
                return entries[kind][slug]
        return None

    def find(self, kind: type[E], slug: str) -> E | None:
        return cast("E | None", self.lookup(kind.kind, slug))

    def get(self, kind: type[E], slug: str) -> E:
        if (entry := self.find(kind, slug)) is None:
            raise RuleError(f"These rules have no {kind.kind.replace('-', ' ')} called “{slug}”.")
        return entry

    def name(self, kind: type[Entry], slug: str) -> str:
        """An entry's name. A slug that these rules do not know stays as text."""
        entry = self.find(kind, slug)
        return entry.name if entry else as_words(slug)

    def __iter__(self) -> Iterator[Entry]:
        for pack in self.packs:
            for of_kind in pack.entries.values():
                yield from of_kind.values()

    def check_references(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            for kind, slug in references(entry):
                if self.lookup(kind, slug) is None:
                    raise RuleError(f"{entry.name} needs the {kind} “{slug}”, which is missing.")


def per_rulebook(
    build: Callable[[Rulebook[OptionsT], *About], T],
) -> Callable[[Rulebook[OptionsT], *About], T]:
    """Keep what is built for as long as its rulebook lives. It must not hold the rulebook, and
    any further arguments must have few values, as the slugs of entries do."""
    built: WeakKeyDictionary[Rulebook[OptionsT], dict[tuple[*About], T]] = WeakKeyDictionary()

    def cached(rules: Rulebook[OptionsT], *about: *About) -> T:
        try:
            return built[rules][about]
        except KeyError:
            pass
        return built.setdefault(rules, {}).setdefault(about, build(rules, *about))

    return cached
