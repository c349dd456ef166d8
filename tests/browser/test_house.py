from playwright.sync_api import expect

from tests.support.browsing import fits_the_screen, press, settle
from tests.support.tables import Table
from tests.support.wizards import choose, walk_to

SKILL_TABLES = ("personal_development", "service_skills", "specialist_skills", "advanced_education")


def write_a_career(page):
    def box(path):
        return page.locator(f"[name='{path}']")

    page.get_by_label("Name", exact=True).fill("Lamplighter")
    page.get_by_label("Description").fill("Keeps the beacons burning.")
    for throw in ("qualification", "survival"):
        box(f"{throw}.characteristic").select_option(label="Endurance")
        box(f"{throw}.target").fill("-9")
    box("reenlistment").fill("5")
    box("ranks.0.title").fill("Wick")
    box("ranks.0.skill").select_option(label="Navigation")
    press(page, "Add to Ranks, from 0")
    box("ranks.1.title").fill("Beacon")
    for row in range(6):
        for table in SKILL_TABLES:
            box(f"{table}.{row}.skill").select_option(label="Mechanics")
        box(f"cash.{row}.credits").fill("500")
    box("medical_cover.0.percent").fill("50")
    return box


def test_a_referee_adds_a_career_and_a_player_lives_it(visit):
    table = Table("classic")
    table.set_options(mishaps=True, homeworlds=False)
    watcher = visit(table.other.user, table.url("table"))
    page = visit(table.referee.user, table.url("campaign-rules"), phone=True)
    page.get_by_role("link", name="Careers").click()
    press(page, "A new career")
    box = write_a_career(page)
    assert fits_the_screen(page)
    box("medical_cover.0.high").fill("11")
    press(page, "Save")
    expect(page.get_by_text("No row covers 12 on 2d6.")).to_be_in_viewport()
    box("medical_cover.0.high").fill("12")
    box("medical_cover.0.high").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Lamplighter")
    expect(watcher.locator("#log")).to_contain_text("Added the career Lamplighter.")

    page = visit(table.player.user, table.url("heroes"))
    press(page, "Make a hero")
    choose(page, "human")
    page.get_by_label("Name").fill("Ilse Varga")
    press(page, "Continue")
    assert walk_to(page, "term-1/career")
    page.get_by_role("button", name="Lamplighter").click()
    settle(page)
    assert walk_to(page, "term-1/survival")
    press(page, "Finish it for me")
    press(page, "Keep this hero")
    sheet = table.campaign.heroes().get(character__name="Ilse Varga").character.sheet()
    assert "Lamplighter" in sheet.story
    assert sheet.skills["navigation"] >= 1
    assert "mechanics" in sheet.skills
