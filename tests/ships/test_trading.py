from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.calendar import clock
from campaigns.ships import carrying, dues, trading
from campaigns.ships.prospects import Prospects
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.time import DAY
from rules.engine.trade import Broker, Good
from tests.company.arranging import seat
from tests.ships.arranging import (
    CR,
    buyer,
    do,
    haggled,
    jump,
    launch,
    now,
    plotted,
    purse,
    send,
    stocked,
    supplier,
    waiting,
)
from tests.support.races import race
from tests.support.tables import Table


def market(table):
    return table.player.client.get(table.url("ship-market", table.ship.pk)).text


def test_goods_bought_cheap_are_sold_dear_a_jump_away(afloat):
    money = purse(afloat)
    bought = haggled(afloat, supplier(afloat), "basic-raw-materials", (5, 5))
    do(afloat, trading.deal, bought.pk, 12, 80)
    assert purse(afloat) == money - 12 * 4000 * CR
    plotted(afloat)
    jump(afloat)
    with pytest.raises(RuleError, match="left behind"):
        do(afloat, trading.deal, bought.pk, 1, 80)
    sold = haggled(afloat, buyer(afloat), "basic-raw-materials", (5, 6))
    do(afloat, trading.deal, sold.pk, 12, 140)
    assert (purse(afloat), now(afloat).cargo) == (money + 12 * 3000 * CR, [])


def test_a_price_stands_for_a_week(afloat):
    dealer = supplier(afloat)
    offer = haggled(afloat, dealer, faces=(1, 1))
    assert "Cr2,000 a ton" in market(afloat)
    with pytest.raises(RuleError, match="stands for another 7 days"):
        haggled(afloat, dealer)
    clock.advance(afloat.campaign, 7 * DAY, None, "Waiting")
    assert haggled(afloat, dealer).price == 1000 * CR
    with pytest.raises(RuleError, match="price has changed"):
        do(afloat, trading.deal, offer.pk, 1, 200)


def test_a_failed_search_takes_its_time_and_hinders_the_next(afloat):
    hero, moment = seat(afloat.hero), now(afloat).now
    do(afloat, trading.search, hero, False, "open", -9, ScriptedDice([1, 1, 4]))
    assert (now(afloat).now - moment, list(trading.dealers(now(afloat)))) == (4 * DAY, [])
    modifiers = trading.searching(now(afloat), hero, False, "open", 0).modifiers
    assert ("Earlier searches this month", -1) in [(m.origin, m.value) for m in modifiers]


def test_a_broker_is_owed_a_commission_deal_or_no_deal(afloat):
    offer = supplier(afloat).offers.get(good="basic-raw-materials")
    do(afloat, trading.haggle, offer.pk, Broker(4, 20), 10, 0, ScriptedDice([4, 4, 1]))
    assert afloat.ship.bills.get(sort="commission").amount == 10 * 3000 * CR // 5
    with pytest.raises(RuleError, match="holds for 10 tons"):
        do(afloat, trading.deal, offer.pk, 11, 60)


def test_only_the_black_market_buys_illegal_goods(afloat):
    stocked(afloat)
    do(afloat, trading.stow, Good("military-equipment", "Guns", 100, illegal=True), 2)
    assert [offer.name for offer in buyer(afloat).offers.all()] == ["Basic Consumable Goods"]
    assert [offer.name for offer in buyer(afloat, "black").offers.all()] == ["Guns"]


def test_unusual_cargo_waits_for_the_referees_price(afloat):
    dealer = supplier(afloat)
    with pytest.raises(RuleError, match="The referee has yet"):
        haggled(afloat, dealer, "unusual-cargo")
    url = afloat.url("ship-appraise", afloat.ship.pk, dealer.offers.get(base=0).pk)
    send(afloat.referee, url, name="A glass coffin", base="70,000")
    assert haggled(afloat, dealer, "unusual-cargo").price == 70_000 * CR


def test_the_best_known_market_comes_first(afloat):
    do(afloat, trading.stow, Good("furniture", "Furniture", 3600 * CR), 1)
    aboard = now(afloat)
    best, worst = Prospects(aboard).of(aboard.cargo[0], 3000 * CR)
    assert (best.world.name, best.price, best.percent) == ("Dustbowl", 3280 * CR, 9)
    assert worst.world.name == "Tarn"


def test_the_market_makes_no_more_queries_as_it_grows(afloat):
    def queries():
        with CaptureQueriesContext(connection) as made:
            market(afloat)
        return len(made)

    stocked(afloat)
    queries()
    few = queries()
    do(afloat, trading.deal, haggled(afloat, supplier(afloat), "basic-unrefined-ore").pk, 1, 100)
    buyer(afloat)
    assert queries() == few


def won(*actions):
    results = race(*actions)
    assert all(result is None or isinstance(result, RuleError) for result in results), results
    return results.count(None)


def test_two_purchases_at_once_cannot_spend_the_same_money(committed):
    table = Table("classic")
    launch(table, purse=15_000 * CR)
    buy = partial(do, table, trading.deal, haggled(table, supplier(table)).pk, 10, 100)
    assert (won(buy, buy), purse(table), now(table).room("hold").used) == (1, 5000 * CR, 10)


def test_cargo_and_freight_at_once_cannot_overfill_the_hold(committed):
    table = Table("classic")
    launch(table)
    buy = partial(do, table, trading.deal, haggled(table, supplier(table)).pk, 50, 100)
    book = partial(do, table, carrying.book, waiting(table).pk, {"freight": 50})
    assert (won(buy, book), now(table).room("hold").used) == (1, 50)


def test_a_lot_is_sold_once_and_a_bill_paid_once(committed):
    table = Table("classic")
    launch(table)
    stocked(table, 10)
    money = purse(table)
    sell = partial(do, table, trading.deal, haggled(table, buyer(table)).pk, 10, 100)
    pay = partial(do, table, dues.pay, "berthing")
    assert (won(sell, sell, pay, pay), purse(table) - money) == (2, (10_000 - 100) * CR)
