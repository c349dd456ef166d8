"""Connecting a campaign to a Discord channel, and choosing what goes there."""

import re
from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from campaigns.extensions import Errand
from campaigns.journal.discord import courier
from campaigns.journal.models import Webhook
from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.audience import EVERYONE, REFEREES
from campaigns.models import LogEntry, Member
from characters.models import Draft
from marchen.web.prepared import Prepared
from rules.engine.errors import RuleError

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/([0-9]{17,20})/([A-Za-z0-9_-]{60,100})/?"
)


def read_address(raw: str) -> tuple[str, str]:
    """The webhook's number and its secret token."""
    if found := _ADDRESS.fullmatch(raw.strip()):
        return found[1], found[2]
    raise RuleError(
        "That is not a Discord webhook address, which begins https://discord.com/api/webhooks/."
    )


def _lock(referee: Member) -> None:
    referee.campaign.ruleset.lock()
    bus.mark_stale(referee.campaign_id, "errands", to=REFEREES)


@transaction.atomic
def connect(referee: Member, address: str) -> None:
    """The table is told, and that line is also the channel's first message."""
    hook, token = read_address(address)
    _lock(referee)
    Webhook.objects.filter(campaign=referee.campaign).delete()
    Webhook.objects.create(campaign=referee.campaign, hook=hook, token=token)
    text = "What everyone sees here now goes to the group's Discord channel too."
    posting.post_news(referee.campaign, text, author=referee.user)


@transaction.atomic
def disconnect(referee: Member) -> None:
    _lock(referee)
    if Webhook.objects.filter(campaign=referee.campaign).delete()[0]:
        posting.post_news(referee.campaign, "Nothing more goes to Discord.", author=referee.user)


@transaction.atomic
def dismiss_failure(referee: Member) -> None:
    _lock(referee)
    Webhook.objects.filter(campaign=referee.campaign, stopped=False).update(failure="", failed=None)


@Prepared
def _listening(campaign_id: int) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign=campaign_id, stopped=False)


def forward(entry: LogEntry) -> None:
    """A card goes when it is posted, revealed or changed; a wizard's tale only once it is over."""
    card = entry.card or entry
    unfinished = card.kind == "tale" and entry.data.get("status") == Draft.Status.OPEN
    if card.readers != EVERYONE.readers or entry.kind == "redaction" or unfinished:
        return

    def hand_over() -> None:
        if _listening(card.campaign_id):
            courier.COURIER.carry(card.campaign_id, card.number)

    # Even the question waits for the commit, so that the table has its card first.
    transaction.on_commit(hand_over, robust=True)


def errands(member: Member) -> Iterator[Errand]:
    failing = Webhook.objects.filter(campaign=member.campaign_id).exclude(failure="")
    if member.is_referee and (webhook := failing.first()):
        yield Errand(webhook.failure, reverse("discord", args=[member.campaign_id]))
