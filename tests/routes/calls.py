from campaigns.calls import gifts, scenes
from tests.calls.arranging import call, roll, train
from tests.routes import MEMBERS, PLAYER, PLAYERS, REFEREE, Route
from tests.support.files import picture

KEEPERS = PLAYER | REFEREE


def called(*more):
    def arrange(table):
        train(table, table.hero, 5)
        return [table.campaign.pk, call(table, "chain", by=table.player).pk, *more]

    return arrange


def rolled(table):
    made = call(table, "group")
    roll(table, made, 0, 16)
    return [table.campaign.pk, made.pk, 0, 0]


def scene(table):
    scenes.pin(table.referee, {"title": "The mill"}, picture())
    return [table.campaign.pk, scenes.pinned(table.campaign).pk]


def deity(table):
    train(table, table.hero, 6)
    return [table.campaign.pk, table.hero.pk]


def gift(table):
    deity(table)
    typed = {"taker": str(table.other_hero.pk), "fuel": "aspect:mental"}
    gifts.bestow(table.referee, table.hero, typed)
    return [table.campaign.pk, table.campaign.gifts.get().pk]


ROUTES = [
    Route("calls", REFEREE),
    Route("call-new", PLAYERS),
    Route("call-new", REFEREE, query={"way": "opposed"}),
    Route("call-roll", KEEPERS, called(0), post={"roll": 1}),
    Route("call-roll-awaited", REFEREE, called(), post={}),
    Route("call-burn", KEEPERS, called(0), post={"fuel": "aspect:mental"}),
    Route("call-excuse", KEEPERS, called(0), post={}),
    Route("call-cancel", KEEPERS, called(), post={}),
    Route("call-amend", REFEREE, rolled, post={"modifier": 1}),
    Route("bell", MEMBERS),
    Route("read-whispers", MEMBERS, post={}),
    Route("desk", MEMBERS),
    Route("scene-pin", REFEREE, post={"title": "The mill"}),
    Route("scene-take-down", REFEREE, post={}),
    Route("scene-restore", REFEREE, scene, post={}),
    Route("scene-image", MEMBERS, scene),
    Route("glance", MEMBERS),
    Route("gifts", REFEREE, lambda table: gift(table)[:1]),
    Route("gift-bestow", REFEREE, deity),
    Route("gift-undo", REFEREE, gift, post={}),
]
