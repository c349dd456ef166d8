from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press, show_pane
from tests.support.files import picture
from tests.support.tables import Table


def test_a_session_with_a_handout_seen_at_the_table(visit):
    table = Table()
    referee = visit(table.referee.user, table.url("table"))
    player = visit(table.player.user, phone=True)
    player.clock.install()
    player.goto(table.url("table"))
    show_pane(player, "log")
    press(referee, "Start session 1")
    expect(referee.get_by_text("Session 1 is under way")).to_be_visible()

    press(referee, "Journal")
    press(referee, "Write a note")
    referee.get_by_label("Title").fill("The ford")
    referee.get_by_label("Text").fill("Ask [[Jorinde]].")
    referee.get_by_text("Add a picture").click()
    upload = {"name": "ford.png", "mimeType": "image/png", "buffer": picture().read()}
    referee.get_by_label("Picture", exact=True).set_input_files(upload)
    referee.get_by_label("Some players too").check()
    referee.get_by_label("Piet").check()
    press(referee, "Save")

    press(player, "The ford")
    expect(player.locator("dialog").get_by_role("link", name="Jorinde")).to_be_visible()
    expect(player.locator("dialog img")).to_have_js_property("naturalWidth", 80)
    with player.expect_response(f"**{table.url('catch-up')}"):
        player.clock.fast_forward(16_000)
    player.goto(table.url("chronicle"))
    expect(player.get_by_text("Nothing has happened.")).to_be_visible()
    assert fits_the_screen(player)

    referee.goto(table.url("table"))
    press(referee, "End session 1")
    expect(referee.get_by_role("heading", name="Who played")).to_be_visible()
