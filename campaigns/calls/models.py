from django.conf import settings
from django.db import models

from campaigns.calls.records import Made
from campaigns.models import Campaign, LogEntry, Member, Removable, RemovableQuerySet, Seat
from characters.models import NAME_LIMIT, Revision

UNSEEN = "Someone unseen"


class Call(models.Model):
    """A check asked of one or more characters, in one of the game's ways.

    `terms` is the part of the situation that the caller set, and `hidden` keeps it from players.
    Everyone sees `card`. When that must leave something out, referees have `whole_card` too.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    caller = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    way = models.SlugField(db_index=False)
    title = models.TextField()
    terms = models.JSONField(default=dict)
    goal = models.JSONField(default=dict)
    hidden = models.BooleanField(default=False)
    by_player = models.BooleanField(default=False)
    is_open = models.BooleanField(default=True)
    cancelled = models.BooleanField(default=False)
    card = models.OneToOneField(LogEntry, models.CASCADE, null=True, related_name="+")
    whole_card = models.OneToOneField(LogEntry, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Part(models.Model):
    """One character's place in a call. It loses its seat if they leave the campaign."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="parts")
    place = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LIMIT)
    unseen = models.BooleanField(default=False)
    leads = models.BooleanField(default=False)
    subject = models.CharField(max_length=200)
    title = models.CharField(max_length=200)
    rolls = models.JSONField(default=list)
    out = models.BooleanField(default=False)
    awaited = models.BooleanField(default=False)

    class Meta:
        ordering = ["call_id", "place"]

    def __str__(self) -> str:
        return f"{self.name}: {self.title}"

    @property
    def public_name(self) -> str:
        return UNSEEN if self.unseen else self.name

    @property
    def made(self) -> list[Made]:
        return [Made.load(roll) for roll in self.rolls]


class Whisper(models.Model):
    """Private words that a member has not read yet."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="unread_whispers")
    card = models.ForeignKey(LogEntry, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Whisper for {self.member}"


class Scene(Removable):
    """The one that is not removed is pinned to the table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    title = models.CharField(max_length=80)
    note = models.TextField(blank=True)
    image = models.FileField(upload_to="scenes", blank=True)
    difficulty = models.SlugField(max_length=100, blank=True, db_index=False)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title


class Gift(models.Model):
    """A point burned on one sheet to change another. The two are undone together."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="gifts")
    given = models.OneToOneField(Revision, models.CASCADE, related_name="+")
    taken = models.OneToOneField(Revision, models.CASCADE, related_name="+")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.taken.what
