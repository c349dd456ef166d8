from rules.engine.amending import Amendment
from rules.house import amendments
from tests.routes import MEMBERS, PLAYER, REFEREE, Route
from tests.routes.core import HOST, draft, rules

ENTRY = ("difficulty", "formidable")


def changed(table):
    entry = table.rules.all(table.game.kinds[0])[0]
    ours = entry.model_copy(update={"origin": "house", "description": "Ours."})
    amendments.amend(table.campaign.ruleset, table.referee.user, [Amendment(ours)], "Changed.")
    return [table.campaign.ruleset.slug, entry.kind, entry.slug]


ROUTES = [
    Route("house-rules", MEMBERS, rules()),
    Route("house-paste", REFEREE, rules(), post={"name": "Omens", "results": "A crow\nA comet"}),
    Route("house-export", REFEREE, rules()),
    Route("house-import", REFEREE, rules()),
    Route("house-new", REFEREE, rules("career")),
    Route("house-edit", REFEREE, rules(*ENTRY), game="classic"),
    Route("house-hide", REFEREE, rules(*ENTRY), post={}, game="classic"),
    Route("house-offer", REFEREE, rules(*ENTRY), post={}, game="classic"),
    Route("house-delete", REFEREE, changed, post={}),
    Route("house-restore", REFEREE, changed, post={}),
    Route("switch-game", HOST, lambda table: ["classic"], post={"off": ""}),
    Route("draft-recover", PLAYER, draft, post={}),
]
