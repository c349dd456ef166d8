from functools import cached_property

from django.db import models
from django.urls import reverse

from campaigns.company.models import Transfer
from campaigns.journal.models import Note
from campaigns.models import Campaign, LogEntry
from campaigns.models.removable import Removable, RemovableQuerySet
from rules.engine.generators import Finding

TITLE_LIMIT = 120


class Result(Removable):
    """What a generator made. `rolled` never changes, and `current` is as the referee has it now.

    Findings are only ever added to, so each is known by its index. The first `shown` of them are
    on the `card`. `asked` is the form as it was filled in.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="results", db_index=False)
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    generator = models.SlugField(db_index=False)
    asked = models.JSONField(default=dict)
    title = models.CharField(max_length=TITLE_LIMIT)
    rolled = models.JSONField()
    current = models.JSONField()
    seconds = models.PositiveBigIntegerField(default=0)

    shown = models.PositiveIntegerField(default=0)
    time_passed = models.BooleanField(default=False)
    card = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")
    transfer = models.ForeignKey(Transfer, models.SET_NULL, null=True, related_name="+")

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint("campaign", "number", name="one_result_a_number")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("generated", args=[self.campaign_id, self.number])

    @property
    def findings(self) -> list[Finding]:
        return [Finding.model_validate(finding) for finding in self.current]

    @cached_property
    def as_rolled(self) -> list[Finding]:
        return [Finding.model_validate(finding) for finding in self.rolled]

    @property
    def handed_over(self) -> bool:
        """Undoing the transfer in the ledger frees the treasure again."""
        return self.transfer is not None and not self.transfer.undone

    @property
    def in_journal(self) -> bool:
        return self.note is not None and not self.note.removed

    def hold(self) -> None:
        """Take the table's lock, and read this again under it."""
        self.campaign.ruleset.lock()
        campaign = self.campaign
        self.refresh_from_db()
        self.campaign = campaign


class Kept(models.Model):
    """The NPC that a finding became."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="kept")
    index = models.PositiveIntegerField()
    seat = models.ForeignKey("campaigns.Seat", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("result", "index", name="one_npc_a_finding")]

    def __str__(self) -> str:
        return str(self.seat)
