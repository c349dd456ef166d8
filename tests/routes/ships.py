"""The player's hero is in the ship's company, and the other player's is not."""

from functools import partial

from campaigns.ships import carrying, owning
from tests.routes import MEMBERS, PLAYER, REFEREE, Route
from tests.ships import arranging
from tests.ships.arranging import do, launch

KEEPERS = PLAYER | REFEREE
GO = {"go": "1"}
route = partial(Route, game="classic")


def ship(*more, then=lambda table: None, **changes):
    """`then` arranges more, and may give a row whose id the route takes."""

    def arrange(table):
        launch(table)
        if changes:
            do(table, owning.correct, changes)
        row = then(table)
        return [table.campaign.pk, table.ship.pk, *([row.pk] if row else []), *more]

    return arrange


def campaign(table):
    return ship()(table)[:1]


def offer(table):
    return arranging.supplier(table).offers.first()


def unusual(table):
    return arranging.supplier(table).offers.last()


def lot(table):
    arranging.stocked(table)
    return table.ship.cargo.get()


def booking(table):
    do(table, carrying.book, arranging.waiting(table).pk, {"freight": 1})
    return table.ship.bookings.get()


def post(table):
    arranging.sign_on(table, "pilot")
    return table.ship.crew.get()


def busy(table):
    for arrange in (lot, booking, post, arranging.buyer, arranging.plotted):
        arrange(table)


def tarn(table):
    return arranging.world(table, "Tarn")


ROUTES = [
    route("ships", MEMBERS, campaign, query={"all": ""}),
    route("ship-acquire", KEEPERS, campaign, GO | {"name": "Grey Goose"}),
    *(
        route(name, MEMBERS, ship(then=busy))
        for name in ("ship", "ship-market", "ship-traffic", "ship-crew", "ship-books")
    ),
    route("ship-refuel", KEEPERS, ship(fuel=0), GO),
    route("ship-refine", KEEPERS, ship(unrefined=5), GO),
    route("ship-transit", KEEPERS, ship(), GO),
    route("ship-course", KEEPERS, ship(then=tarn), {}),
    route("ship-tape", KEEPERS, ship(then=arranging.plotted), {}),
    route("ship-plot", KEEPERS, ship(then=arranging.plotted), GO),
    route("ship-jump", KEEPERS, ship(then=arranging.plotted), GO),
    route("ship-affair", KEEPERS, ship("task"), GO),
    route("ship-affair", KEEPERS, ship("plea"), GO),
    route("ship-affair", REFEREE, ship("sentence"), GO),
    route("ship-repair", KEEPERS, ship(damage={"hull": 1}), GO),
    route("ship-place", REFEREE, ship(), lambda table: GO | {"world": tarn(table).pk}),
    route("ship-correct", REFEREE, ship(), GO | {"name": "Grey Goose"}),
    route("ship-give-up", REFEREE, ship(), {}),
    route("ship-restore", REFEREE, ship(then=lambda table: do(table, owning.give_up)), {}),
    route("ship-find-supplier", KEEPERS, ship(), GO),
    route("ship-find-buyer", KEEPERS, ship(), GO),
    route("ship-offer", MEMBERS, ship(then=offer)),
    route("ship-haggle", KEEPERS, ship(then=offer), GO),
    route("ship-deal", KEEPERS, ship(then=arranging.stocked), GO | {"percent": "100"}),
    route("ship-appraise", REFEREE, ship(then=unusual), GO | {"name": "Eggs", "base": "5"}),
    route("ship-stow", REFEREE, ship(), GO | {"good": "polymers", "name": "Wax"}),
    route("ship-lot", MEMBERS, ship(then=lot)),
    route("ship-jettison", KEEPERS, ship(then=lot), GO),
    route("ship-ask-around", KEEPERS, ship(), {}),
    route("ship-book", KEEPERS, ship(then=arranging.waiting), GO | {"freight": "1"}),
    route("ship-put-ashore", KEEPERS, ship(then=booking), {}),
    route("ship-charter", REFEREE, ship(), GO),
    route("ship-sign-on", KEEPERS, ship("pilot"), GO),
    route("ship-sign-off", KEEPERS, ship(then=post), {}),
    route("ship-pay", KEEPERS, ship("berthing"), {}),
]
