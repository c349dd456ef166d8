from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table
from tests.support.wizards import choose, walk_to


def make_a_character(page):
    press(page, "Make a hero")
    page.get_by_label("Name", exact=True).fill("Vera Strand")
    press(page, "Continue")
    walk_to(page, "studies")
    problem = page.locator(".account .problem")
    expect(problem).to_contain_text("Spend")
    points = int(problem.inner_text().split()[1])
    for field in ("Military", "The Body", "Business"):
        page.get_by_label(field, exact=True).fill(str(min(points, 2)))
        points -= min(points, 2)
    expect(problem).to_have_count(0)
    expect(page.locator(".account")).to_contain_text("Astroguard")
    press(page, "Continue")
    walk_to(page, "profession")
    expect(page.locator("button[value=doctor]")).to_contain_text("Needs study of")
    assert fits_the_screen(page)
    choose(page, "colonist")
    choose(page, "4")
    press(page, "Finish it for me")
    press(page, "Keep this hero")


def test_a_character_is_made_learns_from_a_check_and_takes_a_hit(visit):
    table = Table("universe")
    table.set(allows_table_dice=True)
    page = visit(table.player.user, table.url("heroes"), phone=True)
    make_a_character(page)
    hero = table.campaign.heroes().last().character

    page.goto(hero.get_absolute_url())
    expect(page.locator("[data-section=habitat] td:not(:empty)")).to_have_count(33 + 4)
    assert fits_the_screen(page)
    if not hero.sheet().level("agriculture"):
        page.get_by_text("Familiar skills").click()
    page.locator(".rollable", has_text="Raise a difficult crop").click()
    expect(page.locator("#check-odds")).to_contain_text("at or under")
    page.get_by_text("I rolled real dice").click()
    page.locator("#check-faces").fill("21")
    press(page, "Roll")
    expect(page.locator("#dialog-body")).to_contain_text("1 Experience Point in Agriculture")
    press(page, "Done")
    expect(page.locator("[data-section=skills]")).to_contain_text("Experience 1 of")

    press(page, "Take a hit")
    page.get_by_label("Or a result on the Hit Table").fill("16")
    press(page, "Continue")
    page.goto(hero.get_absolute_url())
    expect(page.locator(".score", has_text="Endurance")).to_contain_text("of")
    hero.refresh_from_db()
    sheet = hero.sheet()
    assert sheet.experience == {"agriculture": 1}
    assert sheet.current("endurance") == max(sheet.full("endurance") - 8, 0)
