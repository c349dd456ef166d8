from campaigns.calendar import clock
from tests.calendar.helpers import begin
from tests.routes import MEMBERS, PLAYER, REFEREE, Route

KEEPERS = PLAYER | REFEREE


def period(table):
    return [table.campaign.pk, begin(table).pk]


def pursuit(*more):
    return lambda table: [*period(table), table.hero.pk, *more]


def hero(*more):
    return lambda table: [table.campaign.pk, table.hero.pk, *more]


def passage(table):
    return [table.campaign.pk, clock.advance(table.campaign, 60, None, "A minute").pk]


def timed_check(table):
    url = table.url("time-moment", table.hero.pk, "negotiate")
    table.player.client.post(url, {"roll": "1"}, query_params={"subject": "aspect:social"})
    return [table.campaign.pk, table.last_card().number]


ROUTES = [
    Route("time", MEMBERS),
    Route("time-line", MEMBERS),
    Route("time-advance", REFEREE, post={"count": "2", "unit": "week"}),
    Route("time-date", REFEREE, post={"year": "3"}),
    Route("time-accept", REFEREE, timed_check, post={}),
    Route("time-undo", REFEREE, passage, post={}),
    Route("time-annual", REFEREE, lambda table: [table.campaign.pk, 0, 1], post={}),
    Route("time-begin", REFEREE, post={"unit": "season"}),
    Route("time-move", REFEREE, period, post={"place": "Bremen"}),
    Route("time-call-off", REFEREE, period, post={}),
    Route("time-commit", REFEREE, period, post={"version": "1"}),
    Route("time-activities", KEEPERS, pursuit()),
    Route("time-activity", KEEPERS, pursuit("resupply"), post={"choose": "1"}),
    Route("time-moments", KEEPERS, hero()),
    Route(
        "time-moment",
        KEEPERS,
        hero("negotiate"),
        post={"roll": "1"},
        query={"subject": "aspect:social"},
    ),
]
