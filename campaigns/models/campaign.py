import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models import Character
from rules.engine.game import AnyGame
from rules.models import Ruleset


class Campaign(models.Model):
    """`last_number` counts the log's entries. Only `campaigns.log.posting` moves it."""

    name = models.CharField(max_length=80)
    blurb = models.TextField("what it is about", max_length=1000, blank=True)
    ruleset = models.OneToOneField(Ruleset, models.PROTECT, related_name="campaign")
    requires_approval = models.BooleanField("A referee approves new heroes", default=False)
    allows_table_dice = models.BooleanField(
        "Players may enter dice rolled on a real table", default=False
    )
    allows_rewinds = models.BooleanField(
        "A wizard may go back past dice already rolled", default=False
    )
    last_number = models.PositiveIntegerField(default=0, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        return self.ruleset.game

    def heroes(self) -> "models.QuerySet[Seat]":
        """The players' characters that are in play."""
        return self.in_play().exclude(character__owner=None)

    def npcs(self) -> "models.QuerySet[Seat]":
        """Hidden ones too."""
        return self.in_play().filter(character__owner=None)

    def in_play(self) -> "models.QuerySet[Seat]":
        seats = self.seats.filter(approved=True, character__archived=False)
        return seats.select_related("character__ruleset", "character__owner")


class Role(models.TextChoices):
    REFEREE = "referee"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "user", name="one_role_a_person")]

    def __str__(self) -> str:
        return self.user.name

    @property
    def is_referee(self) -> bool:
        return self.role == Role.REFEREE

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR

    def acts_for(self, seat: "Seat | None") -> bool:
        """A referee acts for anyone, and a player for the characters that they own or borrow."""
        return self.is_referee or (self.plays and seat is not None and seat.is_played_by(self))


def new_invite_token() -> str:
    return secrets.token_urlsafe(16)


class InviteQuerySet(models.QuerySet["Invite"]):
    def open(self) -> "InviteQuerySet":
        return self.filter(revoked=False, expires__gt=timezone.now())


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.SlugField(unique=True, default=new_invite_token)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    expires = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    objects = InviteQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Seat(models.Model):
    """A character's place in a campaign. A seated character uses the campaign's ruleset.

    One whose character has no owner is an NPC's. Players do not know of a `hidden` one. A
    `borrower` plays the character for the time being.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    character = models.OneToOneField(Character, models.CASCADE, related_name="seat")
    approved = models.BooleanField(default=True)
    hidden = models.BooleanField(default=False)
    borrower = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="borrowed")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.character.name

    @property
    def is_npc(self) -> bool:
        return self.character.owner_id is None

    def is_played_by(self, member: Member) -> bool:
        return self.character.owner_id == member.user_id or self.borrower_id == member.pk
