"""Every page is accessible in both themes, fits a phone and shows no raw data."""

from zlib import crc32

import pytest
from django.urls import reverse

from campaigns.demo import build_demo
from characters.drafts import wizard
from rules.engine.dice import RandomDice
from rules.games.registry import GAMES
from tests.routes.test_access import ROUTES
from tests.support.crawling import crawl, variety_of
from tests.support.inspecting import faults_of
from tests.support.tables import SHIPPED, Table, UserFactory, client_of

# Games fill these with blocks of their own. All other pages are looked at in one game.
DRAWN_BY_THE_GAME = {
    "table",
    "character",
    "draft",
    "table-check",
    "conflict",
    "chart",
    "world",
    "blueprint-edit",
    "shop",
}
FULLEST = "classic"
SHARES = 3  # Or one worker would still be looking at them when the others had finished.
OFF_THE_DEMO = {
    "bring",
    "claim",
    "claims",
    "conflict-moves",
    "delete-account",
    "discord",
    "experience",
    "forgotten",
    "gifts",
    "import-preview",
    "join",
    "login",
    "password-reset",
    "ship-offer",
    "ships",
}

pytestmark = pytest.mark.sqlite  # The pages are the same on PostgreSQL, and slow to look at.


def faults_at(page, urls):
    found = {}
    for url in urls:
        page.goto(url)
        found[url] = faults_of(page)
    return {url: faults for url, faults in found.items() if faults}


@pytest.mark.parametrize(
    ("slug", "share"),
    [(slug, share) for slug in SHIPPED for share in range(SHARES if slug == FULLEST else 1)],
)
def test_the_pages_of_a_lived_in_campaign(visit, slug, share):
    referee = UserFactory(is_host=True)
    campaign, client = build_demo(referee, GAMES[slug]), client_of(referee)
    draft = wizard.begin(referee, campaign.ruleset, "create", RandomDice(1))
    starts = (campaign.get_absolute_url(), draft.get_absolute_url(), "/")
    urls = {variety_of(p.url)[0]: p.url for p in crawl(client, *starts, each=1) if p.is_whole}
    if slug == FULLEST:
        urls = {name: url for name, url in urls.items() if crc32(name.encode()) % SHARES == share}
    else:
        urls = {name: url for name, url in urls.items() if name in DRAWN_BY_THE_GAME}
    assert len(urls) >= 4
    assert faults_at(visit(referee), urls.values()) == {}


@pytest.mark.parametrize(
    "route", [r for r in ROUTES if r.name in OFF_THE_DEMO], ids=lambda r: r.name
)
def test_a_page_that_no_link_of_the_demo_leads_to(visit, route):
    table = Table(route.game)
    query = route.query(table) if callable(route.query) else route.query
    url = reverse(route.name, args=route.arguments(table), query=query)
    who = next(who for who in ("anonymous", "referee", "player") if who in route.allowed)
    page = visit(None if who == "anonymous" else getattr(table, who).user)
    assert faults_at(page, [url]) == {}


def test_each_sort_of_fault_is_noticed(visit):
    page = visit(None, reverse("login"))
    page.evaluate(
        """document.querySelector("main").insertAdjacentHTML("beforeend",
        `<button></button><p id="pale">hit_points</p>`);
        Object.assign(pale.style, {color: "#222", width: "500px"})"""
    )
    faults = [fault.partition(": <")[0] for fault in faults_of(page)]
    assert faults == [
        "button-name",
        "dark: color-contrast",
        "wider than a phone",
        "raw data: hit_points",
    ]
