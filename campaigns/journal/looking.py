"""How far each member has read, and what is new to them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns.journal.models import Bookmark
from campaigns.log.audience import cards_for
from campaigns.log.cards import draw
from campaigns.models import Member

VISIT = timedelta(minutes=30)
MOST_SHOWN = 40


def _bookmark(member: Member) -> Bookmark:
    member.campaign.ruleset.lock()
    return Bookmark.objects.get_or_create(member=member)[0]


@transaction.atomic
def look(member: Member) -> int:
    """Open the chronicle. Gives the log number that its news comes after.

    That stays put during a visit, so that following a link and coming back loses nothing.
    """
    bookmark = _bookmark(member)
    if timezone.now() - bookmark.looked > VISIT:
        bookmark.since = bookmark.seen
    bookmark.seen = max(bookmark.seen, member.campaign.last_number)
    bookmark.save()
    return bookmark.since


@transaction.atomic
def catch_up(member: Member, number: int) -> None:
    """Nothing as far as this entry is news any more."""
    bookmark = _bookmark(member)
    bookmark.since = max(bookmark.since, min(number, member.campaign.last_number))
    bookmark.seen = max(bookmark.seen, bookmark.since)
    bookmark.save()


@dataclass(frozen=True)
class Tidings:
    """`untold` counts the new cards beyond those drawn here."""

    whispers: list[SafeString]
    handouts: list[SafeString]
    happenings: list[SafeString]
    untold: int


def tidings(member: Member, since: int) -> Tidings:
    # A card of one's own is news again once it has moved down, as a call does when it is answered.
    mine = Q(author=member.user_id, place=F("number"))
    new = cards_for(member).filter(place__gt=since).exclude(mine)
    whispers = new.filter(data__seen_by__startswith="Whisper")
    handouts = new.filter(kind="handout")
    rest = new.exclude(kind="handout").exclude(data__seen_by__startswith="Whisper")
    heard, handed, told = (
        draw(list(cards.order_by("-place")[:MOST_SHOWN])[::-1])
        for cards in (whispers, handouts, rest)
    )
    return Tidings(heard, handed, told, new.count() - len(heard) - len(handed) - len(told))
