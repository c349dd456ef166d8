"""What waits for a member, on every page: their rolls, unread whispers and all other errands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from campaigns.calls.models import Part, Whisper
from campaigns.extensions import Errand, errands_of
from campaigns.live import bus
from campaigns.log.audience import EVERYONE, Audience, may_read, readable_by, tokens_of
from campaigns.models import LogEntry, Member

WHISPERS_LISTED = 20


@dataclass(frozen=True)
class Summons(Errand):
    """A called check that is ready to roll."""


@dataclass(frozen=True)
class Unread(Errand):
    number: int


def summonses(member: Member) -> Iterator[Errand]:
    if not member.plays:
        return
    mine = Q(seat__character__owner=member.user_id) | Q(seat__borrower=member)
    if member.is_referee:
        mine |= Q(seat__isnull=False, seat__character__owner=None, seat__borrower=None)
    parts = Part.objects.filter(
        mine, call__campaign=member.campaign_id, call__is_open=True, awaited=True
    )
    for part in parts.filter(seat__character__archived=False).defer("rolls"):
        url = reverse("call-roll", args=[member.campaign_id, part.call_id, part.place])
        yield Summons(f"Roll {part.title} for {part.name}", url)


def unread_whispers(member: Member) -> Iterator[Errand]:
    unread = Whisper.objects.filter(readable_by(member, "card__readers"), member=member)
    for whisper in unread.select_related("card__author").order_by("-pk")[:WHISPERS_LISTED]:
        card = whisper.card
        url = reverse("card", args=[member.campaign_id, card.number])
        yield Unread(f"A whisper from {card.speaker or card.author or 'someone'}", url, card.number)


def note_whisper(entry: LogEntry, **_: Any) -> None:
    if entry.kind != "talk" or entry.readers == EVERYONE.readers:
        return
    Whisper.objects.bulk_create(
        Whisper(member=member, card=entry)
        for member in entry.campaign.members.all()
        if member.user_id != entry.author_id
        and may_read(tokens_of(member.user_id, member.role), entry.readers)
    )
    bus.mark_stale(entry.campaign_id, "errands", to=Audience(entry.readers))


@transaction.atomic
def read_whispers(member: Member, up_to: int) -> None:
    member.campaign.ruleset.lock()
    Whisper.objects.filter(member=member, card__number__lte=up_to).delete()
    bus.mark_stale(member.campaign_id, "errands", to=Audience.of([member.user_id], ""))


def bell(member: Member) -> Mapping[str, Any]:
    errands = errands_of(member)
    summoned = next((errand for errand in errands if isinstance(errand, Summons)), None)
    return {
        "errands": [(errand, isinstance(errand, Summons | Unread)) for errand in errands],
        "ready": summoned or next((errand for errand in errands if errand.pressing), None),
        "summoned": summoned is not None,
        "whispered": max((e.number for e in errands if isinstance(e, Unread)), default=0),
    }
