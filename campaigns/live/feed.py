"""What streams read from the database. These functions block, so the hub runs them on a thread."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.live import bus
from campaigns.log.audience import tokens_of
from campaigns.log.cards import draw
from campaigns.models import LogEntry, Member, Presence
from marchen.web.prepared import Prepared

BATCH = 200
PRESENT_FOR = timedelta(seconds=60)


def event(name: str, data: Any = None, number: int | None = None) -> bytes:
    """JSON keeps the data on one line, so that no text can pose as a second event."""
    head = "" if number is None else f"id: {number}\n"
    return f"{head}event: {name}\ndata: {json.dumps(data)}\n\n".encode()


@dataclass(frozen=True)
class Grant:
    """A view's word that someone may follow a campaign's log from after `cursor`.

    A page's first stream says when the page was `drawn`, in seconds by the server's clock.
    """

    campaign_id: int
    member_id: int
    user_id: int
    role: str
    cursor: int
    drawn: float | None = None

    @property
    def tokens(self) -> tuple[str, ...]:
        return tokens_of(self.user_id, self.role)


@dataclass(frozen=True)
class CardEvent:
    number: int
    readers: str
    payload: bytes


@dataclass(frozen=True)
class News:
    cards: list[CardEvent]
    roles: dict[int, str]
    present: list[int]
    last_number: int


def card_events(campaign_id: int, after: int) -> list[CardEvent]:
    changed = LogEntry.objects.filter(campaign=campaign_id, latest__gt=after)
    return events_of(list(changed.select_related("author").order_by("latest")[:BATCH]))


def events_of(entries: Sequence[LogEntry]) -> list[CardEvent]:
    return [
        CardEvent(entry.latest or 0, entry.readers, event("card", html, entry.latest))
        for entry, html in zip(entries, draw(entries), strict=True)
    ]


@Prepared
def _seen_since(campaign_id: int, since: datetime) -> QuerySet[Presence, int]:
    fresh = Presence.objects.filter(member__campaign=campaign_id, renewed__gt=since)
    return fresh.values_list("member", flat=True)


def present_members(campaign_id: int) -> list[int]:
    return sorted(set(_seen_since(campaign_id, timezone.now() - PRESENT_FOR)))


def read_news(campaign_id: int, after: int) -> News:
    # Roles are read after the cards, so nothing written after a removal reaches the one removed.
    cards = card_events(campaign_id, after)
    members = Member.objects.filter(campaign=campaign_id, user__is_active=True)
    rows = list(members.values_list("pk", "role", "campaign__last_number"))
    roles = {pk: role for pk, role, _ in rows}
    return News(cards, roles, present_members(campaign_id), rows[0][2] if rows else 0)


@transaction.atomic
def record_presence(process: str, present: Mapping[int, Collection[int]]) -> None:
    """Who now has a stream on this process, for each campaign where that has changed."""
    Presence.objects.filter(process=process, member__campaign__in=present).delete()
    members = Member.objects.filter(pk__in=[pk for ids in present.values() for pk in ids])
    Presence.objects.bulk_create(
        Presence(member_id=pk, process=process, renewed=timezone.now())
        for pk in members.values_list("pk", flat=True)
    )
    for campaign_id in present:
        bus.wake(campaign_id)


def renew_presence(process: str) -> None:
    Presence.objects.filter(process=process).update(renewed=timezone.now())
    Presence.objects.filter(renewed__lt=timezone.now() - 10 * PRESENT_FOR).delete()


def end_presence(process: str) -> None:
    Presence.objects.filter(process=process).delete()
