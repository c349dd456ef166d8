import pytest

from rules.games.universe.worlds import rolling
from tests.atlas.stars import charted
from tests.generators.rolls import company_at, stored
from tests.support.tables import Table

pytestmark = pytest.mark.django_db


def keep(table, result, **form):
    return table.referee.client.post(table.url("generated-atlas", result.number), form)


def test_a_rolled_world_goes_in_a_free_hex_unknown_to_the_players(classic_table):
    table = classic_table
    chart, result = charted(table), stored(table, "world")
    assert "already holds Halvard" in keep(table, result, chart=chart.pk, hex="0101").text
    keep(table, result, chart=chart.pk, hex="0202")
    world = chart.worlds.get(hex="0202")
    assert (world.name, world.known) == (result.title, False)
    assert world.value.uwp in result.findings[0].text


def test_a_star_system_starts_a_map_and_is_kept_once():
    table = Table("universe")
    result = stored(table, "star-system", seed=7, star="g")
    keep(table, result, chart="new")
    keep(table, result, chart=table.campaign.charts.get().pk)
    blank = dict.fromkeys(("subclass", "x", "y", "z", "binary"))
    assert table.campaign.worlds.get().value == rolling.found(table.rules, 7, blank | {"star": "g"})


def test_a_refused_world_leaves_no_empty_map(classic_table):
    keep(classic_table, stored(classic_table, "world"), chart="new", hex="99")
    assert not classic_table.campaign.charts.exists()


def test_creatures_are_neither_worlds_nor_treasure():
    table = Table("universe")
    company_at(table)
    result = stored(table, "creature-reaction")
    page = table.referee.client.get(result.get_absolute_url()).text
    assert "Send to a fight" in page
    assert "Hand to" not in page
    assert keep(table, result, chart="new").status_code == 404
