"""Making rulesets, and moving house entries between them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db import transaction

from rules.engine import entries
from rules.engine.game import AnyGame
from rules.games.registry import GAMES
from rules.models import Entry, Pack, Ruleset
from rules.rulebooks import rulebook_of


def default_ruleset(game: AnyGame) -> Ruleset:
    return Ruleset.objects.get(slug=game.slug)


def offered_games() -> list[AnyGame]:
    """The games that the host has not turned off."""
    off = set(
        Ruleset.objects.filter(slug__in=GAMES, turned_off=True).values_list("slug", flat=True)
    )
    return [game for game in GAMES.values() if game.slug not in off]


@transaction.atomic
def new_ruleset(game: AnyGame, options: Mapping[str, Any] | None = None) -> Ruleset:
    """The book with an empty pack of house rules on top."""
    ruleset = Ruleset.objects.create(game_slug=game.slug, options=dict(options or {}))
    ruleset.packs.add(Pack.objects.get(slug=game.slug), Pack.objects.create())
    return ruleset


@transaction.atomic
def save_house_entries(
    ruleset: Ruleset, new: Iterable[entries.Entry], *, hidden: bool = False
) -> None:
    new = list(new)
    if not new:
        return
    ruleset.lock()
    house = ruleset.packs.get(is_book=False)
    for entry in new:
        columns = {**Entry.columns(entry), "hidden": hidden, "removed": False}
        house.entries.update_or_create(kind=entry.kind, slug=entry.slug, defaults=columns)
    house.mark_changed()
    ruleset.refresh_from_db(fields=["revision"])
    rulebook_of(ruleset).check_references(new)


def house_entries_used(ruleset: Ruleset, data: Any) -> list[entries.Entry]:
    """The house entries that a sheet or a journal names, and those that they name in turn."""
    _book, *above = rulebook_of(ruleset).packs
    house = [e for pack in above for of_kind in pack.entries.values() for e in of_kind.values()]
    named = set(_words(data))
    used: list[entries.Entry] = []
    while found := [entry for entry in house if entry.slug in named and entry not in used]:
        used += found
        named |= {slug for entry in found for _kind, slug in entries.references(entry)}
    return used


def private_copy(ruleset: Ruleset, data: Any) -> Ruleset:
    """Rules for a character who leaves a table: its options, and the house entries in use."""
    copy = new_ruleset(ruleset.game, ruleset.options)
    save_house_entries(copy, house_entries_used(ruleset, data))
    return copy


def _words(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        # A slug may stand behind its kind, as in `weapon:sabre`.
        yield data.rpartition(":")[2]
    elif isinstance(data, dict):
        yield from _words([*data, *data.values()])
    elif isinstance(data, list):
        for item in data:
            yield from _words(item)
