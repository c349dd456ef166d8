"""Rules as they are stored. `rules.rulebooks` turns them into the engine's `Rulebook`."""

import secrets
from typing import Any

from django.db import connection, models
from django.urls import reverse

from marchen.web.prepared import Prepared
from rules.engine import entries
from rules.engine.fixtures import build_entry
from rules.engine.game import AnyGame
from rules.games.registry import GAMES


def new_token() -> str:
    return secrets.token_hex(8)


class PackManager(models.Manager["Pack"]):
    def get_by_natural_key(self, slug: str) -> "Pack":
        return self.get(slug=slug)


class Pack(models.Model):
    """A game's book, whose slug is the game's, or the house rules that lie on top of it.

    `revision` changes whenever an entry does. A book's is the hash of its fixtures.
    """

    slug = models.SlugField(unique=True, default=new_token)
    is_book = models.BooleanField(default=False)
    revision = models.CharField(max_length=64, default=new_token)

    objects = PackManager()

    class Meta:
        ordering = ["-is_book", "pk"]

    def __str__(self) -> str:
        return self.slug

    def natural_key(self) -> tuple[str]:
        return (self.slug,)

    def mark_changed(self, revision: str | None = None) -> None:
        """Make every process read this pack again."""
        self.revision = revision or new_token()
        self.save(update_fields=["revision"])
        self.rulesets.update(revision=new_token())


class EntryManager(models.Manager["Entry"]):
    def get_by_natural_key(self, pack: str, kind: str, slug: str) -> "Entry":
        return self.get(pack__slug=pack, kind=kind, slug=slug)


class Entry(models.Model):
    """A `hidden` entry is not offered, but still resolves for the sheets that use it.

    A `removed` one is a house rule that was deleted, and can be restored.
    """

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="entries")
    kind = models.SlugField()
    slug = models.SlugField(max_length=100)
    name = models.CharField(max_length=120)
    source = models.CharField(max_length=200)
    origin = models.CharField(max_length=10, default="book")
    data = models.JSONField()
    position = models.PositiveIntegerField(default=0)
    hidden = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    objects = EntryManager()

    class Meta:
        ordering = ["position", "pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint("pack", "kind", "slug", name="one_entry_a_slug")]

    def __str__(self) -> str:
        return self.name

    def natural_key(self) -> tuple[str, str, str]:
        return (self.pack.slug, self.kind, self.slug)

    @staticmethod
    def columns(entry: entries.Entry) -> dict[str, Any]:
        header = entry.model_dump(include=set(entries.HEADER))
        return {**header, "kind": entry.kind, "data": entry.data()}

    def parsed(self, game: AnyGame) -> entries.Entry:
        names = [*entries.HEADER, "kind", "data"]
        return build_entry(game.kinds, {name: getattr(self, name) for name in names})


class Ruleset(models.Model):
    """A game, its options and a stack of packs. Each game has a default one, under its own slug.

    `revision` changes whenever the stack or any pack in it does. The host turns a game off on its
    default one.
    """

    slug = models.SlugField(unique=True, default=new_token)
    game_slug = models.SlugField()
    options = models.JSONField(default=dict)
    packs = models.ManyToManyField(Pack, related_name="rulesets")
    revision = models.CharField(max_length=64, default=new_token)
    turned_off = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.game.name

    def get_absolute_url(self) -> str:
        return reverse("compendium", args=[self.slug])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_slug]

    @property
    def is_default(self) -> bool:
        return self.slug == self.game_slug

    def house_rows(self) -> models.QuerySet[Entry]:
        return Entry.objects.filter(pack__rulesets=self, pack__is_book=False)

    def lock(self) -> None:
        """Take the first lock of any write at a table, so that its writes cannot deadlock.

        SQLite's transactions exclude each other already. A default ruleset is no table's own.
        """
        if connection.features.has_select_for_update and not self.is_default:
            _locked.or_404(self.pk)


@Prepared
def _locked(ruleset_id: int) -> models.QuerySet[Ruleset, int]:
    held = Ruleset.objects.select_for_update(no_key=True).filter(pk=ruleset_id)
    return held.values_list("pk", flat=True)
