import pytest

from campaigns.calendar import clock, undoing
from campaigns.ships import battle, demo, dues, owning
from campaigns.shipyard.models import Blueprint
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.time import DAY
from tests.company.arranging import money, npc, sheet
from tests.ships.arranging import CR, ashore, do, now, purse, send, sign_on, stocked, trader, world

START = 1_000_000 * CR
INSTALMENT = 145_537_50
DECKS = ("ship", "ship-market", "ship-traffic", "ship-crew", "ship-books")


def acquire(table, member=None, design="merchant-trader", **fields):
    url = table.url("ship-acquire")
    return send(member or table.player, url, design=design, name="Wild Swan", **fields)


def owed(table):
    totals = {}
    for bill in table.ship.bills.filter(paid=None):
        totals[bill.sort] = totals.get(bill.sort, 0) + bill.amount
    return totals


def wait(table, days):
    return clock.advance(table.campaign, days * DAY, None, "Waiting")


def test_shares_and_a_deposit_come_off_the_mortgage(classic_table):
    table = classic_table
    company = ashore(table)
    table.write(table.hero, kit={"rows": {"1": {"name": "Ship Share", "quantity": 6}}})
    acquire(table, deposit="929,000", **{f"hero-{table.hero.pk}": "5"})
    ship = company.ships.get()
    assert (ship.instalment, ship.instalments) == (100_000 * CR, 480)
    assert money(table, company) == 71_000 * CR
    assert [item.quantity for item in sheet(table.hero).kit.rows.values()] == [1]
    assert (ship.world.name, ship.fuel) == ("Halvard", 24)


def test_a_ship_beyond_the_purse_is_refused_and_nothing_is_kept(classic_table):
    company = ashore(classic_table)
    response = acquire(classic_table, how="cash")
    assert "Cr34,929,000" in response.text
    assert "Wild Swan" in response.text
    assert (company.ships.count(), money(classic_table, company)) == (0, START)


def test_only_the_referee_grants_a_ship(classic_table):
    company = ashore(classic_table)
    assert acquire(classic_table, how="grant").status_code == 422
    acquire(classic_table, classic_table.referee, how="grant")
    assert (company.ships.get().instalments, money(classic_table, company)) == (0, START)


def test_a_blueprint_is_copied_unless_it_is_hidden_or_unsound(classic_table):
    table = classic_table
    company = ashore(table)

    def status(hidden=False, **changes):
        plan = trader(table) | changes
        drawn = Blueprint.objects.create(
            campaign=table.campaign, name="B", plan=plan, hidden=hidden
        )
        return acquire(table, design=f"blueprint-{drawn.pk}").status_code

    assert [status(hidden=True), status(staterooms=90), status(staterooms=11)] == [422, 422, 200]
    assert company.ships.get().design["staterooms"] == 11


def test_a_month_brings_every_bill_and_one_salary_a_head(afloat):
    sign_on(afloat, "pilot", salary=6000 * CR)
    sign_on(afloat, "navigator", salary=5000 * CR)
    wait(afloat, 30)
    assert owed(afloat) == {
        "berthing": (100 + 24 * 100) * CR,
        "mortgage": INSTALMENT,
        "salaries": 6000 * CR,
        "life-support": 22_000 * CR,
        "maintenance": 2_910_75,
    }
    do(afloat, dues.pay, "salaries")
    assert (money(afloat, afloat.hero), purse(afloat)) == (6000 * CR, START - 6000 * CR)


def test_a_short_purse_pays_the_oldest_bills_that_it_can(afloat):
    wait(afloat, 8 * 30)
    do(afloat, dues.pay, "mortgage")
    assert (owed(afloat)["mortgage"], purse(afloat)) == (2 * INSTALMENT, START - 6 * INSTALMENT)
    with pytest.raises(RuleError, match="The oldest bill is"):
        do(afloat, dues.pay, "mortgage")


def test_the_mortgage_ends_with_its_last_payment(afloat):
    do(afloat, owning.correct, {"instalments": 2})
    wait(afloat, 100)
    assert (owed(afloat)["mortgage"], now(afloat).ship.instalments) == (2 * INSTALMENT, 0)


def test_turning_back_the_clock_refunds_only_what_fell_due_since(afloat):
    wait(afloat, 30)
    before, second = owed(afloat), wait(afloat, 30)
    do(afloat, dues.pay, "mortgage")
    undoing.undo(second, afloat.referee)
    assert (owed(afloat), purse(afloat), now(afloat).ship.instalments) == (before, START, 479)


def test_a_year_of_neglect_is_told_and_can_be_undone(afloat):
    passage = wait(afloat, 5 * 365)
    assert now(afloat).ship.damage
    assert "maintenance skipped" in afloat.log_of(afloat.player)
    undoing.undo(passage, afloat.referee)
    assert now(afloat).ship.damage == {}


def test_a_design_that_the_rules_cannot_read_does_not_stop_the_clock(afloat):
    do(afloat, owning.correct, {"design": trader(afloat) | {"hull": "gingerbread"}})
    assert wait(afloat, 30)
    assert "Nothing could be charged" in afloat.log_of(afloat.player)


def test_maintenance_is_paid_only_at_a_yard(afloat):
    wait(afloat, 30)
    do(afloat, owning.place, world(afloat, "Dustbowl"))
    with pytest.raises(RuleError, match="yard"):
        do(afloat, dues.pay, "maintenance")


def test_the_books_date_each_line_by_the_calendar(afloat):
    wait(afloat, 30)
    send(afloat.player, afloat.url("ship-pay", afloat.ship.pk, "mortgage"))
    text = afloat.spectator.client.get(afloat.url("ship-books", afloat.ship.pk)).text
    assert 'Mortgage<p class="hint">Day 31 of year 1' in text
    assert "−Cr145,537.50" in text


def test_hidden_people_and_worlds_reach_no_page_of_a_player(afloat):
    spy = npc(afloat, "Rumpelstiltskin")
    do(afloat, owning.sign_on, spy, "gunner", 0)
    afloat.campaign.seats.filter(pk=spy.pk).update(hidden=True)
    stocked(afloat)
    for route in (*DECKS, "ship-plot", "ship-find-buyer"):
        text = afloat.player.client.get(afloat.url(route, afloat.ship.pk)).text
        assert "Rumpelstiltskin" not in text
        assert "Nightjar" not in text


def test_a_correction_keeps_what_play_changed_meanwhile(afloat):
    do(afloat, owning.correct, {"fuel": 3})
    drawn = {"fuel": "24", "was:fuel": "24", "name": "Grey Goose", "was:name": "Wild Swan"}
    send(afloat.referee, afloat.url("ship-correct", afloat.ship.pk), **drawn)
    assert (now(afloat).ship.name, now(afloat).ship.fuel) == ("Grey Goose", 3)


def test_the_demo_gives_the_company_a_crewed_ship_with_a_course(classic_table):
    company = ashore(classic_table)
    demo.dress(classic_table.referee, RandomDice(1))
    ship = company.ships.get()
    assert (ship.crew.get().position, ship.bound_for.name) == ("pilot", "Tarn")


def test_a_fights_losses_can_be_taken_back(afloat):
    stocked(afloat, 10)

    def state():
        return now(afloat).ship.damage, now(afloat).ship.fuel, now(afloat).room("hold").used

    losses = {"fuel_percent": 50, "fuel_tons": 2, "cargo_percent": 25}
    homecoming = battle.come_home(afloat.ship, None, {"hull": 2}, **losses)
    assert state() == ({"hull": 2}, 10, 7)
    battle.take_back(homecoming, None)
    assert state() == ({}, 24, 10)
