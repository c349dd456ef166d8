from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Removable, RemovableQuerySet, Seat


class Batch(models.Model):
    """NPCs that were ordered together, and are made a few at a time.

    `order` answers the game's order fields. `filing` holds the tags, faction and place of each.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="batches")
    order = models.JSONField(default=dict)
    filing = models.JSONField(default=dict)
    wanted = models.PositiveSmallIntegerField()
    made = models.PositiveSmallIntegerField(default=0)
    key = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return f"{self.made} of {self.wanted} NPCs"

    def get_absolute_url(self) -> str:
        return reverse("npc-batch", args=[self.campaign_id, self.pk])

    @property
    def finished(self) -> bool:
        return self.made >= self.wanted


class Dossier(models.Model):
    """What a referee keeps on an NPC beside the sheet. Players are shown `face` and nothing else.

    A seat has none until something is written. `key` is the submission that made the NPC.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="dossier")
    face = models.TextField(blank=True)
    secret = models.TextField(blank=True)
    tags = models.TextField(blank=True)
    faction = models.CharField(max_length=60, blank=True)
    place = models.CharField(max_length=60, blank=True)
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="+")
    key = models.CharField(max_length=100, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Dossier on {self.seat}"

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split(", ") if self.tags else []


class SecretTie(Removable):
    """A connection that only referees know of. On a sheet or in its history it would be read."""

    source = models.ForeignKey(Seat, models.CASCADE, related_name="secret_ties")
    target = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    rank = models.SmallIntegerField()
    bond = models.CharField(max_length=40, blank=True)
    history = models.TextField(blank=True)
    key = models.CharField(max_length=100, blank=True)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.source} and {self.target}"
