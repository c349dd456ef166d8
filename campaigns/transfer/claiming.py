"""Taking a stand-in's place: its characters, its words and whatever it may read."""

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Replace
from django.utils import timezone

from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Campaign, Member
from campaigns.transfer.models import Claim
from campaigns.transfer.register import PEOPLE
from campaigns.transfer.schema import tables
from campaigns.transfer.stand_ins import own_name
from marchen.accounts.models import User
from rules.engine.errors import RuleError

SPENT = "This link has been used, or has expired. Ask the referee for a new one."


def open_claims() -> QuerySet[Claim]:
    claims = Claim.objects.select_related("member__user", "member__campaign__ruleset")
    return claims.filter(expires__gt=timezone.now())


@transaction.atomic
def claim(found: Claim, user: User) -> None:
    """Someone who has joined meanwhile keeps their role."""
    member = found.member
    campaign, stand_in = member.campaign, member.user
    campaign.ruleset.lock()
    if not open_claims().filter(token=found.token).delete()[0]:
        raise RuleError(SPENT)
    if joined := campaign.members.filter(user=user).first():
        _repoint("campaigns.member", member, joined)
        member.delete()
    _repoint(PEOPLE, stand_in, user)
    _pass_on_reading(campaign, stand_in, user)
    name = own_name(stand_in)
    stand_in.delete()
    news = "Is back at the table." if name == user.name else f"Takes the place kept for {name}."
    posting.post_news(campaign, news, author=user)
    bus.mark_stale(campaign.pk, "company")


def _repoint(target: str, old: Member | User, new: Member | User) -> None:
    for table in tables().values():
        for name in (key.field.name for key in table.foreign_keys if key.target == target):
            table.model._base_manager.filter(**{name: old}).update(**{name: new})


def _pass_on_reading(campaign: Campaign, old: User, new: User) -> None:
    was, now = f"|{old.pk}|", f"|{new.pk}|"
    for table in tables().values():
        if "readers" in table.fields:
            rows = table.rows_of(campaign).filter(readers__contains=was)
            rows.update(readers=Replace("readers", Value(was), Value(now)))
