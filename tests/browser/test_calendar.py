import re

from playwright.sync_api import expect

from tests.calendar.helpers import PLAIN, found, sheet
from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table

SEASONS = (
    ("Summer, year 1", ("Training", {}), ("Resupply", {})),
    ("Autumn, year 1", ("Make a Connection", {"Their name": "Grete"}), None),
    ("Winter, year 1", ("Forge a Bond", {}), ("Name an Heir", {"Your heir's name": "Hans"})),
    (
        "Spring, year 2",
        ("Write a Song", {"Its title": "The Nightingale"}),
        ("Write your Epilogue", {"Retires as": "a shepherd"}),
    ),
)


def choose(page, activity, answers):
    press(page, re.compile("^Choose for"))
    expect(page.get_by_role("heading", name="How will")).to_be_visible()
    assert fits_the_screen(page)
    press(page, re.compile(f"^{activity}"))
    dialog = page.get_by_role("dialog")
    for label, words in answers.items():
        dialog.get_by_label(label).fill(words)
    if activity == "Resupply":
        expect(dialog).to_contain_text("to succeed")
        press(page, "Roll", dialog)
        press(page, "Done", dialog)
    else:
        press(page, "Choose this", dialog)
    expect(page.locator("#time-page")).to_contain_text(activity)


def test_a_company_lives_through_four_seasons_and_the_years_event(visit):
    table = Table()
    company = found(table)
    table.write(table.hero, **PLAIN, age=20)
    referee = visit(table.referee.user, table.url("time"))
    players = [
        visit(table.player.user, table.url("time")),
        visit(table.other.user, table.url("time"), phone=True),
    ]
    for date, *plans in SEASONS:
        press(referee, "Open downtime")
        press(referee, "Open it")
        for page, plan in zip(players, plans, strict=True):
            if plan:
                choose(page, *plan)
        press(referee, "Preview and commit")
        expect(referee.get_by_role("dialog")).to_contain_text(plans[1][0] if plans[1] else "Dwell")
        press(referee, "Commit the season")
        for page in (referee, *players):
            expect(page.get_by_role("heading", level=1)).to_have_text(f"Day 1 of {date}")

    hero = sheet(table.hero)
    assert (hero.age, list(hero.skills.values()), hero.connections["1"].rank) == (21, [0], 2)
    assert company.boons.get().name == "The Nightingale"
    expect(players[1].get_by_role("link", name="Act as Hans")).to_be_visible()

    expect(referee.locator("#time-page")).to_contain_text("Year 1 has ended")
    press(referee, "Roll or choose")
    press(referee, "Let it befall")
    expect(players[1].locator("#time-page")).to_contain_text("The Town Musicians, year 1:")
    assert fits_the_screen(players[1])
