from campaigns.journal import sessions
from campaigns.transfer import importing, stand_ins
from tests.routes import ANYONE, MEMBERS, REFEREE, SIGNED_IN, Route, nothing
from tests.transfer.moving import exported


def hero(table):
    return [table.hero.pk]


def session(table):
    return [table.campaign.pk, sessions.start(table.referee).number]


def arrival(table):
    return [importing.set_down(exported(table.referee), table.referee.user).pk]


def awaited(table):
    stand_ins.issue_claim(table.other)
    return [table.campaign.pk, table.other.pk]


def claim(table):
    awaited(table)
    return [table.other.claim.token]


ROUTES = [
    Route("export", MEMBERS),
    Route("export-campaign", REFEREE),
    Route("export-roster", MEMBERS),
    Route("export-log", MEMBERS),
    Route("export-session", MEMBERS, session),
    Route("export-character", MEMBERS, hero),
    Route("character-text", MEMBERS, hero),
    Route("import-campaign", SIGNED_IN, nothing),
    Route("confirm-campaign", REFEREE, arrival, post={}),
    Route("claims", REFEREE),
    Route("renew-claim", REFEREE, awaited, post={}),
    Route("claim", ANYONE, claim),
]
