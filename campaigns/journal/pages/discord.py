from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.frame import frame
from campaigns.journal.discord import channel
from campaigns.journal.models import Webhook
from campaigns.models import Member
from campaigns.permissions import for_referees
from marchen.web.pages import Request, page
from rules.engine.errors import RuleError


def standing(member: Member, _: Any = None) -> dict[str, Any]:
    return {"webhook": Webhook.objects.filter(campaign=member.campaign_id).first()}


@sensitive_post_parameters("address")
@require_http_methods(["GET", "POST"])
@for_referees
def discord(request: Request, member: Member) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            channel.connect(member, request.POST.get("address", ""))
        except RuleError as refusal:
            error = refusal
        else:
            messages.success(request, "Connected. Look for a first message in the channel.")
            return redirect("discord", member.campaign_id)
    context = frame(member, "settings", error=error, **standing(member))
    return page(request, "journal/discord_page.html", context, refused=error is not None)


@require_POST
@for_referees
def disconnect(request: Request, member: Member) -> HttpResponse:
    channel.disconnect(member)
    return redirect("discord", member.campaign_id)


@require_POST
@for_referees
def dismiss(request: Request, member: Member) -> HttpResponse:
    channel.dismiss_failure(member)
    return redirect("discord", member.campaign_id)
