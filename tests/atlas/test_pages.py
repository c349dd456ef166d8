import json
from xml.dom import minidom

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.atlas import charting, demo, whereabouts
from characters.drafts import wizard
from marchen.cli import main
from rules.engine.dice import RandomDice
from rules.formats import sectors
from tests.atlas.stars import FILE, charted
from tests.roster.cast import npc
from tests.support.tables import Table


@pytest.fixture
def table(classic_table):
    classic_table.chart = charted(classic_table)
    return classic_table


def world(table, name):
    return table.campaign.worlds.get(name=name)


def post(table, route, target, /, **typed):
    return table.referee.client.post(table.url(route, target.pk), typed)


def plot(table, member, **typed):
    return member.client.get(table.chart.get_absolute_url(), typed).text


def test_a_game_without_worlds_has_no_atlas(db):
    table = Table("aspects")
    assert table.url("atlas") not in table.referee.client.get(table.url("heroes")).text
    for route in ("atlas", "charts", "atlas-survey", "atlas-import", "atlas-worlds"):
        assert table.referee.client.get(table.url(route)).status_code == 404


def test_a_seed_gives_the_same_subsector_on_the_page_and_the_command_line(table, capsys):
    order = {"name": "Seeded", "seed": "42", "key": "once"}
    for _ in range(2):
        table.referee.client.post(table.url("atlas-survey"), order)
    stored = table.campaign.charts.get(name="Seeded").worlds.all()
    main(["generate", "classic", "subsector", "--seed", "42", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed == [each.value.record() for each in stored]
    assert len(printed) > 20
    assert not stored.filter(known=True).exists()
    main(["generate", "classic", "world", "--count", "3", "--json"])
    keys = [set(each) for each in json.loads(capsys.readouterr().out)]
    assert [each >= {"hex", "name", "uwp", "zone", "trade_codes"} for each in keys] == [True] * 3


def test_a_sector_is_drawn_with_no_more_queries_than_six_worlds(table):
    big = charting.survey(table.referee, {"name": "Big", "extent": "sector"}, RandomDice(1))
    counts = []
    for chart in (table.chart, table.chart, big):
        with CaptureQueriesContext(connection) as queries:
            page = table.referee.client.get(chart.get_absolute_url()).text
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert page.count(f'<a href="{table.url("atlas-worlds")}') > big.worlds.count() > 500


def test_players_are_sent_nothing_of_an_unknown_world(table):
    halvard, chart = world(table, "Halvard"), table.chart
    post(table, "world-notes", halvard, notes="It rains.", secret="The duke is a clone.")
    hidden = npc(table, hidden=True)
    post(table, "world-npcs", halvard, npc=hidden.character_id)
    post(table, "chart-names", chart, **{"polities.Zq": "The Quiet Throne"})
    urls = [
        *(table.url(route, chart.pk) for route in ("chart", "chart-picture", "chart-file")),
        table.url("atlas-worlds"),
        halvard.get_absolute_url(),
    ]
    secrets = ("Nightjar", "B564512", "Quiet Throne", "duke", str(hidden), "M40 35L40 175")
    referee, player = (
        "".join(member.client.get(url).text for url in urls)
        for member in (table.referee, table.player)
    )
    assert [secret for secret in secrets if secret not in referee] == []
    assert [secret for secret in secrets if secret in player] == []
    assert "It rains." in player
    handout = table.referee.client.get(urls[1], {"players": ""}).text
    assert "Tarn" in handout
    assert "Nightjar" not in handout


def test_search_finds_codes_and_only_the_notes_that_one_may_read(table):
    post(table, "world-notes", world(table, "Tarn"), secret="smugglers")

    def found(member, words):
        rows = member.client.get(table.url("atlas-worlds"), {"q": words}).context["rows"]
        return [str(row[0]) for row in rows]

    assert found(table.referee, "Ag") == ["Nightjar", "Tarn"]
    assert found(table.player, "Ag") == found(table.referee, "smugglers") == ["Tarn"]
    assert found(table.player, "smugglers") == []
    assert found(table.player, "red") == ["Cordon"]


def test_a_route_uses_only_known_worlds_until_more_are_revealed(table):
    assert "2 jumps, 4 parsecs" in plot(table, table.referee, start="halvard", end="0105")
    assert "No route on this map" in plot(table, table.player, start="halvard", end="0105")
    assert "shows no world called" in plot(table, table.player, start="0103")
    post(table, "world-act", world(table, "Halvard"), action="reveal", reach="2")
    assert "New in the atlas: Nightjar." in table.log_of(table.player)
    assert "2 jumps, 4 parsecs" in plot(table, table.player, start="halvard", end="0105")


def test_a_route_keeps_to_fuel_and_out_of_red_zones_unless_told(table):
    trip = {"start": "Halvard", "end": "Farside"}
    assert "No route on this map" in plot(table, table.player, **trip)
    assert ">Dustbowl</a>" in plot(table, table.player, **trip, fuel="0")
    assert ">Cordon</a>" in plot(table, table.player, **trip, safe="0")
    assert "1 jump, 4 parsecs" in plot(table, table.player, **trip, jump="4")
    assert "within jump-3 of Halvard" in plot(table, table.player, start="Halvard", jump="3")


def test_hiding_a_map_spares_the_world_where_the_company_is(table):
    post(table, "world-act", world(table, "Nightjar"), action="arrive")
    post(table, "chart-act", table.chart, action="hide")
    assert list(map(str, table.campaign.worlds.known())) == ["Nightjar"]


def test_trade_codes_follow_a_new_profile_and_routes_follow_a_move(table):
    tarn = world(table, "Tarn")
    post(table, "world-edit", tarn, remarks="Ag Ga Ni Ri Cp")
    post(table, "world-edit", tarn, uwp="c76a?45-8", hex="0912", zone="R", bases="p s")
    value = world(table, "Tarn").value
    assert (value.uwp, value.remarks, value.bases) == ("C76A?45-8", ("Wa", "Cp"), "CS")
    table.chart.refresh_from_db()
    assert ["0103", "0912", "trade"] in table.chart.routes
    assert (table.chart.columns, table.chart.rows, value.zone) == (16, 20, "R")


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"uwp": "B5645"}, "like B564500-A"),
        ({"hex": "0101"}, "already holds Halvard"),
        ({"zone": "A", "was:zone": "R"}, "meanwhile"),
    ],
)
def test_a_refused_edit_keeps_what_was_typed_and_saves_nothing(table, typed, refusal):
    before = world(table, "Tarn")
    response = post(table, "world-edit", before, name="Tarnished", **typed)
    assert response.status_code == 422
    assert refusal in response.text
    assert "Tarnished" in response.text
    assert world(table, "Tarn").value == before.value


