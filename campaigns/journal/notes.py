"""Writing, sharing, deleting and restoring notes."""

from dataclasses import dataclass

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns.journal import handouts
from campaigns.journal.markup import Markup, link_name
from campaigns.journal.models import TITLE_LIMIT, Note, Picture, Version
from campaigns.log.audience import EVERYONE, REFEREES, Audience, with_referees
from campaigns.models import Member
from rules.engine.errors import RuleError
from rules.engine.fields import Text

TITLE = Text("title", "Title", TITLE_LIMIT, required=True)
TEXT = Text("text", "The text", 50_000, long=True)
MOST_PICTURES = 20


@dataclass(frozen=True)
class Writing:
    """What a save asks for. Anyone who plays and may read a `communal` note may edit it."""

    title: str
    text: str
    audience: Audience
    communal: bool = False

    @classmethod
    def of(cls, note: Note) -> "Writing":
        return cls(note.title, note.text, note.audience, note.communal)


def may_keep(member: Member, note: Note) -> bool:
    """Share it, delete it and restore it."""
    return member.is_referee or (member.plays and note.author_id == member.user_id)


def may_edit(member: Member, note: Note) -> bool:
    return may_keep(member, note) or (member.plays and note.communal)


def own_audience(member: Member) -> Audience:
    return REFEREES if member.is_referee else with_referees(member.user.name, member.user_id)


def _next_number(rows: "QuerySet[Note] | QuerySet[Version] | QuerySet[Picture]") -> int:
    return int(rows.aggregate(last=Max("number"))["last"] or 0) + 1


def _with_writer(member: Member, audience: Audience) -> Audience:
    if audience == EVERYONE:
        return audience
    own = own_audience(member)
    if audience == REFEREES:
        return own
    missing = handouts.tokens_in(own.readers) - handouts.tokens_in(audience.readers)
    return Audience(audience.readers + "".join(sorted(missing)), audience.label)


def write_note(member: Member, title: str, markdown: str, audience: Audience) -> Note:
    """A new note. Its writer and the referees read it as well as `audience`."""
    return begin(member, Writing(title, markdown, _with_writer(member, audience)))


@transaction.atomic
def begin(member: Member, writing: Writing, *, announce: bool = True) -> Note:
    campaign = member.campaign
    campaign.ruleset.lock()
    note = Note(campaign=campaign, number=_next_number(campaign.notes.all()), author=member.user)
    _store(member, note, writing)
    if announce:
        handouts.keep_in_step(member, note, own_audience(member).readers)
    return note


@transaction.atomic
def revise(member: Member, note: Note, writing: Writing, base: int) -> bool:
    """Save over version `base`. If the note has moved on, keep the words aside and say False."""
    member.campaign.ruleset.lock()
    note.refresh_from_db()
    was = Writing.of(note)
    if writing == was:
        return True
    if base != note.version:
        _add_version(member, note, writing, own_audience(member), clashed=True)
        return False
    _store(member, note, writing)
    if (writing.title, writing.audience) != (was.title, was.audience):
        handouts.keep_in_step(member, note, was.audience.readers)
    return True


def _add_version(
    member: Member, note: Note, writing: Writing, to: Audience, *, clashed: bool = False
) -> Version:
    return note.versions.create(
        number=_next_number(note.versions.all()),
        author=member.user,
        title=TITLE.read(writing.title),
        text=TEXT.read(writing.text),
        readers=to.readers,
        clashed=clashed,
    )


def _store(member: Member, note: Note, writing: Writing) -> None:
    note.title, note.text = TITLE.read(writing.title), TEXT.read(writing.text)
    note.readers, note.seen_by = writing.audience.readers, writing.audience.label
    note.communal, note.changed = writing.communal, timezone.now()
    markup = Markup.read(note.text)
    note.name = link_name(note.title)
    note.links = "".join(f"|{name}|" for name in sorted(markup.names))
    note.search = link_name(f"{note.title} {markup.words}")
    note.save()
    note.version = _add_version(member, note, writing, writing.audience).number
    note.save(update_fields=["version"])


@transaction.atomic
def set_removed(member: Member, note: Note, removed: bool) -> None:
    member.campaign.ruleset.lock()
    note.refresh_from_db()
    if removed != bool(note.removed):
        note.remove() if removed else note.restore()
        handouts.keep_in_step(member, note, note.readers)


@transaction.atomic
def add_picture(note: Note, image: "ContentFile[bytes]", caption: str) -> Picture:
    note.campaign.ruleset.lock()
    _require_room(note)
    number = _next_number(note.pictures.all())
    return Picture.objects.create(note=note, number=number, file=image, caption=caption)


@transaction.atomic
def set_picture_removed(picture: Picture, removed: bool) -> None:
    picture.note.campaign.ruleset.lock()
    picture.refresh_from_db()
    if removed:
        picture.remove()
    elif picture.removed:
        _require_room(picture.note)
        picture.restore()


def _require_room(note: Note) -> None:
    if note.pictures.filter(removed=None).count() >= MOST_PICTURES:
        raise RuleError(f"A note can hold {MOST_PICTURES} pictures.")
