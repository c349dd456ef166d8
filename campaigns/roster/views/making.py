from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.frame import frame
from campaigns.log.posting import submission_key
from campaigns.models import Member, Seat
from campaigns.permissions import for_referees
from campaigns.roster import batches, npcs
from campaigns.roster.finding import npc_for
from marchen.web.forms import Controls
from marchen.web.pages import Request, go, page
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Field


def key_of(request: Request, member: Member) -> str:
    return submission_key(member, request.POST.dict())


def go_to_npc(request: Request, seat: Seat) -> HttpResponse:
    return go(request, reverse("npc", args=[seat.campaign_id, seat.character_id]))


def form_page(
    request: Request,
    member: Member,
    fields: Sequence[Field],
    error: RuleError | None,
    **words: object,
) -> HttpResponse:
    """`words` are the form's `title`, `intro` and `button`."""
    controls = Controls.of(fields, typed=request.POST.dict(), error=error)
    context = frame(member, "roster", controls=controls, **words)
    return page(request, "roster/form.html", context, refused=error is not None)


@require_POST
@for_referees
def roll_up(request: Request, member: Member) -> HttpResponse:
    seat = npcs.roll_up(member.campaign, RandomDice(), key_of(request, member))
    if request.htmx.target == "dialog-body":
        return redirect("npc-rolls", member.campaign_id, seat.character_id)
    return go_to_npc(request, seat)


@require_POST
@for_referees
def duplicate(request: Request, member: Member, character_id: int) -> HttpResponse:
    twin = npcs.duplicate(npc_for(member, character_id), key_of(request, member))
    return go_to_npc(request, twin)


@for_referees
def quick(request: Request, member: Member) -> HttpResponse:
    campaign, error = member.campaign, None
    if request.method == "POST":
        try:
            seat = npcs.jot_down(campaign, request.POST.dict(), key_of(request, member))
            return go_to_npc(request, seat)
        except RuleError as refusal:
            error = refusal
    return form_page(
        request,
        member,
        npcs.quick_fields(campaign),
        error,
        title="A quick NPC",
        intro="A name is enough. The sheet can be filled in later.",
        button="Add to the roster",
    )


@for_referees
def order(request: Request, member: Member) -> HttpResponse:
    campaign, error = member.campaign, None
    if request.method == "POST":
        try:
            placed = batches.place(campaign, request.POST.dict(), key_of(request, member))
            return go(request, placed.get_absolute_url())
        except RuleError as refusal:
            error = refusal
    return form_page(
        request,
        member,
        batches.fields(campaign),
        error,
        title="NPCs to order",
        intro="Each lives a whole life by this table’s rules, and starts hidden.",
        button="Roll them up",
    )


@for_referees
def batch(request: Request, member: Member, batch_id: int) -> HttpResponse:
    found, error = get_object_or_404(member.campaign.batches, pk=batch_id), None
    if "stop" in request.POST:
        batches.stop(found)
    elif request.method == "POST":
        try:
            batches.make_some(found, RandomDice())
        except RuleError as refusal:
            error = refusal
    if found.finished:
        query = {"batch": found.pk} if found.made else None
        return go(request, reverse("roster", args=[member.campaign_id], query=query))
    context = frame(member, "roster", batch=found, error=error)
    return page(request, "roster/batch.html", context, part="progress", refused=bool(error))
