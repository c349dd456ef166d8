"""Which NPCs a member may know of, and searching among them without loading a sheet."""

import re

from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Lower, NullIf
from django.shortcuts import get_object_or_404

from campaigns.models import Member, Seat
from campaigns.search.finding import mentioning
from marchen.web.pages import whole_number
from rules.engine.fields import Answer, Option, plain_text

PAGE = 25
AT_HAND = 8
MOST_WORDS = 8
LONGEST_QUERY = 200

SHOWN = (
    Option("", "Everyone"),
    Option("hidden", "Hidden"),
    Option("revealed", "Revealed"),
    Option("lent", "In a player’s hands"),
    Option("deleted", "Deleted"),
)
SORTS = (
    Option("", "By name"),
    Option("newest", "Newest first"),
    Option("faction", "By faction"),
    Option("place", "By place"),
)

_PUBLIC = ("character__name", "dossier__face")
_PRIVATE = (
    "character__tagline",
    "dossier__secret",
    "dossier__tags",
    "dossier__faction",
    "dossier__place",
)
_SHOWN = {"hidden": Q(hidden=True), "revealed": Q(hidden=False), "lent": Q(borrower__isnull=False)}


def known_to(member: Member) -> QuerySet[Seat]:
    """The heroes and NPCs in play that this member may know of."""
    seats = member.campaign.seats.filter(approved=True, character__archived=False)
    return seats if member.is_referee else seats.filter(hidden=False)


def roster_of(member: Member) -> QuerySet[Seat]:
    """A referee's includes the deleted."""
    seats = member.campaign.seats.all() if member.is_referee else known_to(member)
    # Naming the ruleset, which they all share, lets the database count and sort from one index.
    return seats.filter(character__ruleset=member.campaign.ruleset_id, character__owner=None)


def one_of(seats: QuerySet[Seat], member: Member, character_id: int) -> Seat:
    seat = get_object_or_404(
        seats.select_related("character", "borrower__user"), character=character_id
    )
    seat.character.ruleset = member.campaign.ruleset
    return seat


def npc_for(member: Member, character_id: int) -> Seat:
    return one_of(roster_of(member), member, character_id)


def _asked(query: Answer, name: str) -> str:
    return plain_text(query.get(name, ""))[:LONGEST_QUERY]


def _filtered(seats: QuerySet[Seat], query: Answer) -> QuerySet[Seat]:
    show = query.get("show", "")
    seats = seats.filter(_SHOWN.get(show, Q()), character__archived=show == "deleted")
    if tag := _asked(query, "tag"):
        seats = seats.filter(dossier__tags__regex=f"(^|, ){re.escape(tag)}(,|$)")
    for label in ("faction", "place"):
        if wanted := _asked(query, label):
            seats = seats.filter(**{f"dossier__{label}": wanted})
    if batch := whole_number(query.get("batch")):
        seats = seats.filter(dossier__batch=batch)
    return seats


def _sorted(seats: QuerySet[Seat], sort: str) -> QuerySet[Seat]:
    by_name = (Lower("character__name"), "pk")
    if sort == "newest":
        return seats.order_by("-pk")
    if sort in {"faction", "place"}:
        label = Lower(NullIf(F(f"dossier__{sort}"), Value("")))
        return seats.order_by(label.asc(nulls_last=True), *by_name)
    return seats.order_by(*by_name)


def search(member: Member, query: Answer) -> QuerySet[Seat]:
    """Players search names and public faces alone, so that no result hints at a secret."""
    seats = roster_of(member)
    fields = _PUBLIC + _PRIVATE if member.is_referee else _PUBLIC
    seats = seats.filter(mentioning(_asked(query, "q").split()[:MOST_WORDS], *fields))
    if not member.is_referee:
        return _sorted(seats, "")
    return _sorted(_filtered(seats, query), query.get("sort", ""))


def for_listing(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    joined = seats.select_related("character", "dossier", "borrower__user")
    return joined.defer("character__data", "dossier__secret")


def at_hand(referee: Member) -> QuerySet[Seat]:
    return for_listing(search(referee, {"sort": "newest"}))[:AT_HAND]
