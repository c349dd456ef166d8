from django.conf import settings
from django.db import models

from campaigns.models.campaign import Campaign, Member
from characters.models import Character


class LogEntry(models.Model):
    """One thing that happened, numbered within its campaign.

    An entry with no `card` is a card. A reveal, an amendment or a correction is a later entry that
    points at its card, and `data` is never rewritten, except by redaction. A card's `latest`,
    `place`, `readers` and `search` are kept in step with its later entries, so that it can be
    streamed, ordered and found without them.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.SlugField(db_index=False)
    card = models.ForeignKey("self", models.CASCADE, null=True, related_name="updates")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    speaker = models.CharField(max_length=120, blank=True)
    data = models.JSONField(default=dict)
    key = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    latest = models.PositiveIntegerField(null=True)
    place = models.PositiveIntegerField(null=True)
    readers = models.TextField(blank=True)
    search = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint("campaign", "number", name="one_entry_a_number"),
            models.UniqueConstraint(
                "campaign", "key", condition=~models.Q(key=""), name="one_entry_a_submission"
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "latest"]),
            models.Index(fields=["campaign", "place"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Presence(models.Model):
    """A member has a stream open on a server process. A process that dies stops renewing it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="presences")
    process = models.CharField(max_length=32)
    renewed = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.member} on {self.process}"
