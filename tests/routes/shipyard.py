from functools import partial

from tests.routes import MEMBERS, PLAYER, PLAYERS, REFEREE, Route
from tests.shipyard.slipway import form_of, saved

KEEPERS = PLAYER | REFEREE
classic = partial(Route, game="classic")


def trader(table):
    return [table.campaign.pk, "merchant-trader"]


def design(table):
    return [table.campaign.pk, saved(table).pk]


def secret(table):
    return [table.campaign.pk, saved(table, table.referee, hidden=True).pk]


ROUTES = [
    classic("shipyard", MEMBERS),
    classic("vessel-template", MEMBERS, trader),
    classic("blueprint-work-out", PLAYERS, post=form_of),
    classic("blueprint-new", PLAYERS, trader, post=form_of),
    classic("blueprint", MEMBERS, design),
    classic("blueprint", REFEREE, secret),
    classic("blueprint-edit", KEEPERS, design, post=form_of),
    classic("blueprint-copy", PLAYERS, design),
    classic("blueprint-copy", REFEREE, secret),
    classic("blueprint-delete", KEEPERS, design, post={}),
    classic("blueprint-restore", KEEPERS, design, post={}),
]
