"""People starting a campaign, joining it, changing their role and leaving."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Campaign, Invite, Member, Role
from campaigns.seats import seating
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.game import AnyGame
from rules.rulesets import new_ruleset, private_copy

INVITE_DAYS = 7


@transaction.atomic
def start_campaign(referee: User, game: AnyGame, name: str, blurb: str = "") -> Member:
    campaign = Campaign.objects.create(name=name, blurb=blurb, ruleset=new_ruleset(game))
    return campaign.members.create(user=referee, role=Role.REFEREE)


def invite(campaign: Campaign, role: str = Role.PLAYER, days: int = INVITE_DAYS) -> Invite:
    return campaign.invites.create(role=role, expires=timezone.now() + timedelta(days=days))


@transaction.atomic
def join(campaign: Campaign, user: User, role: str) -> Member:
    """Someone who is a member already keeps the role that they have."""
    campaign.ruleset.lock()
    member, is_new = campaign.members.get_or_create(user=user, defaults={"role": role})
    if is_new:
        posting.post_news(campaign, f"Joins the table as a {role}.", author=user)
        bus.mark_stale(campaign.pk, "company")
    return member


def _keep_a_referee(member: Member) -> None:
    member.campaign.ruleset.lock()
    referees = member.campaign.members.filter(role=Role.REFEREE)
    if not referees.exclude(pk=member.pk).exists():
        raise RuleError("A campaign needs a referee. Make someone else one first.")


@transaction.atomic
def change_role(member: Member, role: str) -> None:
    if role not in Role.values:
        raise RuleError("Choose referee, player or spectator.")
    if role == member.role:
        return
    if role != Role.REFEREE:
        _keep_a_referee(member)
    posting.post_news(member.campaign, f"Is now a {role}.", author=member.user)
    member.role = role
    member.save(update_fields=["role"])
    bus.mark_stale(member.campaign_id, "company")


@transaction.atomic
def leave(member: Member) -> None:
    """Access ends with the row, open streams included. Their characters and drafts go with them."""
    campaign, user = member.campaign, member.user
    _keep_a_referee(member)
    for seat in campaign.seats.filter(character__owner=user).select_related("character"):
        seating.unseat(seat)
    for draft in campaign.ruleset.drafts.filter(owner=user):
        if draft.procedure.makes == "character":
            draft.ruleset = private_copy(campaign.ruleset, draft.journal)
            draft.save(update_fields=["ruleset"])
        else:
            draft.delete()
    member.delete()
    posting.post_news(campaign, "Leaves the table.", author=user)
    bus.mark_stale(campaign.pk, "company")
