"""How few taps the common things take on a phone, in every game."""

import pytest
from playwright.sync_api import expect

from campaigns.membership import joining
from tests.support.browsing import press
from tests.support.tables import SHIPPED, Table

pytestmark = pytest.mark.sqlite  # The taps are the same on PostgreSQL.


def count_taps(page):
    taps = []
    page.context.expose_function("tapped", lambda: taps.append(1))
    page.context.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    return taps


def roll(page):
    press(page, "Roll", page.locator("#dialog"))
    expect(page.locator("#dialog .card")).to_be_visible()


@pytest.mark.parametrize("slug", SHIPPED)
def test_an_invited_player_makes_a_first_check_within_twelve_taps(visit, slug):
    table = Table(slug)
    page = visit(phone=True)
    taps = count_taps(page)
    page.goto(joining.invite(table.campaign).get_absolute_url())
    for label, words in (("Your name", "Greta"), ("Password", "seven-league boots")):
        page.get_by_label(label).click()
        page.keyboard.type(words)
    press(page, "Join")
    press(page, "Make a hero")
    press(page, "Finish it for me")
    press(page, "Keep this hero")
    press(page, "Skills", page.locator(".section-tabs"))
    skill = page.locator("#section-skills a.rollable").first
    expect(skill).to_be_in_viewport()
    before = len(taps)
    skill.click()
    roll(page)
    assert len(taps) - before == 2
    assert len(taps) <= 12


@pytest.mark.parametrize("slug", SHIPPED)
def test_a_referee_generates_an_npc_and_rolls_for_it_in_three_taps(visit, slug):
    table = Table(slug)
    page = visit(table.referee.user, phone=True)
    taps = count_taps(page)
    page.goto(table.url("table"))
    press(page, "Roll one up")
    page.locator(".roster-rolls a").first.click()
    roll(page)
    assert len(taps) == 3
    expect(page.locator("#npcs-at-hand li")).to_have_count(1)
