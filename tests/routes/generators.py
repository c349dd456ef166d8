from tests.generators.rolls import company_at, small_treasure, stored, wolves
from tests.routes import REFEREE, Route


def route(name, roll=wolves, *line, post=None):
    def arguments(table):
        return [table.campaign.pk, roll(table).number, *line]

    return Route(name, REFEREE, arguments, post=post, game="classic")


def generator(table):
    return [table.campaign.pk, "reaction"]


ROUTES = [
    Route("generators", REFEREE),
    Route("generate", REFEREE, generator, post={}, game="classic"),
    route("generated"),
    route("generated-title", post={"title": "The pack"}),
    route("generated-add", post={"text": "One of them limps."}),
    route("generated-overrule", wolves, 0, post={"quantity": "2"}),
    route("generated-roster", wolves, 0, post={}),
    route("generated-fight", wolves, 0, post={}),
    route("generated-show", post={}),
    route("generated-journal", post={}),
    route("generated-atlas", lambda t: stored(t, "world"), post={"chart": "new", "hex": "0101"}),
    route("generated-hand-over", small_treasure, post=lambda t: {"company": company_at(t).pk}),
    route("generated-time", lambda table: stored(table, "voyage", distance=1), post={}),
    route("generated-delete", post={}),
    route("generated-restore", post={}),
]