def test_routes_are_drawn_erased_and_drawn_again_by_the_rules(table):
    halvard, ruled = world(table, "Halvard"), sorted(table.chart.routes)
    post(table, "world-route", halvard, end="Farside", kind="communications")
    post(table, "world-route", halvard, end="0103", kind="trade", erase="")
    table.chart.refresh_from_db()
    assert ["0101", "0103", "trade"] not in table.chart.routes
    post(table, "chart-act", table.chart, action="routes")
    table.chart.refresh_from_db()
    assert table.chart.routes == sorted([*ruled, ["0101", "0501", "communications"]])


def test_deleted_worlds_and_maps_come_back(table):
    tarn = world(table, "Tarn")
    post(table, "world-act", tarn, action="delete")
    assert "Tarn" not in plot(table, table.player)
    post(table, "chart-add-world", table.chart, hex="0105", name="Usurper")
    post(table, "world-act", tarn, action="restore")
    assert world(table, "Tarn").removed
    post(table, "world-act", world(table, "Usurper"), action="delete")
    post(table, "world-act", tarn, action="restore")
    post(table, "chart-act", table.chart, action="delete")
    assert table.player.client.get(tarn.get_absolute_url()).status_code == 404
    assert "The Reach" in table.referee.client.get(table.url("charts")).text
    post(table, "chart-act", table.chart, action="restore")
    assert "Tarn" in plot(table, table.player)


