"""Reading the log: a card with its later entries folded in, and its HTML.

A card looks the same to everyone who may see it, so it is drawn once and kept.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import LogEntry
from marchen.web.keeping import Shelf

CARDS_KEPT = 5000


@dataclass
class Card:
    entry: LogEntry
    updates: Sequence[LogEntry] = ()

    @classmethod
    def of(cls, entry: LogEntry) -> "Card":
        return cls(entry, list(entry.updates.select_related("author")))

    @cached_property
    def data(self) -> dict[str, Any]:
        return {k: v for entry in (self.entry, *self.updates) for k, v in entry.data.items()}

    @cached_property
    def last(self) -> dict[str, LogEntry]:
        """The latest update of each kind."""
        return {update.kind: update for update in self.updates}

    @property
    def url(self) -> str:
        return reverse("card", args=[self.entry.campaign_id, self.entry.number])

    def gather(self, name: str) -> list[Any]:
        """The lists that the card and its updates hold under one name, joined."""
        return [item for e in (self.entry, *self.updates) for item in e.data.get(name, ())]

    def html(self) -> SafeString:
        kind = KINDS[self.entry.kind]
        context = {"card": self, "entry": self.entry, "data": self.data, **kind.context(self)}
        return mark_safe(render_to_string(f"cards/{self.entry.kind}.html", context).strip())


@dataclass(frozen=True)
class CardKind:
    """`label` names it in the log's filter; `context` adds to what its template is given."""

    label: str
    context: Callable[[Card], Mapping[str, Any]] = lambda _: {}


KINDS: dict[str, CardKind] = {"news": CardKind("News")}
"""Each feature adds the kinds that it posts."""

_drawn = Shelf[SafeString](CARDS_KEPT)


def _version(entry: LogEntry) -> tuple[Any, ...]:
    # Ids and numbers alone could repeat after a restore, and an author can be renamed or deleted.
    return entry.pk, entry.created, entry.latest, hash(entry.search), str(entry.author)


def fold(entries: Sequence[LogEntry]) -> list[Card]:
    """Cards for many entries, with at most one query."""
    updates = defaultdict(list)
    if updated := [entry.pk for entry in entries if entry.latest != entry.number]:
        for update in LogEntry.objects.filter(card__in=updated).select_related("author"):
            updates[update.card_id].append(update)
    return [
        Card(entry, [u for u in updates[entry.pk] if u.number <= (entry.latest or 0)])
        for entry in entries
    ]


def draw(entries: Iterable[LogEntry]) -> list[SafeString]:
    """A query may defer the entries' `data`, which only those not yet drawn will need."""
    entries = list(entries)
    html = {entry.pk: kept for entry in entries if (kept := _drawn.get(_version(entry)))}
    undrawn = [entry for entry in entries if entry.pk not in html]
    if undrawn and "data" in undrawn[0].get_deferred_fields():
        data = dict(
            LogEntry.objects.filter(pk__in=[e.pk for e in undrawn]).values_list("pk", "data")
        )
        for entry in undrawn:
            entry.data = data[entry.pk]
    for card in fold(undrawn):
        html[card.entry.pk] = _drawn.put(_version(card.entry), card.html())
    return [html[entry.pk] for entry in entries]
