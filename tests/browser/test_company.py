from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table


def test_a_player_founds_a_company_and_spends_from_it(visit):
    table = Table()
    table.write(table.hero, treasure=9, damage={"social": 1})
    watching = visit(table.other.user, table.url("companies"))
    page = visit(table.player.user, table.url("companies"), phone=True)
    dialog = page.get_by_role("dialog")

    press(page, "Found a company")
    page.get_by_label("Name of the company").fill("The Bremen Band")
    page.get_by_label("Where they first met").fill("the crossroads")
    press(page, "Found it")
    press(page, "Add a patron")
    dialog.get_by_label("Name", exact=True).fill("Mother Holle")
    press(page, "Add", dialog)
    expect(page.get_by_role("heading", name="Mother Holle")).to_be_visible()
    press(page, "Next")
    page.get_by_label("Jorinde’s focus").select_option(label="Joringel")
    press(page, "Save")
    expect(watching.get_by_text("Focus: Joringel")).to_be_visible()

    press(page, "Put in")
    dialog.get_by_label("Money").fill("7")
    press(page, "Hand it over")
    expect(page.get_by_text("7 Treasure", exact=True)).to_be_visible()
    press(page, "Take out")
    dialog.get_by_label("To", exact=True).select_option(label="Spent, used up or lost")
    dialog.get_by_label("Money").fill("3")
    press(page, "Hand it over")
    expect(watching.get_by_text("4 Treasure", exact=True)).to_be_visible()
    assert fits_the_screen(page)

    page.goto(table.hero.get_absolute_url())
    press(page, "Heal Social")
    expect(page.get_by_text("Company points 1 of 2")).to_be_visible()
    expect(watching.get_by_text("Company points 1 of 2")).to_be_visible()
