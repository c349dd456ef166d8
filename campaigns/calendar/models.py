import secrets

from django.db import models

from campaigns.company.models import Boon, Company, Transfer
from campaigns.models import Campaign, LogEntry
from characters.models import Character, Revision
from rules.engine.time import HOUR

FIRST_MORNING = 8 * HOUR
PLACE_LIMIT = 80
WHY_LIMIT = 160


class Clock(models.Model):
    """The seconds since year 1 began. A campaign has no row until its clock first moves."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="clock")
    seconds = models.FloatField()

    def __str__(self) -> str:
        return f"The clock of {self.campaign}"


def new_seed() -> int:
    return secrets.randbits(52)


class Period(models.Model):
    """A stretch of downtime. `seed` makes its preview and its commit throw the same dice, and
    `version` counts its changes, so that what is committed is what was previewed."""

    class Status(models.TextChoices):
        OPEN = "open"
        COMMITTED = "committed"
        CALLED_OFF = "called-off"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="periods")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    unit = models.SlugField(max_length=100, db_index=False)
    name = models.CharField(max_length=120)
    seconds = models.FloatField()
    place = models.CharField(max_length=PLACE_LIMIT, blank=True)
    whereabouts = models.CharField(max_length=40, blank=True)
    amenities = models.JSONField(default=list)
    seed = models.BigIntegerField(default=new_seed)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                "campaign", condition=models.Q(status="open"), name="one_open_period"
            )
        ]

    def __str__(self) -> str:
        return f"A {self.name.lower()}" + (f" at {self.place}" if self.place else "")


class Pursuit(models.Model):
    """How one hero spends a period. Blank `whereabouts` are the period's own.

    An epilogue leaves an `heir`, and an `elder`: the retired hero as an NPC.
    """

    period = models.ForeignKey(Period, models.CASCADE, related_name="pursuits")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="pursuits")
    whereabouts = models.CharField(max_length=40, blank=True)
    activity = models.SlugField(max_length=100, blank=True, db_index=False)
    answers = models.JSONField(default=dict)
    heir = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    elder = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("period", "character", name="one_pursuit_a_hero")]

    def __str__(self) -> str:
        return f"{self.character}: {self.activity}"


class Roll(models.Model):
    """A check made for a pursuit. It is read from its card, so that an amendment counts."""

    pursuit = models.ForeignKey(Pursuit, models.CASCADE, related_name="rolls")
    card = models.ForeignKey(LogEntry, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Roll for {self.pursuit}"


class Passage(models.Model):
    """One move of the clock or one annual event, with a `Trace` for all that it changed.

    `cause` is the check whose time it is. One that `skips` sets the date, and no time passes.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages")
    why = models.CharField(max_length=WHY_LIMIT)
    start = models.FloatField()
    end = models.FloatField()
    skips = models.BooleanField(default=False)
    period = models.ForeignKey(Period, models.CASCADE, null=True, related_name="passages")
    cause = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    card = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.why


class Trace(models.Model):
    """One thing to take back when a passage is undone."""

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="traces")
    revision = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    wages = models.ForeignKey(Transfer, models.SET_NULL, null=True, related_name="+")
    gained = models.ForeignKey(Boon, models.SET_NULL, null=True, related_name="+")
    lost = models.ForeignKey(Boon, models.SET_NULL, null=True, related_name="+")
    succession = models.ForeignKey(Pursuit, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Part of {self.passage}"


class Annal(models.Model):
    """A company has had its event for a year. With no `company`, it is the heroes outside any."""

    passage = models.OneToOneField(Passage, models.CASCADE, related_name="annal")
    company = models.ForeignKey(Company, models.CASCADE, null=True, related_name="+")
    year = models.PositiveIntegerField()
    lingering = models.SlugField(max_length=100, blank=True, db_index=False)

    def __str__(self) -> str:
        return f"Year {self.year}"
