from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table


def test_an_npc_is_made_and_rolled_for_in_four_taps_then_introduced(visit):
    table = Table()
    player = visit(table.player.user, table.url("roster"))
    referee = visit(table.referee.user, table.url("table"), phone=True)
    press(referee, "NPCs")
    press(referee, "Roll one up")
    referee.locator(".roster-rolls a").first.click()
    press(referee, "Roll")
    expect(referee.locator("dialog .card")).to_contain_text("The referee only")
    name = table.campaign.npcs().get().character.name
    assert name not in player.content()
    press(referee, "Done")
    press(referee, "Reveal")
    expect(player.get_by_role("heading", name=name)).to_be_visible()
    assert fits_the_screen(referee)


def test_going_back_and_rolling_again_makes_someone_else(visit):
    table = Table()
    referee = visit(table.referee.user, table.url("roster"))
    for _ in range(2):
        press(referee, "Roll one up")
        expect(referee.get_by_role("button", name="Reveal")).to_be_visible()
        referee.go_back()
    assert table.campaign.npcs().count() == 2


def test_an_order_fills_itself_and_can_be_filed_at_once(visit):
    table = Table()
    referee = visit(table.referee.user, table.url("roster"))
    press(referee, "To order")
    referee.get_by_label("How many").fill("12")
    referee.get_by_role("button", name="Roll them up").click()
    referee.get_by_label("All 12 NPCs of this order").check()
    referee.get_by_label("With those ticked").select_option("faction")
    referee.get_by_label("The tag, faction or place").fill("The Watch")
    press(referee, "Apply")
    expect(referee.get_by_role("link", name="The Watch")).to_have_count(12)
