import re

from playwright.sync_api import expect

from campaigns.calendar import clock
from rules.engine.time import DAY
from tests.ships.arranging import CR, ashore, now, purse
from tests.support.browsing import fits_the_screen, press, settle
from tests.support.space_fight import fight_in_space
from tests.support.tables import Table

GOODS = "Basic Consumable Goods"


def in_dialog(page, opener, button, **typed):
    press(page, opener)
    dialog = page.locator("#dialog")
    for label, value in typed.items():
        dialog.get_by_label(re.compile(f"^{label}$")).fill(value)
    press(page, button, dialog)
    if button in ("Roll", "Jump"):
        press(page, "Carry on", dialog)
    expect(dialog).to_be_hidden()
    assert fits_the_screen(page)


def deck(page, name):
    settle(page)
    press(page, name, page.locator(".ship-decks"))


def test_a_company_trades_jumps_fights_and_pays_the_mortgage_on_a_phone(visit):
    table = Table("classic")
    # Skills so high that no throw can fail, late enough in the month for it to end under way.
    ashore(table, broker=6, navigation=6, engineering=16)
    clock.set_date(table.campaign, 24 * DAY, table.referee.user)
    page = visit(table.player.user, table.url("ships"), phone=True)

    press(page, "Get a ship")
    page.get_by_label("Design", exact=True).select_option("merchant-trader")
    page.get_by_label("Her name").fill("Wild Swan")
    expect(page.locator("#ship-preview")).to_contain_text("Cr145,537.50 a month")
    press(page, "Take her")
    for position in ("Pilot", "Medic", "Steward"):
        in_dialog(page, f"Sign on: {position}", "Sign on")
        expect(page.get_by_role("heading", name=f"{position}: Jorinde")).to_be_visible()
    table.ship = table.campaign.ships.get()

    deck(page, "Bridge")
    press(page, "Look at the map")
    expect(page.locator("main")).to_contain_text("Tarn")
    press(page, "Ship")
    deck(page, "Market")
    in_dialog(page, "Find a supplier", "Roll")
    in_dialog(page, f"Haggle: {GOODS}", "Roll")
    in_dialog(page, f"Buy: {GOODS}", "Buy", Tons="10")
    expect(page.get_by_text("75 of 85 tons free")).to_be_visible()

    deck(page, "Traffic")
    press(page, "Ask around")
    in_dialog(page, "Take aboard: Tarn", "Take them aboard", **{"High passage": "2"})
    expect(page.get_by_text("Cr20,000 on reaching Tarn")).to_be_visible()

    deck(page, "Bridge")
    in_dialog(page, "Plot the jump", "Roll")
    before = purse(table)
    in_dialog(page, "Jump", "Jump")
    expect(page.locator(".ship-heading")).to_contain_text("At Tarn")
    assert purse(table) == before + 20_000 * CR

    fight_in_space(table, visit(table.referee.user), page, "Wild Swan")
    page.goto(table.ship.get_absolute_url())
    expect(page.get_by_text(re.compile("Damage: Hull"))).to_be_visible()

    deck(page, "Market")
    in_dialog(page, "Find a buyer", "Roll")
    in_dialog(page, f"Haggle: {GOODS}", "Roll")
    in_dialog(page, f"Sell: {GOODS}", "Sell")
    expect(page.get_by_text("85 of 85 tons free")).to_be_visible()

    before = purse(table)
    deck(page, "Books")
    press(page, "Pay: Mortgage")
    expect(page.get_by_text("−Cr145,537.50")).to_be_visible()
    assert (before - purse(table), now(table).ship.instalments) == (145_537_50, 479)
