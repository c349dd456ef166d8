import json
from functools import partial

import pytest

from campaigns.company import treasury
from campaigns.generators import keeping, rolling
from campaigns.generators.demo import dress
from campaigns.generators.models import Result
from marchen.cli import main
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.tables import RandomTable
from rules.rulesets import save_house_entries
from tests.generators.rolls import company_at, small_treasure, stored, wolves
from tests.support.races import race
from tests.support.tables import Table


@pytest.fixture
def table(classic_table):
    return classic_table


def press(table, route, result, *line, **form):
    url = table.url(f"generated-{route}", result.number, *line)
    response = table.referee.client.post(url, form)
    result.refresh_from_db()
    return response


def test_a_repeated_submission_and_a_reload_do_not_reroll(table):
    client, url = table.referee.client, table.url("generate", "treasure")
    first, second = (client.post(url, {"grade": "hoard", "key": "k"}) for _ in range(2))
    assert first.url == second.url
    result = Result.objects.get()
    page = client.get(first.url).text
    assert all(found.label in page for found in result.findings)
    assert 'class="die"' in page
    assert Result.objects.get().current == result.rolled


def test_every_generator_has_a_form(table):
    table.set_options(setting="both")
    table.campaign.ruleset.refresh_from_db()
    for slug, generator in rolling.offered(table.campaign).items():
        assert generator.title in table.referee.client.get(table.url("generate", slug)).text


def test_a_refused_form_keeps_what_was_typed(table):
    response = table.referee.client.post(table.url("generate", "monster"), {"monster": "gazebo"})
    assert response.status_code == 422
    assert 'value="gazebo"' in response.text
    assert not Result.objects.exists()


def test_a_referees_own_table_can_be_rolled_in_any_game(any_table):
    rows = [{"low": 1, "high": 6, "text": "A <b>magpie</b>"}]
    own = RandomTable(
        slug="omens", name="Omens", source="Me", description=".", dice="d6", rows=rows
    )
    save_house_entries(any_table.campaign.ruleset, [own])
    url = any_table.url("generate", "table")
    page = any_table.referee.client.post(url, {"table": "omens"}, follow=True).text
    assert "A &lt;b&gt;magpie&lt;/b&gt;" in page


def test_players_see_a_result_only_once_shown_and_never_its_secrets(table):
    result = small_treasure(table, unidentified=1)
    assert "Opal" not in table.log_of(table.player)
    press(table, "show", result)
    log = table.log_of(table.player)
    assert "Opal worth Cr700" in log
    assert "Unidentified potion" in log
    assert "Healing" not in json.dumps([table.last_card().data, table.last_card().search]).title()
    assert table.last_card().data["lines"][-1]["dice"] == []


def test_a_journey_is_shown_a_day_at_a_time_on_one_card(table):
    result = stored(table, "journey", [1, 1, 1], distance=90, road=1)
    press(table, "show", result, count=3)
    assert "Day 2" not in table.log_of(table.player)
    press(table, "show", result)
    assert "They arrive." in table.log_of(table.player)
    assert table.campaign.log.filter(kind="generated").count() == 1


def test_an_outline_has_nothing_to_show_and_becomes_a_private_note(table):
    result = stored(table, "adventure", outline="five-acts", name="The Drowned Bell")
    press(table, "show", result)
    assert result.card is None
    url = press(table, "journal", result).url
    assert press(table, "journal", result).url == url
    assert "The climax" in table.referee.client.get(url).text
    assert table.player.client.get(url).status_code == 404


@pytest.mark.parametrize("shown_first", [True, False])
def test_the_log_says_when_the_referee_has_overruled(table, shown_first):
    result = wolves(table)
    if shown_first:
        press(table, "show", result)
    press(table, "overrule", result, 0, quantity="7")
    if not shown_first:
        press(table, "show", result)
    log = table.log_of(table.player)
    assert "Wolf × 7" in log
    assert "Overruled by the referee" in log
    assert "The dice gave: Wolf × 3" in table.referee.client.get(result.get_absolute_url()).text


def test_changing_a_secret_leaves_no_trace_in_the_log(table):
    result = wolves(table)
    press(table, "show", result)
    entries = table.campaign.log.count()
    press(table, "overrule", result, 0, secret="They are princes.")
    press(table, "add", result, secret="The miller knows.")
    assert [found.secret for found in result.findings][::2] == [
        "They are princes.",
        "The miller knows.",
    ]
    assert table.campaign.log.count() == entries


