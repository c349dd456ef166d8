"""The table page: my sheet, the log and the company."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.frame import frame, venue_for
from campaigns.live.feed import present_members
from campaigns.log.reading import read_log
from campaigns.log.views import composer, composer_as_typed
from campaigns.membership.views import invite_links
from campaigns.models import Member, Seat
from campaigns.permissions import for_members, rights_over
from campaigns.seats.seating import seats_at_table
from campaigns.seats.views import ways_in
from characters.permissions import PLAY
from characters.sheets.drawing import DrawnSheet
from marchen.web.pages import Request, whole_number
from marchen.web.prepared import Prepared


@Prepared
def _members(campaign_id: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign_id).select_related("user")


def _company(member: Member, seats: list[Seat]) -> list[dict[str, Any]]:
    present = present_members(member.campaign_id)
    return [
        {
            "member": other,
            "present": other.pk in present or other == member,
            "seats": [seat for seat in seats if seat.is_played_by(other)],
        }
        for other in _members(member.campaign_id)
    ]


def _open_seat(request: Request, member: Member, seats: list[Seat]) -> Seat | None:
    """The sheet that was asked for, or else the member's newest hero."""
    if wanted := whole_number(request.GET.get("sheet")):
        asked = member.campaign.seats.select_related("character").filter(character=wanted).first()
        if asked and rights_over(asked, member):
            return asked
    return next((s for s in reversed(seats) if s.character.owner_id == member.user_id), None)


@require_safe
@for_members
def table(request: Request, member: Member) -> HttpResponse:
    seats = seats_at_table(member)
    seat = _open_seat(request, member, seats)
    # A referee who opens a player's sheet is only looking, and goes on speaking as themselves.
    speaks = seat and (seat.is_npc or seat.is_played_by(member))
    company = _company(member, seats)
    voice = {"as": str(seat.character_id)} if seat and speaks else {}
    context = frame(
        member,
        "table",
        seat=seat,
        seats=seats,
        company=company,
        log=read_log(member, {}),
        composer=composer(
            member, voice, [*seats, *filter(None, [seat])], (row["member"] for row in company)
        ),
    )
    if seat:
        seat.character.ruleset = member.campaign.ruleset
        playable = PLAY in rights_over(seat, member)
        context["drawn"] = DrawnSheet(seat.character, venue_for(member), playable, in_play=True)
    else:
        context |= {"ways_in": ways_in(member), "invites": invite_links(request, member)}
    return render(request, "table/table.html", context)


@require_safe
@for_members
def company(request: Request, member: Member) -> HttpResponse:
    context = frame(
        member,
        "table",
        company=_company(member, seats_at_table(member)),
        composer=composer_as_typed(member, request.GET.dict()),
        refreshing=True,
    )
    return render(request, "table/company.html", context)


@require_safe
@for_members
def rules(request: Request, member: Member) -> HttpResponse:
    return redirect(member.campaign.ruleset)
