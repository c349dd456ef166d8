"""The form that writes a note."""

from collections.abc import Sequence

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile

from campaigns.journal import notes
from campaigns.journal.models import Note
from campaigns.journal.notes import TEXT, TITLE, Writing
from campaigns.log.audience import EVERYONE, REFEREES, Audience, with_referees
from campaigns.models import Member, Role
from marchen.accounts.models import User
from marchen.web.images import checked_image
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Text

CAPTION = Text("caption", "What the picture shows", 200)
LONGEST_SIDE = 2400


class NoteForm:
    """A new note when `note` is None. Until something is `typed`, it holds what is stored."""

    def __init__(self, member: Member, note: Note | None, typed: Answer) -> None:
        self.member, self.note = member, note
        self.keeps = note is None or notes.may_keep(member, note)
        people = list(member.campaign.members.exclude(role=Role.REFEREE).select_related("user"))
        author_id = note.author_id if note else member.user_id
        self.writer: User | None = next((m.user for m in people if m.user_id == author_id), None)
        self._others = [other.user for other in people if other.user_id != author_id]
        self.typed = typed or (self._stored(note) if note else {"audience": "own"})

    def _stored(self, note: Note) -> Answer:
        chosen = {f"to:{user.pk}": "1" for user in self._others if f"|{user.pk}|" in note.readers}
        audience = "everyone" if note.readers == EVERYONE.readers else "some" if chosen else "own"
        fields = {"title": note.title, "text": note.text, "base": str(note.version)}
        return {**fields, **chosen, "audience": audience, "communal": "1" * note.communal}

    @property
    def own(self) -> Audience:
        return with_referees(self.writer.name, self.writer.pk) if self.writer else REFEREES

    @property
    def readers(self) -> Sequence[tuple[User, bool]]:
        return [(user, f"to:{user.pk}" in self.typed) for user in self._others]

    def _audience(self) -> Audience:
        named = self.typed.get("audience", "own")
        if named == "own":
            return self.own
        if named == "everyone":
            return EVERYONE
        chosen = [user for user, ticked in self.readers if ticked]
        if named != "some" or not chosen:
            raise RuleError("Tick the people who may read it.")
        users = [self.writer, *chosen] if self.writer else chosen
        label = f"{', '.join(user.name for user in users)} and the referee"
        return Audience.of([user.pk for user in users], label, referees=True)

    def writing(self) -> Writing:
        title, text = (field.read(self.typed.get(field.name, "")) for field in (TITLE, TEXT))
        if self.note and not self.keeps:
            return Writing(title, text, self.note.audience, self.note.communal)
        return Writing(title, text, self._audience(), bool(self.typed.get("communal")))

    def picture(self, upload: UploadedFile | None) -> "tuple[ContentFile[bytes], str] | None":
        if upload is None:
            return None
        caption = CAPTION.read(self.typed.get("caption", ""))
        return checked_image(upload, LONGEST_SIDE), caption