def test_a_campaign_holds_twenty_maps(table):
    for _ in range(20):
        response = table.referee.client.post(table.url("atlas-survey"), {"name": "A", "empty": "1"})
    assert "can hold 20 maps" in response.text
    assert table.campaign.charts.count() == 20


def test_a_file_is_previewed_then_stored_and_comes_out_the_same(table):
    text = FILE.replace("Tarn ", "Tärn<&") + "Typo 0808 C5O5100-8\n"
    upload = SimpleUploadedFile("Outer_Dark.sec", text.encode("cp1252"))
    preview = table.referee.client.post(table.url("atlas-import"), {"file": upload})
    assert all(words in preview.text for words in ("6 worlds", "Line 7:", "Outer Dark", "Tärn"))
    assert table.campaign.charts.count() == 1
    order = {"text": preview.context["text"], "name": "Outer Dark", "confirm": ""}
    table.referee.client.post(table.url("atlas-import"), order)
    chart = table.campaign.charts.get(name="Outer Dark")
    for form in ("tabs", "columns"):
        written = table.referee.client.get(table.url("chart-file", chart.pk), {"format": form}).text
        assert set(sectors.read(written).worlds) == set(sectors.read(text).worlds)
    picture = table.referee.client.get(table.url("chart-picture", chart.pk)).text
    labels = minidom.parseString(picture).getElementsByTagName("text")
    assert "Tärn<&" in [label.firstChild.data for label in labels]


@pytest.mark.parametrize(
    ("content", "refusal"), [(b"Dear diary", "No world"), (b"x" * 1_000_001, "1 MB")], ids=range(2)
)
def test_an_unfit_file_is_refused(table, content, refusal):
    upload = SimpleUploadedFile("stars.sec", content)
    response = table.referee.client.post(table.url("atlas-import"), {"file": upload})
    assert (response.status_code, refusal in response.context["controls"].error) == (422, True)


def test_the_world_where_the_company_is_stocks_the_shop(table):
    whereabouts.set_here(table.campaign, world(table, "Dustbowl"))
    url = reverse("shop", args=[table.hero.pk])
    page = table.player.client.get(url, {"q": "laser"})
    assert [control.value for control in page.context["place"].controls] == ["7", "2"]
    assert "this place has 7" in page.text
    assert (
        "this place has" not in table.player.client.get(url, {"q": "laser", "tech_level": 20}).text
    )


def test_the_local_law_is_offered_to_a_check_and_not_forced(table):
    url = table.url("table-check", table.hero.pk) + "?subject=skill:admin"
    assert "officials of" not in table.player.client.get(url).text
    whereabouts.set_here(table.campaign, world(table, "Halvard"))
    form = table.player.client.get(url).text
    assert 'name="law_level" value="9"> Against the officials of Halvard' in form
    assert "at law level 9" not in form
    assert "at law level 9" in table.player.client.post(url, {"law_level": ["", "9"]}).text


def test_a_hero_comes_from_a_world_that_was_known_when_the_draft_began(table):
    table.set_options(mishaps=True)
    dice = RandomDice(3)
    draft = wizard.begin(table.player.user, table.campaign.ruleset, "create", dice)
    table.chart.worlds.all().delete()
    while (prompt := wizard.replay(draft).prompt).key != "home/world":
        wizard.answer(draft, prompt.key, prompt.improvise(dice), dice)
    offered = {option.label: option.value for option in prompt.options}
    assert set(offered) == {"Somewhere else", "Halvard", "Tarn", "Dustbowl", "Cordon", "Farside"}
    wizard.answer(draft, prompt.key, {"choice": offered["Tarn"]}, dice)
    wizard.improvise(draft, dice)
    service = wizard.replay(draft).tale.sheet.service
    assert (service.homeworld, service.origins) == (
        "Tarn",
        "Medium Law, Agricultural, Garden, Rich",
    )


def test_the_demo_puts_the_company_in_a_partly_known_subsector(classic_table):
    demo.dress(classic_table.referee, RandomDice(1))
    worlds = classic_table.campaign.worlds
    assert whereabouts.here(classic_table.campaign).value.starport == "A"
    assert 5 < worlds.known().count() < worlds.count()
