from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.log.audience import Audience
from campaigns.models import Campaign, LogEntry, Member, Removable, RemovableQuerySet

TITLE_LIMIT = 120


class Note(Removable):
    """A page of the journal as it stands now, numbered within its campaign.

    `name` is the title as links match it, and `links` holds the names that the text links to.
    `card` announces it in the log once it is shared, which makes it a handout.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    title = models.CharField(max_length=TITLE_LIMIT)
    text = models.TextField(blank=True)
    readers = models.TextField()
    seen_by = models.TextField(blank=True)
    communal = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField()
    card = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")

    name = models.TextField()
    links = models.TextField(blank=True)
    search = models.TextField(blank=True)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["-changed", "-number"]
        constraints = [models.UniqueConstraint("campaign", "number", name="one_note_a_number")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign_id, self.number])

    @property
    def audience(self) -> Audience:
        return Audience(self.readers, self.seen_by)


class Version(models.Model):
    """What one save held, and who could read it then. One that `clashed` never took effect."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    title = models.CharField(max_length=TITLE_LIMIT)
    text = models.TextField(blank=True)
    readers = models.TextField()
    clashed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint("note", "number", name="one_version_a_number")]

    def __str__(self) -> str:
        return self.title


class Picture(Removable):
    note = models.ForeignKey(Note, models.CASCADE, related_name="pictures")
    number = models.PositiveIntegerField()
    file = models.FileField(upload_to="journal")
    caption = models.CharField(max_length=200, blank=True)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("note", "number", name="one_picture_a_number")]

    def __str__(self) -> str:
        return self.caption or f"Picture {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("note-picture", args=[self.note.campaign_id, self.note.number, self.number])


class GameSession(models.Model):
    """A sitting at the table: the log from entry `first` to entry `last`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=80, blank=True)
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField(null=True)
    started = models.DateTimeField(auto_now_add=True)
    ended = models.DateTimeField(null=True)
    summary = models.OneToOneField(Note, models.SET_NULL, null=True, related_name="session")

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint("campaign", "number", name="one_game_session_a_number"),
            models.UniqueConstraint(
                "campaign", condition=models.Q(last=None), name="one_game_session_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")

    def get_absolute_url(self) -> str:
        return reverse("recap", args=[self.campaign_id, self.number])

    @property
    def span(self) -> models.Q:
        """Its log entries."""
        since = models.Q(number__gte=self.first)
        return since & models.Q(number__lte=self.last) if self.last else since

    def holds(self, number: int) -> bool:
        return self.first <= number <= (self.last or number)


class Bookmark(models.Model):
    """A member has seen the log as far as `seen`. Their present visit began at `since`."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="bookmark")
    since = models.PositiveIntegerField(default=0)
    seen = models.PositiveIntegerField(default=0)
    looked = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.member} at {self.seen}"


class Webhook(models.Model):
    """A Discord channel. No host is stored, so nothing here can send a request elsewhere."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    hook = models.CharField(max_length=20)
    token = models.CharField(max_length=100)
    stopped = models.BooleanField(default=False)
    delivered = models.DateTimeField(null=True)
    failed = models.DateTimeField(null=True)
    failure = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"discord.com/api/webhooks/…{self.hook[-4:]}/…"
