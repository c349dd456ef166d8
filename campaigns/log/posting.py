"""Writing to the log."""

from collections.abc import Mapping
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from campaigns.extensions import entry_logged
from campaigns.live import bus
from campaigns.log.audience import EVERYONE, Audience
from campaigns.models import Campaign, LogEntry, Member
from characters.models import Character
from marchen.accounts.models import User
from marchen.web.prepared import Prepared
from rules.engine.fields import plain_text

PUSHED = frozenset({"check", "roll", "talk"})
"""Cards that skip the database on their way to a stream that is up to date. Every change of
membership logs news, which never does, so a stream cannot pass one without its role being read."""


def submission_key(member: Member, typed: Mapping[str, str]) -> str:
    """Keys are each person's own, so that nobody can reach another's entry by guessing one."""
    key = plain_text(typed.get("key", ""))[:64]
    return f"{member.user_id}:{key}" if key else ""


@Prepared
def _with_key(campaign_id: int, key: str) -> QuerySet[LogEntry]:
    # The index on keys leaves out the empty one, and is used only by a query that does too.
    return LogEntry.objects.filter(campaign=campaign_id, key=key).exclude(key="")


def already_posted(campaign: Campaign, key: str) -> LogEntry | None:
    """The entry that a submission made before. Call it in the transaction that would post it."""
    campaign.ruleset.lock()
    return _with_key.first(campaign.pk, key) if key else None


def _next_number(campaign: Campaign) -> int:
    # Row ids can commit out of order. This counter cannot, because its row stays locked until
    # the entry commits, so a reader who follows it never skips an entry.
    campaign.ruleset.lock()
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE campaigns_campaign SET last_number = last_number + 1"
            " WHERE id = %s RETURNING last_number",
            [campaign.pk],
        )
        number: int = cursor.fetchone()[0]
    return number


def _write(**fields: Any) -> LogEntry:
    entry = LogEntry.objects.create(**fields)
    if entry.kind in PUSHED:
        bus.push(entry)
    else:
        bus.wake(entry.campaign_id)
    entry_logged.send(LogEntry, entry=entry)
    return entry


@transaction.atomic(savepoint=False)
def post(
    campaign: Campaign,
    kind: str,
    data: Mapping[str, Any],
    *,
    author: User | None = None,
    character: Character | None = None,
    to: Audience = EVERYONE,
    search: str = "",
    key: str = "",
) -> LogEntry:
    """A new card, drawn by `templates/cards/<kind>.html`. `search` holds its words."""
    number = _next_number(campaign)
    speaker = character.name if character else ""
    return _write(
        campaign=campaign,
        number=number,
        latest=number,
        place=number,
        kind=kind,
        author=author,
        character=character,
        speaker=speaker,
        data={**data, "seen_by": to.label},
        readers=to.readers,
        search=f"{speaker} {search}".casefold(),
        key=key,
    )


@transaction.atomic(savepoint=False)
def update(
    card: LogEntry,
    kind: str,
    data: Mapping[str, Any],
    *,
    author: User | None = None,
    to: Audience | None = None,
    search: str | None = None,
    to_end: bool = False,
    key: str = "",
) -> LogEntry:
    """A later entry whose `data` lies over the card's. `to_end` moves the card down to now."""
    card.latest = number = _next_number(card.campaign)
    changed = ["latest"]
    if to_end:
        card.place = number
        changed.append("place")
    if to:
        card.readers, data = to.readers, {**data, "seen_by": to.label}
        changed.append("readers")
    if search is not None:
        card.search = f"{card.speaker} {search}".casefold()
        changed.append("search")
    card.save(update_fields=changed)
    return _write(
        card=card,
        campaign=card.campaign,
        number=number,
        kind=kind,
        author=author,
        data=data,
        key=key,
    )


def post_news(
    campaign: Campaign,
    text: str,
    *,
    author: User | None = None,
    character: Character | None = None,
    to: Audience = EVERYONE,
    key: str = "",
) -> LogEntry:
    """One quiet line: an arrival, a purchase, a change of rules."""
    return post(
        campaign,
        "news",
        {"text": text},
        author=author,
        character=character,
        to=to,
        search=text,
        key=key,
    )
