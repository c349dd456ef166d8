"""What one member may see of a company, and do with it. A hidden NPC is no part of a player's."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.company.models import Boon, Company, Fellow, Hireling, Transfer
from campaigns.models import Campaign, Member, Seat
from rules.engine.goods import Belongings


def has_companies(campaign: Campaign) -> bool:
    return bool(campaign.game.purse and campaign.game.feature(Belongings))


def companies(member: Member) -> QuerySet[Company]:
    if not has_companies(member.campaign):
        raise Http404
    return member.campaign.companies.filter(removed=None)


def company_for(member: Member, company_id: int) -> Company:
    return get_object_or_404(companies(member), pk=company_id)


def own_company(member: Member, company_id: int) -> Company:
    company = company_for(member, company_id)
    if not has_say(member, company):
        raise PermissionDenied(f"Only the referee and the members of {company} can do that.")
    return company


def has_say(member: Member, company: Company) -> bool:
    mine = Q(character__owner=member.user_id) | Q(borrower=member)
    return member.is_referee or (member.plays and company.seats().filter(mine).exists())


def plays(member: Member, seat: Seat | None) -> bool:
    return member.acts_for(seat)


def may_undo(member: Member, transfer: Transfer, own_companies: set[int]) -> bool:
    """Undoing takes back what was gained, so its author needs a say over all who gained."""
    if transfer.undone or transfer.joint_url or not member.plays:
        return False
    gains = (leg for leg in transfer.legs.all() if leg.is_gain)
    return member.is_referee or (
        transfer.author_id == member.user_id
        and all(leg.company_id in own_companies or plays(member, leg.seat) for leg in gains)
    )


def own_company_ids(member: Member) -> set[int]:
    mine = Q(seat__character__owner=member.user_id) | Q(seat__borrower=member)
    own = Fellow.objects.filter(mine, company__campaign=member.campaign_id, removed=None)
    return set(own.values_list("company", flat=True))


def _known(member: Member, rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows if member.is_referee else rows.exclude(seat__hidden=True)


def seats(member: Member) -> QuerySet[Seat]:
    in_play = member.campaign.in_play()
    return in_play if member.is_referee else in_play.filter(hidden=False)


def fellows(member: Member, company: Company) -> QuerySet[Fellow]:
    present = company.fellows.filter(removed=None, seat__character__archived=False)
    return _known(member, present).select_related(
        "seat__character__owner", "seat__character__ruleset"
    )


def boons(member: Member, company: Company) -> QuerySet[Boon]:
    """Deleted ones too."""
    return _known(member, company.boons.select_related("seat__character"))


def hirelings(member: Member, company: Company) -> QuerySet[Hireling]:
    present = company.hirelings.filter(seat__character__archived=False)
    present = present if member.is_referee else present.exclude(employer__hidden=True)
    return _known(member, present).select_related("seat__character", "employer__character__ruleset")
