from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table, UserFactory


def test_a_campaign_moves_and_a_player_takes_their_place_again(visit, tmp_path):
    table = Table()
    table.say(table.player, "I pocket the key", audience="me-and-referee")
    leaving = visit(table.referee.user, table.url("export"))
    with leaving.expect_download() as started:
        leaving.get_by_role("link", name="Download the archive").click()
    started.value.save_as(tmp_path / "salt.zip")

    referee = visit(UserFactory(name="Wanda"), "/")
    press(referee, "Import a campaign")
    referee.get_by_label("The archive").set_input_files(tmp_path / "salt.zip")
    press(referee, "Look inside")
    press(referee, "Import it")

    link = referee.get_by_label("Link for Piet", exact=True).input_value()
    player = visit(None, link, phone=True)
    assert fits_the_screen(player)
    player.get_by_label("Your name").fill("Pieter")
    player.get_by_label("Password").fill("a long way round")
    press(player, "Take my place")
    expect(player.locator(".card", has_text="I pocket the key")).to_contain_text("Pieter")
