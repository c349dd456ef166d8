"""What an archive carries. Every installed model is named here, and a test holds it to that.

A carried model needs no code: its rows are found, and renumbered, by its foreign keys. An id that
is kept anywhere else must be named in `references`.
"""

PEOPLE = "accounts.user"

CARRIED = (
    PEOPLE,
    "rules.ruleset",
    "rules.pack",
    "rules.entry",
    "campaigns.campaign",
    "campaigns.member",
    "characters.character",
    "characters.revision",
    "characters.privatenote",
    "characters.draft",
    "campaigns.seat",
    "campaigns.logentry",
    "journal.note",
    "journal.version",
    "journal.picture",
    "journal.gamesession",
    "roster.batch",
    "roster.dossier",
    "roster.secrettie",
    "company.company",
    "company.boon",
    "company.fellow",
    "company.hireling",
    "company.transfer",
    "company.leg",
    "company.arrear",
    "calls.call",
    "calls.part",
    "calls.scene",
    "calls.gift",
    "calendar.clock",
    "calendar.period",
    "calendar.pursuit",
    "calendar.roll",
    "calendar.passage",
    "calendar.trace",
    "calendar.annal",
    "conflict.fight",
    "conflict.combatant",
    "conflict.sortie",
    "conflict.step",
    "conflict.sheetchange",
    "generators.result",
    "generators.kept",
    "atlas.chart",
    "atlas.world",
    "atlas.resident",
    "shipyard.blueprint",
    "ships.ship",
    "ships.post",
    "ships.cargo",
    "ships.dealer",
    "ships.offer",
    "ships.traffic",
    "ships.booking",
    "ships.line",
    "ships.bill",
    "ships.wear",
    "ships.homecoming",
)

_SERVERS = "It belongs to the server, not to a campaign."
_SECRET = "It holds a secret that opens a door."
_PASSING = "It only says where someone has got to in their reading."
_UNCONFIRMED = "It is an upload on its way in, and no part of a campaign."

LEFT_OUT = {
    "admin.logentry": _SERVERS,
    "auth.group": _SERVERS,
    "auth.group_permissions": _SERVERS,
    "auth.permission": _SERVERS,
    "accounts.user_groups": _SERVERS,
    "accounts.user_user_permissions": _SERVERS,
    "axes.accessattempt": _SERVERS,
    "axes.accessattemptexpiration": _SERVERS,
    "axes.accessfailurelog": _SERVERS,
    "axes.accesslog": _SERVERS,
    "contenttypes.contenttype": _SERVERS,
    "sessions.session": _SECRET,
    "rules.ruleset_packs": "It is made again: the game's book, then the house rules.",
    "campaigns.invite": _SECRET,
    "campaigns.presence": _SERVERS,
    "journal.bookmark": _PASSING,
    "journal.webhook": _SECRET,
    "calls.whisper": _PASSING,
    "imports.upload": _UNCONFIRMED,
    "transfer.arrival": _UNCONFIRMED,
    "transfer.claim": _SECRET,
}

ONLY_FIELDS = {
    PEOPLE: {"name"},
    "rules.ruleset": {"game_slug", "options"},
    "rules.pack": set[str](),
}
"""Of these models, every other field is a secret or is the receiving server's to choose."""

NOT_IN_AN_ARCHIVE = (
    "Whispers, notes and private notes that the referee who exported it may not read",
    "Passwords and e-mail addresses",
    "Invite links and the Discord webhook",
    "Who has read what",
)
