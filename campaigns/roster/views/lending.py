from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import reverse

from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members
from campaigns.roster import lending
from campaigns.roster.finding import known_to, one_of
from marchen.web.pages import Request, go, page, whole_number


@for_members
def lend(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat = one_of(known_to(member), member, character_id)
    may_lend, typed = lending.may_lend(member, seat), request.POST
    if not lending.may_end(member, seat):
        raise PermissionDenied("Only its player or a referee can lend a character.")
    if request.method != "POST":
        context = frame(member, "roster", seat=seat, may_lend=may_lend, takers=lending.takers(seat))
        return page(request, "roster/lend.html", context)
    if "end" in typed:
        lending.end_loan(member, seat)
    elif "give" in typed and member.is_referee:
        lending.give(member, seat, whole_number(typed.get("taker")))
        return go(request, reverse("heroes", args=[member.campaign_id]))
    elif may_lend and "give" not in typed:
        lending.lend(member, seat, whole_number(typed.get("taker")))
    else:
        raise PermissionDenied("That is not yours to hand on.")
    if seat.is_npc:
        return go(request, reverse("npc", args=[member.campaign_id, character_id]))
    return go(request, member.campaign.get_absolute_url())
