from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Member


class Arrival(models.Model):
    """An uploaded archive between its preview and its confirmation, which empties `content`."""

    importer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    content = models.BinaryField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Upload by {self.importer}"


class Claim(models.Model):
    """The personal link by which someone takes the place of an imported member. It works once."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="claim")
    token = models.SlugField(unique=True)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"The place of {self.member}"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.token])
