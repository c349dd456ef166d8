"""A ruleset's `Rulebook`, from packs that each process parses once per revision."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from rules.engine import rulebook
from rules.engine.amending import Amendment, house_pack
from rules.engine.errors import RuleError
from rules.engine.game import AnyGame
from rules.games.registry import GAMES
from rules.models import Entry, Pack, Ruleset

AnyRulebook = rulebook.Rulebook[Any]


def rulebook_of(ruleset: Ruleset, options: Mapping[str, Any] | None = None) -> AnyRulebook:
    """`options` replaces the ruleset's own, for a draft or a check that froze them."""
    chosen = ruleset.options if options is None else options
    return _rulebook(ruleset.pk, ruleset.game_slug, ruleset.revision, frozenset(chosen.items()))


@lru_cache(maxsize=1024)
def _rulebook(
    ruleset_id: int, game: str, revision: str, options: frozenset[tuple[str, Any]]
) -> AnyRulebook:
    book_row, *above = Pack.objects.filter(rulesets=ruleset_id)
    book = _book(book_row.pk, game, book_row.revision)
    packs = [book, *(_house(pack.pk, game, pack.revision, book) for pack in above)]
    return rulebook.Rulebook(GAMES[game].options.model_validate(dict(options)), packs)


@lru_cache(maxsize=32)
def _book(pack_id: int, game: str, revision: str) -> rulebook.Pack:
    # A few rows at a time: the memory that all of them took would not go back to the system.
    rows = Entry.objects.filter(pack=pack_id).iterator(100)
    return rulebook.Pack(row.parsed(GAMES[game]) for row in rows)


@lru_cache(maxsize=1024)
def _house(pack_id: int, game: str, revision: str, book: rulebook.Pack) -> rulebook.Pack:
    return house_pack(book, amendments_in(Entry.objects.filter(pack=pack_id), GAMES[game]))


def amendments_in(rows: Iterable[Entry], game: AnyGame) -> Iterator[Amendment]:
    """A row that this release cannot read is passed over, so that it cannot stop a campaign."""
    for row in rows:
        try:
            entry = row.parsed(game)
        except RuleError:
            continue
        yield Amendment(entry, row.hidden, row.removed)
