from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign


class Upload(models.Model):
    """A file between its preview and its import, seen only by whoever sent it.

    One with no campaign is for the sender's own characters. Importing empties `content`.
    """

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=120)
    content = models.BinaryField()
    game_slug = models.SlugField(blank=True)
    imported = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.campaign_id:
            return reverse("import-preview", args=[self.campaign_id, self.pk])
        return reverse("import-own-preview", args=[self.pk])
