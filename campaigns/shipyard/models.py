from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Member, Removable, RemovableQuerySet


class Blueprint(Removable):
    """A saved design. `plan` is the game's own, and a `hidden` one is for referees alone.

    `revision` counts its saves, and `key` is the submission that made it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="blueprints")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    name = models.CharField(max_length=80)
    plan = models.JSONField()
    hidden = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=1)
    key = models.CharField(max_length=100, blank=True)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("blueprint", args=[self.campaign_id, self.pk])

    def may_change(self, member: Member) -> bool:
        return member.is_referee or (member.plays and self.author_id == member.user_id)


def blueprints_for(member: Member) -> models.QuerySet[Blueprint]:
    """Those that a member may see, deleted ones included."""
    blueprints = Blueprint.objects.filter(campaign_id=member.campaign_id)
    return blueprints if member.is_referee else blueprints.filter(hidden=False)
