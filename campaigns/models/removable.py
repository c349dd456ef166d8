from typing import Self

from django.db import models
from django.utils import timezone


class RemovableQuerySet(models.QuerySet):  # type: ignore[type-arg]
    def kept(self) -> Self:
        return self.filter(removed=None)

    def removed(self) -> Self:
        return self.exclude(removed=None)


class Removable(models.Model):
    """Something that a person wrote. Deleting only sets it aside, so that it can be restored."""

    removed = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    def remove(self) -> None:
        self.removed = timezone.now()
        self.save(update_fields=["removed"])

    def restore(self) -> None:
        self.removed = None
        self.save(update_fields=["removed"])
