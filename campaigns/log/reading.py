from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.log.audience import cards_for, cards_read_with, tokens_of
from campaigns.log.cards import draw
from campaigns.models import LogEntry, Member
from marchen.web.pages import whole_number
from marchen.web.prepared import Prepared
from rules.engine.fields import plain_text

PAGE = 50
MOST_WORDS = 10
FILTERS = ("person", "kind", "q")


@dataclass(frozen=True)
class LogPage:
    """Cards from oldest to newest. `earlier` is the address of the page before, if there is one."""

    cards: list[SafeString]
    earlier: str


def _newest(cards: QuerySet[LogEntry]) -> QuerySet[LogEntry]:
    return cards.defer("data").order_by("-place")[: PAGE + 1]


@Prepared
def _unfiltered(campaign_id: int, *tokens: str) -> QuerySet[LogEntry]:
    return _newest(cards_read_with(campaign_id, tokens))


def _found(member: Member, filters: Mapping[str, str], before: int | None) -> list[LogEntry]:
    if not (filters or before):
        return _unfiltered(member.campaign_id, *tokens_of(member.user_id, member.role))
    cards = cards_for(member)
    if "person" in filters:
        cards = cards.filter(author=whole_number(filters["person"]))
    if "kind" in filters:
        cards = cards.filter(kind=filters["kind"])
    for word in filters.get("q", "").casefold().split()[:MOST_WORDS]:
        cards = cards.filter(search__contains=word)
    return list(_newest(cards.filter(place__lt=before) if before else cards))


def read_log_without(member: Member, kind: str) -> LogPage:
    """The newest cards, for a page that shows those of one kind in its own way."""
    return LogPage(draw(list(_newest(cards_for(member).exclude(kind=kind)))[:PAGE][::-1]), "")


def read_log(member: Member, query: Mapping[str, str]) -> LogPage:
    filters = {name: plain_text(query[name])[:200] for name in FILTERS if query.get(name)}
    newest = _found(member, filters, whole_number(query.get("before")))
    shown, earlier = newest[:PAGE][::-1], ""
    if len(newest) > PAGE:
        address = reverse("log", args=[member.campaign_id])
        earlier = f"{address}?{urlencode({**filters, 'before': shown[0].place})}"
    return LogPage(draw(shown), earlier)
