from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table


def test_a_referee_rolls_wolves_shows_them_and_overrules_their_number(visit):
    table = Table("classic")
    player = visit(table.player.user, table.url("table"))
    referee = visit(table.referee.user, table.url("generators"), phone=True)
    referee.get_by_role("heading", name="Monsters").click()
    referee.get_by_label("Name, type or habitat").fill("Wolf")
    referee.get_by_label("How many").fill("3")
    press(referee, "Roll")
    press(referee, "Show the table")
    card = player.locator(".card.generated")
    expect(card).to_contain_text("Wolf × 3")
    expect(card).not_to_contain_text("7A7097")

    press(referee, "Edit Met")
    referee.get_by_label("How many").fill("5")
    press(referee, "Save")
    expect(card).to_contain_text("Wolf × 5")
    expect(card).to_contain_text("Overruled by the referee")
    expect(referee.get_by_text("The dice gave")).to_be_visible()
    assert fits_the_screen(referee)
