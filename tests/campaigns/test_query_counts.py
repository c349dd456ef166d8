import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.log import posting
from campaigns.membership import joining
from campaigns.models import Role
from campaigns.roster.npcs import add_npc
from tests.support.tables import UserFactory

PAGES = {
    "table": lambda table: table.url("table"),
    "log": lambda table: table.url("log"),
    "sheet": lambda table: table.hero.get_absolute_url(),
    "home": lambda table: reverse("home"),
    "compendium": lambda table: f"{table.campaign.ruleset.get_absolute_url()}?q=the",
}


def grow(table, by):
    for _ in range(by):
        member = joining.join(table.campaign, UserFactory(), Role.PLAYER)
        hero = table.add_hero(member, table.hero.sheet())
        add_npc(table.campaign, table.hero.sheet(), "Made")
        posting.post_news(table.campaign, "Arrives.", author=member.user, character=hero)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("asker", ["referee", "player"])
def test_a_page_makes_no_more_queries_as_the_campaign_grows(table, page, asker):
    counts = []
    for by in (1, 5):
        grow(table, by)
        with CaptureQueriesContext(connection) as queries:
            assert getattr(table, asker).client.get(PAGES[page](table)).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0]
