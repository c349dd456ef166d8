"""A ruleset's `Rulebook`, from packs that each process parses once per revision."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rules.engine import rulebook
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
    stack = Pack.objects.filter(rulesets=ruleset_id)
    packs = [_parsed(pack.pk, game, pack.revision) for pack in stack]
    return rulebook.Rulebook(GAMES[game].options.model_validate(dict(options)), packs)


@lru_cache(maxsize=1024)
def _parsed(pack_id: int, game: str, revision: str) -> rulebook.Pack:
    rows = list(Entry.objects.filter(pack=pack_id))
    hidden = [(row.kind, row.slug) for row in rows if row.hidden]
    return rulebook.Pack((row.parsed(GAMES[game]) for row in rows), hidden)
