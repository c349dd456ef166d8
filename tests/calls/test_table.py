import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.calls import scenes
from campaigns.calls.glance import at_a_glance
from campaigns.extensions import check_defaults, errands_of
from characters.checks.attempts import Attempt
from rules.engine.linked import LinkedChecks
from tests.calls.arranging import call, train
from tests.support.files import picture
from tests.support.tables import sheet_of


def cells(table, difficulty="average"):
    groups = at_a_glance(table.campaign, [table.hero, table.other_hero], difficulty)
    return {(title, row.label): row.cells for title, rows in groups for row in rows}


def test_a_whisper_waits_for_its_hearer_alone_until_it_is_read(table):
    table.say(table.player, "Psst", audience="whisper", **{f"to:{table.other.user_id}": "1"})
    first = table.last_card().number
    assert [errand.text for errand in errands_of(table.other)] == ["A whisper from Piet"]
    assert errands_of(table.referee) == errands_of(table.player) == []
    table.say(table.player, "And", audience="whisper", **{f"to:{table.other.user_id}": "1"})
    table.other.client.post(table.url("read-whispers"), {"up_to": first})
    assert [errand.number for errand in errands_of(table.other)] == [first + 1]


@pytest.mark.needs(feature=LinkedChecks)
def test_a_scene_sets_the_difficulty_until_it_is_taken_down(any_table):
    table = any_table
    typed = {"title": "The <i>mill</i>", "difficulty": "difficult", "picture": picture()}
    table.referee.client.post(table.url("scene-pin"), typed)
    scene = scenes.pinned(table.campaign)
    assert check_defaults(table.player) == {"difficulty": "difficult"}
    assert "The &lt;i&gt;mill" in table.spectator.client.get(table.url("table")).text
    scenes.take_down(table.campaign)
    assert check_defaults(table.player) == {}
    assert table.player.client.get(table.url("scene-image", scene.pk)).status_code == 404
    table.referee.client.post(table.url("scene-restore", scene.pk))
    assert table.player.client.get(table.url("scene-image", scene.pk)).status_code == 200


def test_a_new_scene_sets_the_last_aside_and_may_keep_its_picture(table):
    scenes.pin(table.referee, {"title": "Dusk"}, picture())
    scenes.pin(table.referee, {"title": "Night"})
    night, dusk = table.campaign.scenes.all()
    assert (night.removed, night.image) == (None, dusk.image)
    assert dusk.removed


def test_the_glance_shows_scores_harm_and_passive_results(table):
    conditions = {"1": {"name": "Winded", "aspect": "physical"}}
    train(table, table.hero, 2, damage={"physical": 3}, conditions=conditions)
    train(table, table.other_hero, skills={})
    seen = cells(table, "difficult")
    assert [cell.passive.total for cell in seen["Skills", "Stealth"]] == [16 + 2 - 4, 16 - 3 - 4]
    assert seen["Aspects", "Stamina"][0].value == "+0"
    assert seen["Damage", "Physical"][0].track.filled == 3
    assert seen["Damage", "Conditions"][0].hint == "Winded"


def test_the_glance_shows_classic_wounds_on_their_scores(classic_table):
    table, sheet = classic_table, classic_table.hero.sheet()
    table.write(
        table.hero, scores=sheet.scores | {"endurance": 9}, damage=sheet.damage | {"endurance": 4}
    )
    cell = cells(table)["Characteristics", "Endurance"][0]
    assert (cell.value, cell.passive) == ("5/9", None)


def test_queries_do_not_grow_with_heroes_or_calls(table):
    def counts():
        for route in ("glance", "bell", "desk", "calls", "call-new"):
            with CaptureQueriesContext(connection) as queries:
                assert table.referee.client.get(table.url(route)).status_code == 200
            yield len(queries)

    call(table, "group")
    list(counts())
    before = list(counts())
    for name in ("Hans", "Grete"):
        call(table, "group", table.hero, table.add_hero(table.referee, sheet_of("aspects", name)))
    assert list(counts()) == before


def test_a_scene_leaves_a_psionic_power_its_own_difficulty(classic_table):
    table = classic_table
    table.write(table.hero, psionics={"strength": 9, "talents": {"telepathy": 0}})
    scenes.pin(table.referee, {"title": "The mill", "difficulty": "formidable"})

    def difficulty(key, **typed):
        attempt = Attempt(table.hero, key, typed, suggested=check_defaults(table.player))
        return attempt.situation["difficulty"]

    assert difficulty("skill:admin") == "formidable"
    assert difficulty("power:life-detection") == "easy"
    assert difficulty("power:life-detection", difficulty="difficult") == "difficult"
