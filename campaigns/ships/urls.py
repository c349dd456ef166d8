from django.urls import URLPattern, URLResolver, include, path

from campaigns.ships.views import acquiring, carrying, flying, keeping, pages, trading

offer = [
    path("", pages.offer_outlook, name="ship-offer"),
    path("haggle/", trading.haggle, name="ship-haggle"),
    path("deal/", trading.deal, name="ship-deal"),
    path("appraise/", trading.appraise, name="ship-appraise"),
]

ship: list[URLPattern | URLResolver] = [
    path("", pages.bridge, name="ship"),
    path("fuel/", flying.refuel, name="ship-refuel"),
    path("refine/", flying.refine, name="ship-refine"),
    path("transit/", flying.transit, name="ship-transit"),
    path("course/<id:world_id>/", flying.set_course, name="ship-course"),
    path("tape/", flying.buy_tape, name="ship-tape"),
    path("plot/", flying.plot, name="ship-plot"),
    path("jump/", flying.jump, name="ship-jump"),
    path("checks/<slug:slug>/", flying.affair, name="ship-affair"),
    path("repair/", keeping.repair, name="ship-repair"),
    path("place/", keeping.place, name="ship-place"),
    path("correct/", keeping.correct, name="ship-correct"),
    path("give-up/", keeping.give_up, name="ship-give-up"),
    path("restore/", keeping.restore, name="ship-restore"),
    path("market/", pages.market, name="ship-market"),
    path("market/supplier/", trading.search, {"buys": False}, name="ship-find-supplier"),
    path("market/buyer/", trading.search, {"buys": True}, name="ship-find-buyer"),
    path("market/<id:offer_id>/", include(offer)),
    path("hold/new/", trading.stow, name="ship-stow"),
    path("hold/<id:lot_id>/", pages.lot_outlook, name="ship-lot"),
    path("hold/<id:lot_id>/jettison/", trading.jettison, name="ship-jettison"),
    path("traffic/", pages.traffic, name="ship-traffic"),
    path("traffic/ask/", carrying.ask_around, name="ship-ask-around"),
    path("traffic/<id:traffic_id>/", carrying.book, name="ship-book"),
    path("aboard/<id:booking_id>/ashore/", carrying.put_ashore, name="ship-put-ashore"),
    path("charter/", carrying.charter, name="ship-charter"),
    path("crew/", pages.crew, name="ship-crew"),
    path("crew/new/<slug:position>/", keeping.sign_on, name="ship-sign-on"),
    path("crew/<id:post_id>/leave/", keeping.sign_off, name="ship-sign-off"),
    path("books/", pages.books, name="ship-books"),
    path("books/pay/<slug:sort>/", keeping.pay, name="ship-pay"),
]

urlpatterns = [
    path("ships/", pages.fleet, name="ships"),
    path("ships/new/", acquiring.acquire, name="ship-acquire"),
    path("ships/<id:ship_id>/", include(ship)),
]
