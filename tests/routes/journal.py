from campaigns.journal import notes, sessions
from campaigns.log.audience import Audience
from marchen.web.images import checked_image
from tests.routes import MEMBERS, PLAYER, PLAYERS, REFEREE, Route
from tests.support.files import picture

KEEPERS = PLAYER | REFEREE
READERS = KEEPERS | {"other"}


def session(table):
    return [table.campaign.pk, sessions.start(table.referee).number]


def note(table):
    """The player's, shared with the other player."""
    audience = Audience.of([table.other.user_id], "Oona")
    table.note = notes.write_note(table.player, "Clues", "A wet boot.", audience)
    return [table.campaign.pk, table.note.number]


def version(table):
    return [*note(table), 1]


def note_picture(table):
    return [*note(table), notes.add_picture(table.note, checked_image(picture(), 64), "").number]


ROUTES = [
    Route("chronicle", MEMBERS),
    Route("catch-up", MEMBERS, post={"number": "1"}),
    Route("dice-statistics", MEMBERS),
    Route("session-control", MEMBERS),
    Route("session-start", REFEREE, post={}),
    Route("recap", MEMBERS, session),
    Route("session-end", REFEREE, session, post={}),
    Route("session-title", REFEREE, session, post={"title": "Fog"}),
    Route("session-summary", PLAYERS, session, post={}),
    Route("journal", MEMBERS),
    Route("note-write", PLAYERS, post={"title": "Clues"}),
    Route("note", READERS, note),
    Route("note-edit", KEEPERS, note, post={"title": "More clues", "base": "1"}),
    Route("note-history", READERS, note),
    Route("note-revert", KEEPERS, version),
    Route("note-delete", KEEPERS, note, post={}),
    Route("note-restore", KEEPERS, note, post={}),
    Route("note-picture", READERS, note_picture),
    Route("note-picture-delete", KEEPERS, note_picture, post={}),
    Route("note-picture-restore", KEEPERS, note_picture, post={}),
    Route("discord", REFEREE),
    Route("discord-disconnect", REFEREE, post={}),
    Route("discord-dismiss", REFEREE, post={}),
]
