"""A campaign is reached through membership, and its members reach characters through seats."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse

from campaigns.models import Member, Role, Seat
from characters import permissions as may
from characters.models import Character, Draft
from marchen.web.keeping import once_a_read
from marchen.web.pages import Request
from marchen.web.prepared import Prepared
from rules import access
from rules.models import Ruleset

P = ParamSpec("P")
TableView = Callable[Concatenate[Request, Member, P], HttpResponse]


@Prepared
def _membership(campaign_id: int, user_id: int) -> QuerySet[Member]:
    members = Member.objects.select_related("campaign__ruleset")
    return members.filter(campaign=campaign_id, user=user_id)


@Prepared
def _membership_by_ruleset(ruleset_id: int, user_id: int) -> QuerySet[Member]:
    members = Member.objects.select_related("campaign__ruleset")
    return members.filter(campaign__ruleset=ruleset_id, user=user_id)


def _for_roles(roles: set[Role], refusal: str, view: TableView[P]) -> Callable[..., HttpResponse]:
    """The view gets the asker's membership in place of `campaign_id`. Strangers get a 404."""

    @wraps(view)
    def guarded(request: Request, campaign_id: int, *args: Any, **kwargs: Any) -> HttpResponse:
        member = _membership.or_404(campaign_id, request.user.pk)
        if member.role not in roles:
            raise PermissionDenied(refusal)
        member.user = request.user
        return view(request, member, *args, **kwargs)

    return guarded


def for_members(view: TableView[P]) -> Callable[..., HttpResponse]:
    return _for_roles(set(Role), "", view)


def for_players(view: TableView[P]) -> Callable[..., HttpResponse]:
    return _for_roles({Role.REFEREE, Role.PLAYER}, "Spectators watch, and do not play.", view)


def for_referees(view: TableView[P]) -> Callable[..., HttpResponse]:
    return _for_roles({Role.REFEREE}, "Only a referee can do that.", view)


def member_at(ruleset: Ruleset, user: Any) -> Member | None:
    if ruleset.is_default:
        return None
    return once_a_read(
        (Member, ruleset.pk, user.pk), lambda: _membership_by_ruleset.first(ruleset.pk, user.pk)
    )


def rights_over(seat: Seat, member: Member) -> set[str]:
    """What a member may do with a seated character."""
    if member.is_referee or seat.is_played_by(member):
        return {may.VIEW, may.PLAY}
    return {may.VIEW} if seat.approved and not seat.is_npc else set()


class TableBackend(BaseBackend):
    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        if not isinstance(obj, Ruleset | Character | Draft) or perm == may.KEEP:
            return False
        member = member_at(obj if isinstance(obj, Ruleset) else obj.ruleset, user_obj)
        if member is None:
            return False
        if isinstance(obj, Ruleset):
            allowed = {
                access.READ: True,
                access.PLAY: member.plays,
                access.AMEND: member.is_referee,
            }
            return allowed.get(perm, False)
        if isinstance(obj, Character):
            return hasattr(obj, "seat") and perm in rights_over(obj.seat, member)
        if perm == may.REWIND and not (member.campaign.allows_rewinds or member.is_referee):
            raise PermissionDenied
        return perm == may.VIEW and member.is_referee
