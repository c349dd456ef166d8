"""Where the journal shows itself on other pages, and what it listens for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.dispatch import receiver

from campaigns.extensions import (
    ERRANDS,
    FINDERS,
    PANELS,
    TABS,
    Finder,
    Found,
    Panel,
    Tab,
    entry_logged,
)
from campaigns.journal import notes, reading
from campaigns.journal.discord import channel
from campaigns.journal.models import Note
from campaigns.journal.pages import chronicle, discord
from campaigns.log.audience import EVERYONE
from campaigns.models import LogEntry, Member
from campaigns.search.finding import MOST_OF_A_SORT
from characters.models import Character

MENTIONS_ON_A_SHEET = 3


def _mentions(member: Member, character: Character) -> dict[str, Any] | None:
    backlinks = reading.linking_to(member, character.name)[:MENTIONS_ON_A_SHEET]
    return {"backlinks": backlinks} if backlinks else None


def _find(member: Member, words: Sequence[str]) -> Iterator[Found]:
    found = reading.search(member, " ".join(words))[: MOST_OF_A_SORT + 1]
    return (Found(note.title, note.get_absolute_url(), reading.excerpt(note)) for note in found)


FINDERS.append(Finder("Notes", _find, 30))
TABS += [Tab("chronicle", "Chronicle", 10), Tab("journal", "Journal", 50)]
PANELS += [
    Panel("company", "journal/at_table.html", chronicle.session_line, order=10),
    Panel("sheet", "journal/backlinks.html", _mentions, order=90),
    Panel("settings", "journal/discord.html", discord.standing),
]
ERRANDS.append(channel.errands)


@receiver(entry_logged)
def forward_to_discord(entry: LogEntry, **_: Any) -> None:
    channel.forward(entry)


@receiver(entry_logged)
def share_revealed_handout(entry: LogEntry, **_: Any) -> None:
    """Revealing a handout's card shares the note itself, or its link would lead nowhere."""
    if entry.kind == "reveal" and entry.card and entry.card.kind == "handout":
        referee = entry.campaign.members.get(user=entry.author)
        for note in Note.objects.filter(card=entry.card):
            shared = replace(notes.Writing.of(note), audience=EVERYONE)
            notes.revise(referee, note, shared, note.version)