def test_a_patron_joins_the_roster_once_hidden_and_with_the_truth(table):
    result = stored(table, "patron")
    for _ in range(2):
        press(table, "roster", result, 0)
    seat = table.campaign.seats.get(character__owner=None)
    assert (seat.hidden, seat.character.name) == (True, result.findings[0].text)
    assert result.findings[-1].secret in seat.dossier.secret


def test_a_pack_goes_to_the_fight_once_for_a_submission(table):
    result = wolves(table)
    for _ in range(2):
        press(table, "fight", result, 0, key="k")
    foes = table.campaign.seats.filter(character__owner=None)
    assert sorted(seat.character.name for seat in foes) == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_a_creatures_attack_can_be_edited_and_bad_dice_are_refused(table):
    wolf = keeping.keep_in_roster(wolves(table), 0).character
    editor = table.game.editors(table.rules, wolf.sheet())["creature"]
    damage = editor.rows[0].columns[1]
    assert damage.read("3d6+1") == "3d6+1"
    with pytest.raises(RuleError, match="like 2d6"):
        damage.read("lots")
    assert "Instinct" in table.referee.client.get(wolf.get_absolute_url()).text


def test_treasure_is_handed_over_as_edited_and_again_only_after_an_undo(table):
    result, company = small_treasure(table), company_at(table)
    press(table, "overrule", result, 0, money="150")
    press(table, "overrule", result, 2, text="")
    for _ in range(2):
        press(table, "hand-over", result, company=company.pk)
    company.refresh_from_db()
    assert (company.purse, [str(lot) for lot in company.lots]) == (15_000, ["Potion of Healing"])
    assert press(table, "overrule", result, 0, money="1").status_code == 422
    treasury.undo(result.transfer, table.referee.user)
    press(table, "hand-over", result, company=company.pk)
    company.refresh_from_db()
    assert company.purse == 15_000


def test_two_referees_cannot_both_hand_over_one_treasure(committed):
    table = Table("classic")
    number, company = small_treasure(table).pk, company_at(table)
    copies = [Result.objects.get(pk=number) for _ in range(2)]
    outcomes = race(*(partial(keeping.hand_over, table.referee, r, company) for r in copies))
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["NoneType", "RuleError"]
    company.refresh_from_db()
    assert company.purse == 20_000


def test_treasure_cannot_go_to_another_campaigns_company(table):
    elsewhere = company_at(Table("classic"))
    response = press(table, "hand-over", small_treasure(table), company=elsewhere.pk)
    assert response.status_code == 404


def test_a_journeys_days_pass_once(table):
    result = stored(table, "journey", [1, 1, 1], distance=90, road=1)
    before = table.campaign.log.filter(card=None).count()
    for _ in range(2):
        press(table, "time", result)
    assert table.campaign.log.filter(card=None).count() == before + 1
    assert "A journey of 90 km" in table.log_of(table.player)
    assert result.seconds == 2 * 24 * 3600


def test_a_deleted_result_can_be_restored(table):
    result = wolves(table)
    press(table, "delete", result)
    assert "Restore Wolf" in table.referee.client.get(table.url("generators")).text
    press(table, "restore", result)
    assert result.removed is None


def test_the_demo_is_dressed_in_any_game(any_table):
    dress(any_table.referee, RandomDice(1))
    for result in Result.objects.all():
        assert any_table.referee.client.get(result.get_absolute_url()).status_code == 200
    assert Result.objects.exists() or not any_table.rules.all(RandomTable)


@pytest.fixture
def generate(db, capsys, monkeypatch):
    monkeypatch.setattr("marchen.cli.games.prepare", lambda: None)

    def run(*words):
        main(["generate", "classic", *words])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("kind", "key"),
    {"animal": "upp", "encounter": "reaction", "patron": "mission", "treasure": "cash"}.items(),
)
def test_the_command_repeats_with_a_seed(generate, kind, key):
    words = (kind, "--count", "3", "--seed", "7")
    records = json.loads(generate(*words, "--json"))
    assert [key in record for record in records] == [True] * 3
    assert records == json.loads(generate(*words, "--json"))
    assert generate(*words).count("\n\n") == 2


def test_the_command_sets_options_and_a_generators_questions(generate):
    settings = ("--set", "setting=fantasy", "--set", "monster=wolf")
    [record] = json.loads(generate("monster", *settings, "--json"))
    assert "20 m on land" in record["findings"][0]["secret"]


@pytest.mark.parametrize(
    ("words", "hint"),
    [(["dragon"], "character, npc, monster"), (["animal", "--set", "terrain=moon"], "desert")],
)
def test_the_command_says_what_it_knows(generate, capsys, words, hint):
    with pytest.raises(SystemExit, match="2"):
        generate(*words)
    assert hint in capsys.readouterr().err
