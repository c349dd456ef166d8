"""Puts each game's fixtures into the database when they have changed.

Django's `loaddata` reads the same files, but skips our validation and leaves removed rows behind.
"""

import hashlib

from django.db import transaction

from rules.engine.fixtures import fixture_files
from rules.engine.game import FIXTURES, AnyGame
from rules.games.registry import GAMES
from rules.models import Entry, Pack, Ruleset


def load_rules() -> None:
    loaded = dict(Pack.objects.filter(is_book=True).values_list("slug", "revision"))
    for slug in GAMES:
        if loaded.get(slug) != (digest := _digest(slug)):
            _load(GAMES[slug], digest)


def _digest(slug: str) -> str:
    digest = hashlib.sha256()
    # Looking in the usual place first spares importing the game.
    for path in fixture_files(FIXTURES / slug) or GAMES[slug].fixture_files:
        digest.update(path.read_bytes())
    return digest.hexdigest()


@transaction.atomic
def _load(game: AnyGame, digest: str) -> None:
    pack, _ = Pack.objects.get_or_create(slug=game.slug, is_book=True)
    pack.entries.all().delete()
    Entry.objects.bulk_create(
        Entry(pack=pack, position=position, **Entry.columns(entry))
        for position, entry in enumerate(game.read_book())
    )
    default, _ = Ruleset.objects.get_or_create(slug=game.slug, game_slug=game.slug)
    default.packs.add(pack)
    pack.mark_changed(digest)
