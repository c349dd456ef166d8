"""What stands at the top of every page of a campaign."""

from typing import Any

from django.urls import reverse

from campaigns.models import Member
from rules.venues import Venue


def venue_for(member: Member) -> Venue:
    campaign = member.campaign
    return Venue(
        campaign.name,
        campaign.get_absolute_url(),
        "campaigns/frame.html",
        "campaigns/on_sheet.html",
        member,
        lambda character_id: reverse("table-check", args=[campaign.pk, character_id]),
    )


def frame(member: Member, tab: str, **context: Any) -> dict[str, Any]:
    campaign = member.campaign
    return {
        "member": member,
        "campaign": campaign,
        "game": campaign.game,
        "venue": venue_for(member),
        "tab": tab,
        **context,
    }
