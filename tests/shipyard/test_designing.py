import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.shipyard import blueprints, demo
from campaigns.shipyard.drafting import Drawing
from campaigns.shipyard.yard import Yard
from rules.engine.dice import RandomDice
from tests.shipyard.slipway import form_of, saved


@pytest.fixture
def table(classic_table):
    return classic_table


def design(table, member=None, **changes):
    url = table.url("blueprint-new", "merchant-trader")
    return (member or table.player).client.post(url, form_of(table, **changes), follow=True)


def work_out(table, **changes):
    return table.player.client.post(table.url("blueprint-work-out"), form_of(table, **changes)).text


def test_the_shipyard_is_offered_only_where_there_are_starships(any_table):
    def offered():
        page = any_table.player.client.get(any_table.url("heroes")).text
        return any_table.url("shipyard") in page

    assert offered() == (any_table.game.slug in {"classic", "universe"})
    if any_table.game.slug == "classic":
        any_table.set_options(setting="fantasy")
        assert not offered()


def test_every_template_passes_through_the_form_unchanged_and_can_be_read(table):
    yard = Yard.of(table.campaign)
    for template in yard.shipyard.templates(yard.rules):
        assert Drawing.as_typed(yard, form_of(table, template.key)).plan() == template.plan
        assert yard.appraise(template.plan).survey.problems == []
        assert template.name in yard.shipyard.describe(yard.rules, template.name, template.plan)
    page = table.spectator.client.get(table.url("vessel-template", "destroyer")).text
    assert "Thrust: 4 as printed, and 3 by the design rules." in page


def test_the_figures_follow_the_form_without_saving(table):
    page = work_out(table, staterooms="12")
    assert "77 t" in page
    assert "MCr35.829" in page
    assert not table.campaign.blueprints.exists()


def test_rows_are_added_and_removed_with_or_without_scripts(table):
    assert 'name="turrets.0.mount"' in work_out(table, add="turrets")
    page = design(table, drop="components.0", name="Half done").text
    assert 'value="Half done"' in page
    assert 'name="components.0.count" type="number" min="1" max="999" value="2"' in page
    assert "components.1.count" not in page
    assert not table.campaign.blueprints.exists()


def test_a_full_list_says_so_and_takes_no_more(table):
    page = work_out(table, add="bays", **{f"bays.{number}.count": "1" for number in range(25)})
    assert "This list holds 20 rows." in page
    assert "bays.20." not in page


def test_a_design_with_problems_is_saved_and_says_so(table):
    assert "The hull is overfull by 3 tons." in design(table, staterooms="32").text
    assert "1 problem" in table.other.client.get(table.url("shipyard")).text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": " "}, "Name of the design cannot be blank."),
        ({"staterooms": "many"}, "Staterooms must be a whole number from 0 to 1,250."),
        ({"components.0.count": "-1"}, "How many must be a whole number from 1 to 999."),
        ({"hull": "teapot"}, "Hull: choose one of those offered."),
    ],
)
def test_an_unreadable_answer_is_refused_and_the_rest_is_kept(table, changes, words):
    response = design(table, purpose="Smuggling", **changes)
    assert response.status_code == 422
    assert words in response.text
    assert "Smuggling" in response.text
    assert not table.campaign.blueprints.exists()


def test_a_double_click_saves_once(table):
    form = {**form_of(table), "key": "once"}
    for _ in range(2):
        table.player.client.post(table.url("blueprint-new", "merchant-trader"), form)
    assert table.campaign.blueprints.count() == 1


def test_a_stale_form_overwrites_nothing_until_it_is_sent_again(table):
    blueprint = saved(table)
    url = table.url("blueprint-edit", blueprint.pk)
    table.referee.client.post(url, form_of(table, staterooms="11"))
    refusal = table.player.client.post(url, form_of(table, staterooms="12"))
    assert "changed while you worked" in refusal.text
    assert 'name="revision" value="2"' in refusal.text
    table.player.client.post(url, form_of(table, staterooms="12", copy="1"))
    assert [each.plan["staterooms"] for each in table.campaign.blueprints.all()] == [11, 12]
    table.player.client.post(url, form_of(table, staterooms="13", revision="2"))
    assert table.campaign.blueprints.first().plan["staterooms"] == 13


def test_only_a_referee_keeps_a_design_from_the_players(table):
    design(table, table.referee, name="Q-ship", hidden="1")
    design(table, name="Tramp", hidden="1")
    page = table.other.client.get(table.url("shipyard")).text
    assert "Q-ship" not in page
    assert "Tramp" in page


def test_a_deleted_design_can_be_restored_while_there_is_room(table, monkeypatch):
    monkeypatch.setattr(blueprints, "MOST", 1)
    client, first = table.player.client, saved(table)
    assert "Delete one to make room." in design(table).text
    assert "Restore Wren" in client.post(table.url("blueprint-delete", first.pk), follow=True).text
    second = saved(table)
    client.post(table.url("blueprint-restore", first.pk))
    assert list(table.campaign.blueprints.kept()) == [second]
    client.post(table.url("blueprint-delete", second.pk))
    client.post(table.url("blueprint-restore", first.pk))
    assert list(table.campaign.blueprints.kept()) == [first]


def test_a_design_whose_part_has_left_the_rules_still_opens(table):
    blueprint = saved(table)
    blueprint.plan = {**blueprint.plan, "computer": "abacus"}
    blueprint.save()
    for url in (table.url("shipyard"), blueprint.get_absolute_url()):
        assert "no ship computer called" in table.player.client.get(url).text
    editor = table.player.client.get(table.url("blueprint-edit", blueprint.pk))
    assert "Computer: choose one of those offered." in editor.text


def test_more_designs_cost_no_more_queries(table):
    def queries():
        demo.dress(table.referee, RandomDice(1))
        with CaptureQueriesContext(connection) as made:
            assert "Wren-class" in table.player.client.get(table.url("shipyard")).text
        return len(made)

    queries()
    assert queries() == queries()
