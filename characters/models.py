from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from rules.engine.changes import Change
from rules.engine.game import AnyGame
from rules.engine.procedure import Procedure
from rules.models import Ruleset
from rules.rulebooks import AnyRulebook, rulebook_of

NAME_LIMIT = 120


class Character(models.Model):
    """`name` and `tagline` are copies from the sheet, for lists. One with no owner is a table's.

    The sheet changes only through `characters.revisions`.
    """

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="characters"
    )
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=NAME_LIMIT)
    tagline = models.CharField(max_length=200, blank=True)
    data = models.JSONField()
    data_version = models.PositiveSmallIntegerField()
    portrait = models.FileField(upload_to="portraits", blank=True)
    archived = models.BooleanField(default=False)
    rewinds = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]
        indexes = [
            models.Index("ruleset", "owner", "archived", Lower("name"), name="characters_by_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        return self.ruleset.game

    @property
    def rules(self) -> AnyRulebook:
        return rulebook_of(self.ruleset)

    def sheet(self) -> Any:
        """A fresh copy of the game's sheet model."""
        return self.game.sheet.load(self.data)

    def set_sheet(self, sheet: Any) -> None:
        self.data, self.data_version = sheet.dump(), sheet.version
        self.name = sheet.name[:NAME_LIMIT] or "Nameless"
        self.tagline = self.game.layout.tagline(self.rules, sheet)[:200]


class Revision(models.Model):
    """Who changed a sheet, what and when. `key` is the submission that did it.

    One that is half of something larger, such as a transfer, is undone only with the rest of it,
    on the page at `joint_url`.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    what = models.CharField(max_length=200)
    data = models.JSONField(default=list)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    key = models.CharField(max_length=64, blank=True)
    joint_url = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                "character", "key", condition=~models.Q(key=""), name="one_revision_a_submission"
            )
        ]

    def __str__(self) -> str:
        return self.what

    @property
    def changes(self) -> list[Change]:
        return [Change(tuple(path), before, after) for path, before, after in self.data]


class PrivateNote(models.Model):
    """What one person has written about a character, for their own eyes."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="private_notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)
    earlier_text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("character", "author", name="one_note_a_person")]

    def __str__(self) -> str:
        return f"Notes on {self.character}"


class Draft(models.Model):
    """A procedure under way. Its inputs (`start`, `options`, `argument`, `worlds`) are frozen.

    `character` is the one that it changes, or the one that it made.
    """

    class Status(models.TextChoices):
        OPEN = "open", "Under way"
        FINISHED = "finished"
        DIED = "died"
        ABANDONED = "abandoned"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="drafts")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="drafts")
    procedure_name = models.SlugField()
    procedure_version = models.PositiveSmallIntegerField()
    argument = models.CharField(max_length=200, blank=True)
    start = models.JSONField()
    options = models.JSONField()
    worlds = models.JSONField(default=list)
    journal = models.JSONField(default=dict)
    name = models.CharField(max_length=NAME_LIMIT, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    rewinds = models.PositiveIntegerField(default=0)
    key = models.CharField(max_length=64, blank=True)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated"]

    def __str__(self) -> str:
        return f"{self.procedure.title}: {self.name}" if self.name else self.procedure.title

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.pk])

    @property
    def procedure(self) -> Procedure[Any, Any]:
        return self.ruleset.game.procedures[self.procedure_name]
