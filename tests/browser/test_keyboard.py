"""The wizard, the table and the search with no pointer."""

from playwright.sync_api import expect

from tests.support.browsing import settle
from tests.support.tables import Table

MOST_TABS = 80


def tab_to(page, target):
    for _ in range(MOST_TABS):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def enter(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")
    settle(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def test_a_hero_is_made_and_played_by_keyboard(visit):
    table = Table()
    table.hero.delete()
    page = visit(table.player.user, table.url("table"))
    enter(page, button(page, "Make a hero"))
    tab_to(page, page.get_by_label("Name"))
    page.keyboard.type("Hans")
    enter(page, button(page, "Continue"))
    expect(page.locator("#wizard h2:focus")).to_be_visible()
    enter(page, button(page, "Finish it for me"))
    enter(page, page.locator("#wizard button.primary"))
    page.wait_for_url("**/campaigns/**")

    skill = page.locator("a.rollable").first
    enter(page, skill)
    enter(page, button(page.locator("#dialog"), "Roll"))
    expect(page.locator("#log[aria-live] .card.fresh", has_text="Hans").last).to_be_visible()
    expect(page.locator("#dialog :focus")).to_be_visible()
    page.keyboard.press("Escape")
    expect(skill).to_be_focused()

    page.keyboard.press("/")
    expect(page.get_by_label("Search the campaign")).to_be_focused()
    settle(page)
    page.keyboard.type("joringel")
    expect(page.locator(".findings a").first).to_contain_text("Joringel")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Joringel").first).to_be_visible()
