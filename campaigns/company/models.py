from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, LogEntry, Seat
from campaigns.models.removable import Removable, RemovableQuerySet
from characters.models import Revision
from rules.engine.goods import Lot

NAME_LIMIT = 80
NOTES_LIMIT = 2000
WHY_LIMIT = 160


class Company(Removable):
    """`purse` and `stores` change only through `treasury`. A disbanded company is `removed`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="companies")
    name = models.CharField(max_length=NAME_LIMIT)
    meeting_place = models.CharField(max_length=NAME_LIMIT, blank=True)
    meeting = models.TextField(blank=True)
    purse = models.PositiveBigIntegerField(default=0)
    stores = models.JSONField(default=list)
    # Below zero once more points have been earned than spent.
    points_spent = models.SmallIntegerField(default=0)
    extra_points = models.PositiveSmallIntegerField(default=0)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "companies"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("company", args=[self.campaign_id, self.pk])

    @property
    def lots(self) -> list[Lot]:
        return [Lot(**lot) for lot in self.stores]

    def seats(self) -> "models.QuerySet[Seat]":
        """Its members in play, hidden companions too."""
        return self.campaign.in_play().filter(
            fellowships__company=self, fellowships__removed__isnull=True
        )

    def heroes(self) -> "models.QuerySet[Seat]":
        return self.seats().exclude(character__owner=None)


class Boon(Removable):
    """Something that a company has won. `seat` is the NPC who is a patron, or a holding's owner."""

    class Sort(models.TextChoices):
        PATRON = "patron"
        SONG = "song"
        SANCTUARY = "sanctuary"
        HOLDING = "holding"

    company = models.ForeignKey(Company, models.CASCADE, related_name="boons")
    sort = models.CharField(max_length=10, choices=Sort)
    name = models.CharField(max_length=NAME_LIMIT, blank=True)
    notes = models.TextField(blank=True)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    worth = models.PositiveBigIntegerField(default=0)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.sort == self.Sort.PATRON and self.seat:
            return self.seat.character.name
        return self.name or "Someone gone"


class Fellow(Removable):
    """A hero or a companion in a company. One who left is `removed`.

    Their focus is another member or a patron.
    """

    company = models.ForeignKey(Company, models.CASCADE, related_name="fellows")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="fellowships")
    focus = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    focus_patron = models.ForeignKey(Boon, models.SET_NULL, null=True, related_name="+")
    bond = models.CharField(max_length=WHY_LIMIT, blank=True)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("company", "seat", name="one_place_in_a_company"),
            models.UniqueConstraint(
                "seat", condition=models.Q(removed=None), name="one_company_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return str(self.seat)


class Hireling(models.Model):
    """One person, or a `band` who share a sheet. `wage` is a month's pay for them all, and `share`
    the percentage of the employer's treasure that is theirs. `last_trial` is the card of the
    one throw about them that can still be amended."""

    class Standing(models.TextChoices):
        OFFERED = "offered"
        SERVING = "serving"
        GONE = "gone"

    company = models.ForeignKey(Company, models.CASCADE, related_name="hirelings")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="engagements")
    employer = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="hirelings")
    role = models.CharField(max_length=160)
    retained = models.BooleanField(default=False)
    band = models.PositiveSmallIntegerField(default=1)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.OFFERED)
    wage = models.PositiveBigIntegerField()
    from_purse = models.BooleanField(default=True)
    owed = models.PositiveBigIntegerField(default=0)
    share = models.PositiveSmallIntegerField(default=0)
    morale = models.SmallIntegerField(default=0)
    devoted = models.BooleanField(default=False)
    last_trial = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.seat)


class Transfer(models.Model):
    """A line of the ledger. One that is part of something larger, such as a season, is undone
    only with the rest of it, on the page at `joint_url`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="transfers")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    why = models.CharField(max_length=WHY_LIMIT)
    joint_url = models.CharField(max_length=200, blank=True)
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.why


class Leg(models.Model):
    """What one company or character gained by a transfer. A loss is negative.

    `name` outlasts a hero who leaves the table.
    """

    transfer = models.ForeignKey(Transfer, models.CASCADE, related_name="legs")
    company = models.ForeignKey(Company, models.CASCADE, null=True, related_name="legs")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    revision = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=120)
    money = models.BigIntegerField(default=0)
    goods = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def lots(self) -> list[Lot]:
        return [Lot(**lot) for lot in self.goods]

    @property
    def is_gain(self) -> bool:
        return self.money > 0 or any(lot.quantity > 0 for lot in self.lots)


class Arrear(models.Model):
    """How a pay day changed what a hireling is owed."""

    transfer = models.ForeignKey(Transfer, models.CASCADE, related_name="arrears")
    hireling = models.ForeignKey(Hireling, models.CASCADE, related_name="+")
    change = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Arrears of {self.hireling}"
