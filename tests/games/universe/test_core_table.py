import pytest

from campaigns.log.audience import cards_for
from tests.games.universe.people import person
from tests.support.tables import Table

pytestmark = pytest.mark.django_db

DISGUISE = "?subject=task:pass-as-someone-well-observed"


@pytest.mark.parametrize("roller", ["player", "referee"])
def test_a_secret_failure_reaches_the_player_only_as_what_they_believe(roller):
    table = Table("universe")
    table.set(allows_table_dice=True)
    table.write(table.hero, **person().dump())
    client, url = getattr(table, roller).client, table.url("table-check", table.hero.pk)
    assert '<option value="referee" selected>' in client.get(url + DISGUISE).text
    client.post(url + DISGUISE, {"roll": "1", "audience": "referee", "faces": "66"})

    told = cards_for(table.player).latest("number")
    assert told.data["text"].endswith("The disguise looks fine.")
    assert not cards_for(table.player).filter(kind="check").exists()
    assert told not in cards_for(table.other)
    truth = cards_for(table.referee).get(kind="check").data["rolled"]["result"]
    assert truth["outcome"]["slug"] == "failure"
