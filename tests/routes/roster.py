from campaigns.roster import batches
from marchen.web.images import checked_image
from tests.roster.cast import know, npc
from tests.routes import MEMBERS, PLAYER, REFEREE, Route
from tests.support.files import picture

KEEPERS = PLAYER | REFEREE


def an_npc(*, hidden, pictured=False):
    def arrange(table):
        character = npc(table, hidden=hidden).character
        if pictured:
            character.portrait = checked_image(picture(), 64)
            character.save()
        return [table.campaign.pk, character.pk]

    return arrange


def hero(table):
    return [table.campaign.pk, table.hero.pk]


def row(table):
    know(table)
    return [*hero(table), 1]


def batch(table):
    return [table.campaign.pk, batches.place(table.campaign, {"count": "1"}).pk]


def secret(table):
    return [table.campaign.pk, table.hero.seat.secret_ties.create(target=npc(table), rank=1).pk]


def to_other(**more):
    return lambda table: {"taker": table.other.pk, **more}


HIDDEN, REVEALED = an_npc(hidden=True), an_npc(hidden=False)

ROUTES = [
    Route("roster", MEMBERS),
    Route("npcs-at-hand", REFEREE),
    Route("npc-act", REFEREE, post=lambda t: {"action": "reveal", "npc": npc(t).character_id}),
    Route("npc-roll-up", REFEREE, post={}),
    Route("npc-quick", REFEREE, post={"name": "Guard"}),
    Route("npc-order", REFEREE, post={"count": "2"}),
    Route("npc-batch", REFEREE, batch, post={}),
    Route("npc", MEMBERS, REVEALED),
    Route("npc", REFEREE, HIDDEN),
    Route("npc-portrait", MEMBERS, an_npc(hidden=False, pictured=True)),
    Route("npc-portrait", REFEREE, an_npc(hidden=True, pictured=True)),
    Route("npc-rolls", REFEREE, REVEALED),
    Route("npc-speak", REFEREE, REVEALED, post={"text": "Guess my name."}),
    Route("npc-write", REFEREE, REVEALED),
    Route("npc-duplicate", REFEREE, REVEALED, post={}),
    Route("lend", KEEPERS, hero),
    Route("lend", KEEPERS, hero, post=to_other()),
    Route("lend", REFEREE, REVEALED, post=to_other(give="")),
    Route("connections", MEMBERS),
    Route("connect", KEEPERS, hero, post={"name": "Jacob"}),
    Route("connect", REFEREE, REVEALED),
    Route("link-connection", KEEPERS, row),
    Route("flesh-out", REFEREE, row, post={"name": "Jacob"}),
    Route("secret-tie", REFEREE, secret, post={"rank": "-3"}),
]
