"""The journal as one member may see it. Pages, links and searches all start at `notes_for`."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.journal.markup import Markup, link_name
from campaigns.journal.models import Note, Picture, Version
from campaigns.log.audience import readable_by, readable_with, tokens_of
from campaigns.log.reading import MOST_WORDS
from campaigns.models import Member
from marchen.web.prepared import Prepared

MOST_BACKLINKS = 50
EXCERPT = 400


def _notes(campaign_id: int, tokens: Collection[str]) -> QuerySet[Note]:
    return Note.objects.filter(readable_with(tokens), campaign=campaign_id, removed=None)


def notes_for(member: Member) -> QuerySet[Note]:
    return _notes(member.campaign_id, tokens_of(member.user_id, member.role))


def deleted_notes_for(member: Member) -> QuerySet[Note]:
    """Those that this member may restore."""
    notes = Note.objects.filter(readable_by(member), campaign=member.campaign_id)
    deleted = notes.exclude(removed=None) if member.plays else notes.none()
    return deleted if member.is_referee else deleted.filter(author=member.user_id)


def versions_for(member: Member, note: Note) -> QuerySet[Version]:
    """Sharing a note does not share what it said while it was secret."""
    return note.versions.filter(readable_by(member)).select_related("author")


def search(member: Member, words: str) -> QuerySet[Note]:
    notes = notes_for(member)
    for word in link_name(words).split()[:MOST_WORDS]:
        notes = notes.filter(search__contains=word)
    return notes


def excerpt(note: Note) -> str:
    return Markup.read(note.text[:EXCERPT]).words


@Prepared
def _linking(campaign_id: int, link: str, *tokens: str) -> QuerySet[Note]:
    notes = _notes(campaign_id, tokens).filter(links__contains=link)
    return notes.only("campaign", "number", "title")[:MOST_BACKLINKS]


def linking_to(member: Member, name: str) -> list[Note]:
    tokens = tokens_of(member.user_id, member.role)
    return _linking(member.campaign_id, f"|{link_name(name)}|", *tokens)


def _characters(member: Member, names: Collection[str]) -> Iterator[tuple[str, str]]:
    """NPCs before heroes, and the newest first."""
    seats = member.campaign.seats.filter(character__archived=False)
    if not member.is_referee:
        mine = Q(character__owner=member.user_id) | Q(borrower=member)
        seats = seats.filter(Q(hidden=False, approved=True) | mine)
    rows = seats.order_by("-pk").values_list("character", "character__name", "character__owner")
    for pk, name, owner in sorted(rows, key=lambda row: row[2] is not None):
        if link_name(name) in names:
            hero = reverse("character", args=[pk])
            yield link_name(name), hero if owner else reverse("npc", args=[member.campaign_id, pk])


def addresses(member: Member, names: Collection[str]) -> dict[str, str]:
    """Where each name leads for this member: the oldest note, or else a hero, or else an NPC."""
    if not names:
        return {}
    titles = notes_for(member).order_by("-number").values_list("name", "number")
    return dict(_characters(member, names)) | {
        name: reverse("note", args=[member.campaign_id, number])
        for name, number in titles
        if name in names
    }


@dataclass(frozen=True)
class Drawn:
    """`plates` are the pictures that the text does not place, and `unlinked` the names that
    lead nowhere for this reader."""

    html: SafeString
    plates: list[Picture]
    unlinked: list[str]


def draw_note(member: Member, note: Note) -> Drawn:
    markup = Markup.read(note.text)
    pictures = {f"picture:{p.number}": p for p in note.pictures.filter(removed=None)}
    urls = {source: picture.get_absolute_url() for source, picture in pictures.items()}
    placed, links = markup.pictures, addresses(member, markup.names)
    return Drawn(
        markup.html(links, urls),
        [picture for source, picture in pictures.items() if source not in placed],
        markup.unlinked(links),
    )


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """Runs of lines, each marked "same", "gone" or "new"."""
    before, after = old.splitlines(), new.splitlines()
    runs = []
    for change, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            runs.append(("same", before[a:b]))
        else:
            runs += [("gone", before[a:b]), ("new", after[c:d])]
    return [(mark, "\n".join(lines)) for mark, lines in runs if any(lines)]
