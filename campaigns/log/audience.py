"""Who may see what. Pages, streams and searches all decide it through `tokens_of`.

An audience is a set of tokens, and so is a member. They see an entry when the two sets meet.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from campaigns.models import LogEntry, Member, Role


@dataclass(frozen=True)
class Audience:
    """`readers` is the stored form; `label` is what its cards say about who sees them."""

    readers: str
    label: str = ""

    @classmethod
    def of(
        cls, user_ids: Iterable[int | None], label: str, *, referees: bool = False
    ) -> "Audience":
        tokens = ["|referee|"] * referees + [f"|{pk}|" for pk in user_ids if pk]
        return cls("".join(tokens), label)


EVERYONE = Audience("|all|")
REFEREES = Audience.of([], "The referee only", referees=True)


def with_referees(name: str, user_id: int | None) -> Audience:
    return Audience.of([user_id], f"{name} and the referee", referees=True)


def tokens_of(user_id: int, role: str) -> tuple[str, ...]:
    return ("|all|", f"|{user_id}|", *(["|referee|"] if role == Role.REFEREE else []))


def may_read(tokens: Iterable[str], readers: str) -> bool:
    return any(token in readers for token in tokens)


def readable_with(tokens: Iterable[str], field: str = "readers") -> Q:
    return reduce(or_, (Q(**{f"{field}__contains": token}) for token in tokens))


def readable_by(member: Member, field: str = "readers") -> Q:
    return readable_with(tokens_of(member.user_id, member.role), field)


def cards_read_with(campaign_id: int, tokens: Iterable[str]) -> QuerySet[LogEntry]:
    cards = LogEntry.objects.filter(campaign=campaign_id, place__isnull=False)
    return cards.filter(readable_with(tokens)).select_related("author")


def cards_for(member: Member) -> QuerySet[LogEntry]:
    """Every card that this member may see."""
    return cards_read_with(member.campaign_id, tokens_of(member.user_id, member.role))
