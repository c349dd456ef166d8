from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table
from tests.support.wizards import choose


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(str(value))


def make_a_burglar(page):
    press(page, "Make a hero")
    fill(page, {"Name": "Tam Lin"})
    press(page, "Continue")
    choose(page, "pick")
    fill(page, {"Agility": 12, "Perception": 10})
    expect(page.locator(".account")).to_contain_text("Points left")
    press(page, "Continue")
    for name in ("Agility", "Perception"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Continue")
    choose(page, "swiftness")
    fill(page, {"Native Tongue ranks": 6})
    expect(page.locator(".account .problem")).to_contain_text("Spend 2 more picks")
    fill(page, {"Law ranks": 2})
    press(page, "Continue")
    for choice in ("gnome", "hedge-dweller"):
        choose(page, choice)
    press(page, "Continue")
    for choice in ("none", "rogue", "burglar"):
        choose(page, choice)
    fill(page, {"Acrobatics ranks": 3, "Blades ranks": 3, "Streetwise ranks": 2})
    press(page, "Continue")
    choose(page, "everyman")
    expect(page.locator("button[value=rogue-streetsmart]")).to_contain_text("Con Artist")
    choose(page, "rogue-lurker")
    press(page, "Continue")
    press(page, "Keep this hero")


def test_a_character_is_made_played_and_advanced(visit):
    table = Table("coda")
    referee = visit(table.referee.user, table.url("table"), phone=True)
    page = visit(table.player.user, table.url("heroes"))
    make_a_burglar(page)
    hero = table.campaign.heroes().last().character

    page.locator(".rollable[href*='stealth']", has_text="Hide").first.click()
    expect(page.locator("#check-odds")).to_contain_text("Specialty")
    press(page, "Roll")
    press(page, "Spend 1 Courage for +5")
    expect(referee.locator("#log .card.check")).to_contain_text("1 Courage")
    press(page, "Done")
    expect(page.locator("[data-section=harm]")).to_contain_text("2 left")

    referee.goto(table.url("experience"))
    fill(referee, {"Primary objectives": 3})
    expect(referee.locator("#experience-totals")).to_contain_text("Tam Lin +1010")
    assert fits_the_screen(referee)
    press(referee, "Award it")
    expect(page.locator("[data-section=advancement]")).to_contain_text("1,010")

    press(page, "Advance")
    for choice in ("none", "ability", "rogue-guile", "combat-trait", "dodge"):
        choose(page, choice)
    press(page, "Back to the table")
    expect(page.locator("[data-section=traits]")).to_contain_text("Guile")
    hero.refresh_from_db()
    assert (hero.sheet().experience, hero.sheet().advancements) == (10, 1)
