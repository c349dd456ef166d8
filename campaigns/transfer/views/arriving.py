from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.frame import frame
from campaigns.membership.addresses import only_works_here
from campaigns.models import Member
from campaigns.permissions import for_referees
from campaigns.transfer import claiming, importing, stand_ins
from campaigns.transfer.models import Arrival, Claim
from marchen.accounts.forms import NewAccountForm
from marchen.web.errors import explain
from marchen.web.pages import REFUSED, Request, public_address
from rules.engine.errors import RuleError


def upload(request: Request) -> HttpResponse:
    context: dict[str, Any] = {"megabytes": importing.UPLOAD_MEGABYTES}
    if request.method != "POST":
        return render(request, "transfer/upload.html", context)
    try:
        if "archive" not in request.FILES:
            raise RuleError("Choose an archive first.")
        content = b"".join(request.FILES.getlist("archive")[0].chunks())
        preview = importing.preview(content, request.user)
    except RuleError as error:
        return render(request, "transfer/upload.html", context | {"error": error}, status=REFUSED)
    arrival = importing.set_down(content, request.user)
    context = {"preview": preview, "game": preview.game, "arrival": arrival}
    return render(request, "transfer/preview.html", context)


@require_POST
def confirm(request: Request, arrival_id: int) -> HttpResponse:
    arrival = Arrival.objects.filter(pk=arrival_id, importer=request.user).first()
    if arrival is None:
        return explain(request, 404, "That upload is no longer here. Choose the archive again.")
    campaign = importing.confirm(arrival)
    messages.success(request, f"{campaign} has arrived, and you are its referee.")
    if Claim.objects.filter(member__campaign=campaign).exists():
        return redirect("claims", campaign.pk)
    return redirect(campaign)


def _heroes_of(member: Member) -> list[str]:
    seats = member.campaign.seats.filter(character__owner=member.user_id, character__archived=False)
    return list(seats.values_list("character__name", flat=True))


@require_safe
@for_referees
def claims(request: Request, member: Member) -> HttpResponse:
    waiting = Claim.objects.filter(member__campaign=member.campaign_id)
    seats = list(member.campaign.heroes())
    places = [
        {
            "claim": each,
            "name": stand_ins.own_name(each.member.user),
            "heroes": [seat for seat in seats if seat.character.owner_id == each.member.user_id],
            "link": public_address(request, each.get_absolute_url()),
            "expired": each.expires <= timezone.now(),
        }
        for each in waiting.select_related("member__user")
    ]
    local = only_works_here(public_address(request, "/"))
    context = frame(member, "people", places=places, only_works_here=local)
    return render(request, "transfer/claims.html", context)


@require_POST
@for_referees
@transaction.atomic
def renew(request: Request, member: Member, member_id: int) -> HttpResponse:
    member.campaign.ruleset.lock()
    awaited = member.campaign.members.filter(claim__isnull=False)
    stand_ins.issue_claim(get_object_or_404(awaited, pk=member_id))
    messages.success(request, "Here is a new link. The old one no longer works.")
    return redirect("claims", member.campaign_id)


@login_not_required
def claim(request: HttpRequest, token: str) -> HttpResponse:
    found = claiming.open_claims().filter(token=token).first()
    if found is None:
        return explain(request, 404, claiming.SPENT)
    campaign, name = found.member.campaign, stand_ins.own_name(found.member.user)
    form = NewAccountForm(request.POST or None, initial={"name": name})
    if request.method == "POST":
        user = request.user if request.user.is_authenticated else form.sign_up(request)
        if user:
            claiming.claim(found, user)
            return redirect(campaign)
    context = {
        "campaign": campaign,
        "game": campaign.game,
        "name": name,
        "heroes": _heroes_of(found.member),
        "is_member": campaign.members.filter(user=request.user.pk or 0).exists(),
        "form": form,
    }
    return render(request, "transfer/claim.html", context)
