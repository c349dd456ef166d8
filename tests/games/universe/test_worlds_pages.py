import json

import pytest

from campaigns.atlas import whereabouts
from marchen.cli import main
from rules.venues import locality_of
from tests.games.universe.spacefaring import charted
from tests.support.tables import Table


@pytest.fixture
def table(db):
    table = Table("universe")
    table.chart = charted(table)
    return table


def star(table, name="Halvard"):
    return table.campaign.worlds.get(name=name)


def page(table, key):
    return table.url("world-part", star(table).pk, key)


def do(table, key, deed, **typed):
    return table.referee.client.post(f"{page(table, key)}do/{deed}/", typed)


def test_a_seed_gives_the_same_system_in_the_atlas_and_on_the_command_line(table, capsys):
    main(["generate", "universe", "star-system", "--seed", "3", "--set", "star=g", "--json"])
    (printed,) = json.loads(capsys.readouterr().out)
    asked = {"seed": printed["seed"], "star": "g"}
    table.referee.client.post(table.url("chart-add-world", table.chart.pk), asked)
    kept = star(table, printed["name"]).value
    assert [kept.name_of(body) for body in kept.bodies] == [w["name"] for w in printed["worlds"]]
    assert kept.bodies[0].regions[0]._asdict() == printed["worlds"][0]["environs"][0]


def test_a_rolled_map_offers_only_what_the_game_has(table):
    client = table.referee.client
    drawn = client.post(table.url("atlas-survey"), {"name": "Wide", "seed": "4"}, follow=True).text
    sol = table.campaign.worlds.get(chart__name="Wide", name="Sol")
    assert sol.chart.worlds.count() == 30
    for text in (
        drawn,
        client.get(sol.get_absolute_url()).text,
        client.get(table.url("charts")).text,
    ):
        assert not [word for word in ("parsec", "ector file", "jump-", "Plot") if word in text]
    assert client.get(table.url("atlas-import")).status_code == 404
    assert client.get(table.url("world-route", sol.pk)).status_code == 404


def test_players_learn_nothing_of_a_hidden_world_until_it_is_revealed(table):
    client, halvard = table.player.client, star(table)
    whereabouts.set_here(table.campaign, star(table, "Sol"))
    for url in (halvard.get_absolute_url(), page(table, "3"), table.chart.get_absolute_url()):
        text = client.get(url).text
        assert not [
            word for word in ("Hideout", "class 4", ">4</text>", "Nightjar") if word in text
        ]
    assert "Halvard" not in client.get(table.url("atlas-worlds"), {"q": "Hideout"}).text
    assert client.get(page(table, "2")).status_code == 404
    do(table, "2", "reveal")
    assert "Hideout" in client.get(page(table, "2")).text
    assert "Halvard" in client.get(table.url("atlas-worlds"), {"q": "Hideout"}).text


def test_undiscovered_resources_are_the_referee_s(table):
    assert "Magnetic monopoles" in table.referee.client.get(page(table, "3")).text
    text = table.player.client.get(page(table, "3")).text
    assert ("Iron" in text, "onopoles" in text) == (True, False)


def test_the_company_s_world_sets_the_shop_and_the_fares(table):
    do(table, "8", "arrive")
    assert locality_of(table.campaign.ruleset).market == {"civ_level": "4", "law_level": "1"}
    assert "280 Mils" in table.player.client.get(page(table, "3")).text
    earth = table.player.client.get(star(table, "Sol").get_absolute_url()).text
    fare = 10 * 100 + (59.3 + 89) * 20
    assert ("10 light years" in earth, f"{fare / 1000:.3f} Trans" in earth) == (True, True)


def test_a_referee_reshapes_a_world(table):
    do(table, "3", "edit", name="Tarn", size="6", population="5000")
    tarn = star(table).value.body("3")
    assert (tarn.name, len(tarn.regions), len(tarn.deposits)) == ("Tarn", 38, 2)
    assert sum(region.people for region in tarn.regions) == 5000
    assert "can be 0%, 20%." in do(table, "3", "edit", size="2").text
    assert (
        "100 people at most"
        in do(table, "3", "environ-1", mix="land", environ="ice-flat", people="101").text
    )
    assert "from 1 to 38" in do(table, "3", "add-resource", resource="gold", environs="39").text
    do(table, "3", "environ-1", mix="land", environ="ice-flat", people="7")
    do(table, "3", "add-resource", resource="gold", environs="5, 1")
    do(table, "3", "resource-iron", supply="none")
    do(table, "3", "add-moon")
    tarn = star(table).value.body("3")
    assert tarn.regions[0] == ("land", "ice-flat", 7)
    assert [each.resource for each in tarn.deposits] == ["magnetic-monopoles", "gold"]
    assert table.referee.client.get(page(table, "3a")).status_code == 200
    assert do(table, "3", "remove").url == star(table).get_absolute_url()
    assert [body.key for body in star(table).value.bodies] == ["2", "8"]


def test_a_moved_or_restored_star_takes_the_nearest_free_hex(table):
    client, sol = table.referee.client, star(table, "Sol")
    client.post(table.url("world-edit", star(table).pk), {"x": "0", "y": "0", "z": "20"})
    assert (star(table).value.from_sol, star(table).distance_to(sol)) == (20, 1)
    client.post(table.url("world-act", sol.pk), {"action": "delete"})
    client.post(table.url("world-edit", star(table, "Nightjar").pk), {"x": "0", "y": "0"})
    client.post(table.url("world-act", sol.pk), {"action": "restore"})
    assert len({world.hex for world in table.chart.worlds.kept()}) == 3


def test_the_shipyard_designs_from_either_kind_of_hull(table):
    client = table.player.client
    assert "Corco Mu" in client.get(table.url("shipyard")).text
    form = {"name": "Wren", "hull": "piccolo", "pods.0.pod": "survey", "pods.0.armor": "1"}
    saved = client.post(table.url("blueprint-new", "new-ship"), form, follow=True).text
    assert "7,050 Trans" in saved
    own = client.post(table.url("blueprint-work-out"), {"berths": "10"}).text
    assert "burns 12 to 15 Units" in own
