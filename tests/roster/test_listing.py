from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Seat
from campaigns.roster.models import Dossier
from campaigns.seats.seating import seat_npc
from characters.models import Character
from tests.roster.cast import act, listed, npc
from tests.support.tables import Table, sheet_of


def test_a_referee_searches_filters_and_sorts(table):
    npc(table, "Émile", tags=["Fox"], place="Wood", secret="Owes 100% (of it)")
    npc(table, "bluebeard", tags=["foxglove"], faction="Court", hidden=False)
    seat_npc(table.campaign, sheet_of("aspects", "Wolf"), "With no dossier")
    assert listed(table, q="éMILE wood") == ["Émile"]
    assert listed(table, q="100% (of") == ["Émile"]
    assert listed(table, tag="fox") == ["Émile"]
    assert listed(table, show="revealed") == listed(table, faction="Court") == ["bluebeard"]
    assert listed(table, sort="newest") == ["Wolf", "bluebeard", "Émile"]
    assert listed(table, sort="place") == ["Émile", "bluebeard", "Wolf"]
    assert listed(table, q="\x00[", page="x", batch="9" * 30) == []


def test_bulk_actions_take_those_ticked_or_the_whole_list(table):
    hans, grete = npc(table, "Hans", tags=["lost"]), npc(table, "Grete", tags=["lost"])
    wolf = seat_npc(table.campaign, sheet_of("aspects", "Wolf"), "With no dossier")
    act(table, "tag", hans, wolf, words="Hungry")
    assert listed(table, tag="hungry") == ["Hans", "Wolf"]
    act(table, "place", query={"tag": "lost"}, all="on", words="The wood")
    act(table, "untag", query={"tag": "lost"}, all="on", words="lost")
    assert (listed(table, place="The wood"), listed(table, tag="lost")) == (["Grete", "Hans"], [])
    act(table, "reveal", hans, grete)
    assert table.last_card().data["text"] == "Introduces Hans, Grete."
    act(table, "delete", hans)
    assert (listed(table, table.player), listed(table, show="deleted")) == (["Grete"], ["Hans"])
    act(table, "restore", hans)
    assert listed(table, table.player) == ["Grete", "Hans"]


def test_bulk_actions_touch_neither_heroes_nor_another_tables_npcs(table):
    assert act(table, "delete", table.hero.seat, npc(Table())).status_code == 422
    assert not Character.objects.filter(archived=True).exists()


def test_too_many_tags_change_nobody_and_keep_the_form(table):
    bare, full = npc(table, "Bare"), npc(table, "Full", tags=list("abcdefghijkl"))
    response = act(table, "tag", bare, full, words="thirteenth")
    assert "can have 12 tags" in response.text
    assert 'value="thirteenth"' in response.text
    assert listed(table, tag="thirteenth") == []


def test_two_referees_notes_merge_and_a_clash_is_shown(table):
    url = table.url("npc-write", npc(table).character_id)
    post = table.referee.client.post
    post(url, {"secret": "Spins gold.", "was:secret": ""})
    post(url, {"face": "Small.", "was:face": "", "secret": "", "was:secret": ""})
    clash = post(url, {"secret": "Bakes.", "was:secret": ""})
    assert Dossier.objects.values_list("face", "secret").get() == ("Small.", "Spins gold.")
    assert "Someone changed Secret notes" in clash.text
    assert "Bakes." in clash.text


def crowd(table, size):
    data, campaign = table.hero.data, table.campaign
    characters = Character.objects.bulk_create(
        Character(ruleset=campaign.ruleset, name=f"Extra {n}", data=data, data_version=1)
        for n in range(size)
    )
    seats = Seat.objects.bulk_create(Seat(campaign=campaign, character=c) for c in characters)
    Dossier.objects.bulk_create(Dossier(seat=s, tags="extra", face="A face.") for s in seats)


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        assert action().status_code < 400
    return [query["sql"] for query in queries]


def test_two_thousand_npcs_cost_no_more_queries_than_two_and_load_no_sheet(table):
    crowd(table, 2)
    first = table.campaign.npcs().first().character_id
    lists = [
        lambda: table.referee.client.get(table.url("roster"), {"q": "extra", "sort": "place"}),
        lambda: table.player.client.get(table.url("roster"), {"q": "face"}),
        lambda: act(table, "faction", all="on", words="Crowd"),
        lambda: table.referee.client.get(table.url("connections")),
        lambda: table.referee.client.get(table.url("npc", first)),
    ]
    for action in lists:
        action()
    few = [len(queries_of(action)) for action in lists]
    crowd(table, 1998)
    many = [queries_of(action) for action in lists]
    assert list(map(len, many)) == few
    sheets = '"characters_character"."data"'
    assert not any(sheets in sql for queries in many[:3] for sql in queries)
    assert len(listed(table, page="80")) == 25
