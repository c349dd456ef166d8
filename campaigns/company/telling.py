"""Telling the table what a company does, without giving away a hidden NPC."""

from collections.abc import Iterable

from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.audience import EVERYONE, REFEREES, Audience
from campaigns.models import Campaign, Seat
from marchen.accounts.models import User

TOPIC = "companies"


def audience_for(seats: Iterable[Seat | None]) -> Audience:
    return REFEREES if any(seat and seat.hidden for seat in seats) else EVERYONE


def tell(
    campaign: Campaign,
    author: User | None,
    text: str,
    *,
    about: Iterable[Seat | None] = (),
    key: str = "",
) -> None:
    posting.post_news(campaign, text, author=author, to=audience_for(about), key=key)
    bus.mark_stale(campaign.pk, TOPIC)


def refresh_sheets(campaign: Campaign) -> None:
    """Sheets show their company and its points, and a hero without a focus has an errand."""
    bus.mark_stale(campaign.pk, TOPIC, "sheets", "errands")
