"""What is done to NPCs, one or thousands at a time."""

from collections.abc import Callable
from itertools import groupby

from django.db import transaction
from django.db.models import QuerySet

from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Member, Seat
from campaigns.roster.dossiers import FACTION, PLACE, TAGS, tidy_tags
from campaigns.roster.models import Dossier
from characters.models import Character
from rules.engine.errors import RuleError
from rules.engine.fields import Option

MOST_NAMED = 5

Seats = QuerySet[Seat]


def _reveal(referee: Member, seats: Seats, _: str) -> None:
    hidden = seats.filter(hidden=True, character__archived=False)
    if names := list(hidden.values_list("character__name", flat=True)):
        hidden.update(hidden=False)
        more = len(names) - MOST_NAMED
        who = ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
        posting.post_news(referee.campaign, f"Introduces {who}.", author=referee.user)


def _hide(referee: Member, seats: Seats, _: str) -> None:
    seats.update(hidden=True, borrower=None)


def _delete(referee: Member, seats: Seats, _: str) -> None:
    seats.update(borrower=None)
    Character.objects.filter(seat__in=seats).update(archived=True)


def _restore(referee: Member, seats: Seats, _: str) -> None:
    Character.objects.filter(seat__in=seats).update(archived=False)


def _dossiers(seats: Seats) -> QuerySet[Dossier]:
    bare = seats.filter(dossier=None).values_list("pk", flat=True)
    Dossier.objects.bulk_create(Dossier(seat_id=pk) for pk in bare)
    return Dossier.objects.filter(seat__in=seats)


def _retag(seats: Seats, words: str, combine: Callable[[set[str], set[str]], set[str]]) -> None:
    if not (tags := TAGS.read(words)):
        raise RuleError("Type the tag first.")
    rows = sorted(_dossiers(seats).values_list("tags", "pk"))
    for old, alike in groupby(rows, lambda row: row[0]):
        new = tidy_tags(combine(set(old.split(", ")), set(tags.split(", "))))
        Dossier.objects.filter(pk__in=[pk for _, pk in alike]).update(tags=new)


def _tag(referee: Member, seats: Seats, words: str) -> None:
    _retag(seats, words, set.union)


def _untag(referee: Member, seats: Seats, words: str) -> None:
    _retag(seats, words, set.difference)


def _enlist(referee: Member, seats: Seats, words: str) -> None:
    _dossiers(seats).update(faction=FACTION.read(words))


def _settle(referee: Member, seats: Seats, words: str) -> None:
    _dossiers(seats).update(place=PLACE.read(words))


_ACTIONS: dict[str, tuple[str, str, Callable[[Member, Seats, str], None]]] = {
    "reveal": ("Reveal", "Revealed", _reveal),
    "hide": ("Hide", "Hid", _hide),
    "tag": ("Add the tag…", "Tagged", _tag),
    "untag": ("Remove the tag…", "Took the tag off", _untag),
    "faction": ("Set the faction to…", "Set the faction of", _enlist),
    "place": ("Set the place to…", "Set the place of", _settle),
    "delete": ("Delete", "Deleted", _delete),
    "restore": ("Restore", "Restored", _restore),
}
OFFERED = [Option(slug, label) for slug, (label, _, _) in _ACTIONS.items()]
"""Those whose labels trail off need words."""


@transaction.atomic
def act(referee: Member, action: str, seats: Seats, words: str = "") -> str:
    """Says what was done."""
    if action not in _ACTIONS:
        raise RuleError("Choose what to do with them.")
    campaign = referee.campaign
    campaign.ruleset.lock()
    # Fixed now, because an action may change the very thing that they were found by.
    chosen = dict(seats.filter(character__owner=None).values_list("pk", "character__name"))
    if not chosen:
        raise RuleError("Tick at least one NPC first.")
    _, did, carry_out = _ACTIONS[action]
    carry_out(referee, campaign.seats.filter(pk__in=chosen), words)
    if action in {"reveal", "hide", "delete", "restore"}:
        bus.mark_stale(campaign.pk, "roster", "company", "sheets")
    return f"{did} {next(iter(chosen.values())) if len(chosen) == 1 else f'{len(chosen):,} NPCs'}."


def reveal(referee: Member, seat: Seat) -> None:
    act(referee, "reveal", referee.campaign.seats.filter(pk=seat.pk))
