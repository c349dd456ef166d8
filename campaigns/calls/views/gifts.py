from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.calls import gifts
from campaigns.calls.calling import npcs_offered, seat_option
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_referees
from marchen.web.forms import Controls
from marchen.web.pages import Request, done, page
from rules.engine.errors import RuleError
from rules.engine.fields import Choice


@for_referees
def bestow(request: Request, member: Member, character_id: int) -> HttpResponse:
    campaign, typed, error = member.campaign, request.POST.dict(), None
    giver = get_object_or_404(campaign.in_play(), character=character_id).character
    if not (fields := gifts.fields(giver)):
        raise RuleError(f"{giver.name} has no such power.")
    if "bestow" in request.POST:
        try:
            gifts.bestow(member, giver, typed)
            return done(request, campaign.get_absolute_url())
        except RuleError as refusal:
            error = refusal
    seats = [*campaign.heroes(), *npcs_offered(campaign, typed.get("find", ""))]
    takers = [seat_option(seat) for seat in seats if seat.character_id != giver.pk]
    asked = [Choice("taker", "Who is changed", takers), *fields]
    controls = Controls.of(asked, typed=typed, error=error)
    context = frame(member, "table", giver=giver, controls=controls, find=typed.get("find", ""))
    return page(request, "calls/bestow.html", context, refused=error is not None)


@require_safe
@for_referees
def history(request: Request, member: Member) -> HttpResponse:
    listed = member.campaign.gifts.select_related("given__character", "taken__character")
    return page(request, "calls/gifts.html", frame(member, "", gifts=listed[: gifts.LISTED]))


@require_POST
@for_referees
def undo(request: Request, member: Member, gift_id: int) -> HttpResponse:
    gifts.undo(member, get_object_or_404(member.campaign.gifts, pk=gift_id))
    return redirect("gifts", member.campaign_id)
