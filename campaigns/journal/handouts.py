"""The card that announces a shared note. It is seen by exactly those who may read the note."""

import re

from campaigns.journal.models import Note
from campaigns.log import posting
from campaigns.log.audience import EVERYONE, Audience
from campaigns.log.cards import KINDS, CardKind
from campaigns.models import Member

KINDS["handout"] = CardKind("Handouts")

NOBODY = Audience("", "Withdrawn")


def tokens_in(readers: str) -> set[str]:
    return set(re.findall(r"\|\w+\|", readers))


def _gained_readers(note: Note, before: str) -> bool:
    return before != EVERYONE.readers and bool(tokens_in(note.readers) - tokens_in(before))


def _is_shared(note: Note) -> bool:
    return bool(tokens_in(note.readers) - {"|referee|", f"|{note.author_id}|"})


def keep_in_step(member: Member, note: Note, readers_before: str) -> None:
    """New readers get a new card, so that no earlier title travels to them with the old one."""
    shown = _is_shared(note) and not note.removed
    fresh = shown and _gained_readers(note, readers_before)
    data = {"note": note.number, "title": note.title}
    if note.card and shown and not fresh:
        posting.update(
            note.card, "revision", data, author=member.user, to=note.audience, search=note.title
        )
    elif note.card:
        posting.update(note.card, "withdrawal", {}, author=member.user, to=NOBODY)
    if fresh:
        note.card = posting.post(
            note.campaign, "handout", data, author=member.user, to=note.audience, search=note.title
        )
        note.save(update_fields=["card"])
