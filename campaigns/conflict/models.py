from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, LogEntry, Seat
from campaigns.ships.models import Homecoming, Ship
from characters.models import Revision
from marchen.web.prepared import Prepared


class Fight(models.Model):
    """`data` is the battle without its sheets, and changes only through `conflict.steps`.

    `joined` and `taken` count fighters and steps, so that no number is used twice. `clocked` is how
    many of its rounds the calendar has been told of. `form` is which of the game's forms of
    conflict it is.
    """

    class Status(models.TextChoices):
        RUNNING = "running"
        PAUSED = "paused"
        ENDED = "ended"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    name = models.CharField(max_length=80)
    form = models.SlugField(default="fight", db_index=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    data = models.JSONField(default=dict)
    joined = models.PositiveIntegerField(default=0)
    taken = models.PositiveIntegerField(default=0)
    clocked = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                "campaign", condition=models.Q(status="running"), name="one_fight_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("conflict", args=[self.campaign_id])


@Prepared
def _running(campaign_id: int) -> models.QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id, status=Fight.Status.RUNNING)[:1]


def running_fight(campaign: Campaign) -> Fight | None:
    return _running.first(campaign.pk)


class Combatant(models.Model):
    """Ties a fighter's key to its sheet. One `made_for_it` is archived when the fight ends."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants")
    key = models.CharField(max_length=10)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    made_for_it = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("fight", "key", name="one_fighter_a_key")]

    def __str__(self) -> str:
        return f"Fighter {self.key} in {self.fight}"


class Sortie(models.Model):
    """Ties a craft's key to a company's ship. `homecoming` is what the fight's end did to it."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="sorties")
    key = models.CharField(max_length=10)
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    homecoming = models.ForeignKey(Homecoming, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.ship} in {self.fight}"


def is_held(ship: Ship) -> bool:
    """Even once the ship is taken out of a fight, since an undo would bring it back."""
    return Sortie.objects.filter(ship=ship).exclude(fight__status=Fight.Status.ENDED).exists()


class Step(models.Model):
    """One change to a fight, with all that is needed to take it back.

    `deed` is kept for a move with a check, so that it can be made again with another result.
    """

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    what = models.CharField(max_length=200)
    changes = models.JSONField(default=list)
    deed = models.JSONField(default=dict)
    rolled = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    key = models.CharField(max_length=100, blank=True)
    card = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    secret_card = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint("fight", "number", name="one_step_a_number")]

    def __str__(self) -> str:
        return self.what


class SheetChange(models.Model):
    """A revision that is undone with its step."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="sheet_changes")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.revision)
