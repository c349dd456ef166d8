from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table


def test_a_player_designs_an_armed_ship_on_a_phone(visit):
    table = Table("classic")
    page = visit(table.player.user, table.url("shipyard"), phone=True)
    press(page, "New starship")
    headline, verdict = page.locator("#shipyard-headline"), page.locator("#shipyard-verdict")
    expect(headline).to_contain_text("140 t")
    page.get_by_label("Name of the design").fill("Nightjar")

    page.get_by_role("heading", name="Drives and fuel").click()
    page.get_by_label("Manoeuvre drive").select_option("B")
    expect(page.locator("#note-drives-and-fuel")).to_contain_text("Fit plant B or better.")
    page.get_by_label("Power plant").select_option("B")
    expect(verdict).to_contain_text("Within the rules")
    expect(headline).to_contain_text("132 t")

    page.get_by_role("heading", name="Weapons and screens").click()
    press(page, "Add a turret")
    page.get_by_label("First weapon").select_option("beam-laser")
    # Hull 8, drives 34, bridge 1, computer and software 0.13, rooms 1, turret 1.2, and 1% on top.
    expect(headline).to_contain_text("MCr45.7833")
    assert fits_the_screen(page)

    press(page, "Save")
    expect(page.locator(".shipyard-description")).to_contain_text("single turret (beam laser)")
    expect(page.get_by_role("heading", name="Nightjar")).to_be_visible()
    assert fits_the_screen(page)
