import re

from playwright.sync_api import expect

from tests.support.browsing import Visitors, fits_the_screen, press, settle
from tests.support.server import Server
from tests.support.tables import Table
from tests.support.wizards import choose, open_step, take_a_step, walk_to


def classic_table(**options):
    """With mishaps on, no throw can end a life early."""
    table = Table("classic")
    table.set_options(mishaps=True, homeworlds=False, **options)
    return table


def begin(page, species, name):
    press(page, "Make a hero")
    choose(page, species)
    page.get_by_label("Name").fill(name)
    press(page, "Continue")


def keep(page, table):
    press(page, "Finish it for me")
    press(page, "Keep this hero")
    return table.campaign.heroes().last().character.sheet()


def test_a_life_of_two_careers_unfolds_before_the_table(visit):
    table = classic_table()
    watcher = visit(table.other.user, table.url("table"))
    page = visit(table.player.user, table.url("heroes"))
    begin(page, "human", "Ilse Varga")
    assert walk_to(page, "term-1/career")
    choose(page, "navy")
    assert walk_to(page, "term-1/survival")
    expect(page.locator(".step .odds")).to_contain_text("to succeed")
    careers = 1
    while careers < 2:
        step = open_step(page)
        leave = page.locator("button.option", has_text=re.compile("^(Leave|Muster)"))
        if step.endswith("/career"):
            careers += 1
            choose(page, "drifter")
        elif leave.count():
            leave.first.click()
            settle(page)
        else:
            take_a_step(page)
    expect(watcher.locator("#log .card.tale")).to_contain_text("Survival")
    assert walk_to(page, "/survival")
    assert len(keep(page, table).service.careers) >= 2
    press(page, "Whole sheet")
    expect(page.locator("[data-section=summary] pre")).to_contain_text(
        re.compile(r"\t\w{6}.*\tAge")
    )


def test_a_non_human_is_made_on_a_phone_and_goes_shopping(visit):
    table = classic_table()
    page = visit(table.player.user, table.url("heroes"), phone=True)
    begin(page, "insectan", "Kchik")
    assert keep(page, table).heritage.species == "insectan"
    table.write(table.campaign.heroes().last().character, cash=200_00)
    press(page, "Shop")
    page.get_by_label("Or search every shelf").fill("sword")
    press(page, "Buy Sword")
    expect(page.locator("#wares")).to_contain_text("In the purse: Cr50")
    assert fits_the_screen(page)


def test_a_sorcerer_is_made_in_the_wizard_and_casts_from_the_sheet(visit):
    table = classic_table(setting="fantasy", term_limit=1)
    page = visit(table.player.user, table.url("heroes"))
    begin(page, "human", "Frau Trude")
    assert walk_to(page, "sorcery/calling")
    choose(page, "1")
    assert walk_to(page, "sorcery/spells")
    take_a_step(page)
    assert keep(page, table).skills["sorcery"] == 1
    page.locator(".rollable[href*='subject=spell']").first.click()
    expect(page.locator("#check-odds")).to_contain_text("Sorcery")
    press(page, "Roll")
    expect(page.locator("#log .card.check")).to_contain_text("Frau Trude")


def test_a_draft_survives_a_restart_in_the_middle_of_a_term(chromium, committed):
    table = classic_table()
    with Server.on_test_database() as server, Visitors(chromium, server) as visitors:
        page = visitors.open(table.player.user, table.url("heroes"))
        begin(page, "human", "Ilse Varga")
        assert walk_to(page, "term-1/survival")
        before = page.locator("#wizard").inner_text()
        server.stop()
        server.start()
        page.reload()
        assert page.locator("#wizard").inner_text() == before
        assert keep(page, table).name == "Ilse Varga"
