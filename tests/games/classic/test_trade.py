from fractions import Fraction

import pytest

from rules.engine.checks import total_of
from rules.engine.dice import ScriptedDice
from rules.engine.trade import Bargain, Broker
from rules.engine.voyages import Port
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.trade.kinds import TradeGood
from rules.games.classic.trade.markets import ClassicTrade

TRADE = ClassicTrade()
FORGE = Port(name="Forge", starport="B", tech=7, codes=("Ht", "In", "Po"))
PLAIN = Port(name="Plain")


def merchant(**skills):
    return ClassicSheet(name="Vega", skills=skills)


def test_there_are_six_common_goods_and_one_for_every_d66(book):
    goods = book.all(TradeGood)
    assert sum(good.d66 is None for good in goods) == 6
    assert [g.d66 for g in goods if g.d66] == [a * 10 + b for a in range(1, 7) for b in range(1, 7)]
    assert [good.d66 for good in goods if good.illegal] == [61, 62, 63, 64, 65]
    assert [good.d66 for good in goods if not good.price] == [66]


def test_a_search_counts_the_port_and_earlier_tries(book):
    check = TRADE.search(book, merchant(broker=1), FORGE, "open", 2, 0)
    assert total_of(check.modifiers) == 1 + 4 - 2
    assert [way.value for way in TRADE.ways(book, FORGE) if way.barred] == ["online"]


def test_a_lawful_supplier_skips_illegal_throws_and_adds_up_repeats(book):
    dice = ScriptedDice([3, 1, 3, 6, 2, 1, 3, *[1] * 12, 2, 5])
    stock = {good.slug: tons for good, tons in TRADE.stock(book, FORGE, False, dice)}
    assert stock.pop("agricultural-equipment") == 7
    assert list(stock.values()) == [10] * 6


def test_a_black_market_has_what_suits_its_world_and_what_is_thrown(book):
    stock = TRADE.stock(
        book, Port(name="", codes=("Ag",)), True, ScriptedDice([2, 1, 1, 6, 2, 4, 3])
    )
    assert [(good.slug, tons) for good, tons in stock] == [
        ("illicit-luxury-goods", 4),
        ("illicit-pharmaceuticals", 3),
    ]


@pytest.mark.parametrize(("selling", "dm"), [(False, 3 - 1), (True, 1 - 3)])
def test_only_the_largest_dm_of_each_column_counts(book, selling, dm):
    bargain = Bargain("advanced-electronics", FORGE, selling, merchant(broker=0))
    assert total_of(TRADE.haggle(book, bargain).modifiers) == dm


@pytest.mark.parametrize(
    ("total", "purchase", "sale"),
    [(-3, 200, 40), (7, 110, 90), (11, 70, 140), (15, 30, 300), (21, 20, 400)],
)
def test_the_total_sets_the_price(book, total, purchase, sale):
    check = TRADE.haggle(book, Bargain("polymers", PLAIN, False, Broker(0, 0), total - 7))
    result = check.roll(ScriptedDice([3, 4, 1]))
    assert (TRADE.percent(book, False, result), TRADE.percent(book, True, result)) == (
        purchase,
        sale,
    )


def test_better_ports_have_better_brokers(book):
    best = {c: TRADE.brokers(book, Port(name="", starport=c))[-1:] for c in "ACEX"}
    assert best == {"A": [Broker(4, 20)], "C": [Broker(2, 10)], "E": [Broker(1, 5)], "X": []}


def test_the_expected_price_is_the_mean_of_the_table(book):
    sales = [40, 50, 60, 70, 80, 90, 100, 110, 120, 140, 160]
    ways = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    mean = Fraction(sum(sale * way for sale, way in zip(sales, ways, strict=True)), 36)
    assert TRADE.expected(book, "polymers", PLAIN, True, 0) == mean
