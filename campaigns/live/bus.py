"""Tells every server process that something happened in a campaign, once it has committed.

PostgreSQL carries the word by NOTIFY. On SQLite there is one process, and it is told directly.
"""

import json
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial

from django.db import connection, transaction

from campaigns.log.audience import EVERYONE, Audience
from campaigns.models import Campaign, LogEntry

CHANNEL = "marchen"
PROCESS = secrets.token_hex(8)


@dataclass(frozen=True)
class Stir:
    """`topics` name the parts of pages that `readers` should fetch again. A process that has
    handed a card to its own listeners names itself in `pushed_by`, and need not read it back."""

    campaign_id: int
    topics: tuple[str, ...] = ()
    readers: str = ""
    pushed_by: str = ""

    @classmethod
    def read(cls, payload: str) -> "Stir":
        fields = json.loads(payload)
        return cls(**fields | {"topics": tuple(fields["topics"])})


subscribers: list[Callable[[Stir], None]] = []
pushers: list[Callable[[LogEntry], None]] = []


def wake(campaign_id: int) -> None:
    """The log, the members or who is present may have changed."""
    _publish(Stir(campaign_id))


def push(card: LogEntry) -> None:
    """Like `wake`, but this process's listeners get the new card with no query between."""
    if connection.vendor == "postgresql":
        _publish(Stir(card.campaign_id, pushed_by=PROCESS))
    for pusher in pushers:
        transaction.on_commit(partial(pusher, card))


def wake_all() -> None:
    for campaign_id in Campaign.objects.values_list("pk", flat=True):
        wake(campaign_id)


def mark_stale(campaign_id: int, *topics: str, to: Audience = EVERYONE) -> None:
    """Elements with `data-live` set to one of these topics reload themselves."""
    _publish(Stir(campaign_id, topics, to.readers))


def _publish(stir: Stir) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(asdict(stir))])
    else:
        transaction.on_commit(lambda: _deliver(stir))


def _deliver(stir: Stir) -> None:
    for subscriber in subscribers:
        subscriber(stir)
