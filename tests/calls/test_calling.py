import json

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.calls import answering, demo
from campaigns.calls.standing import linked_checks
from campaigns.extensions import errands_of
from campaigns.log.audience import cards_for
from campaigns.log.cards import Card
from campaigns.seats.seating import unseat
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.linked import LinkedChecks
from tests.calls.arranging import call, form, npc, result, roll, shown, standing, train
from tests.support.races import race
from tests.support.tables import HTMX, Table


def errands(member):
    return [errand.text for errand in errands_of(member)]


def all_a_player_gets(table, member):
    pages = [table.url(route) for route in ("table", "log", "bell", "stream")]
    pages += [table.url("card", card.number) for card in cards_for(member)]
    pages += [errand.url for errand in errands_of(member)]
    stored = [
        json.dumps(entry.data) + entry.search
        for card in map(Card.of, cards_for(member))
        for entry in (card.entry, *card.updates)
    ]
    return " ".join([*stored, *(member.client.get(url, {"after": 0}).text for url in pages)])


def test_a_call_waits_for_those_named_until_they_roll(table):
    made = call(table, "check", table.hero)
    assert (errands(table.player), errands(table.other)) == (["Roll Stealth for Jorinde"], [])
    assert "Roll Stealth for Jorinde" in table.player.client.get(table.url("bell")).text
    roll(table, made, 0, 16, by=table.player)
    assert errands(table.player) == []


def test_a_player_cannot_change_the_terms(table):
    train(table, table.hero)
    made = call(table, "check", table.hero, difficulty="difficult")
    roll(table, made, 0, 16, by=table.player, difficulty="trivial", chain="4", passive="1")
    assert result(table, made, 0).total == 12


def test_a_competency_of_the_called_skill_may_answer_and_no_other(table):
    rows = {"1": {"name": "Lurking", "area": "stealth"}, "2": {"name": "Odes", "area": "art"}}
    train(table, table.hero, 1, competencies=rows)
    made = call(table, "check", table.hero)
    url = table.url("call-roll", made.pk, 0)
    assert table.player.client.post(f"{url}?subject=competency:2", {"roll": 1}).status_code == 422
    table.player.client.post(f"{url}?subject=competency:1", {"roll": 1})
    rolled = result(table, made, 0)
    assert rolled.total == sum(die.face for die in rolled.dice) + 2


def test_the_referee_rolls_for_the_absent_or_calls_it_off(table):
    made = call(table, "group")
    answering.roll_awaited(table.referee, made.pk, {}, RandomDice(1))
    assert table.log_of(table.player).count("Rolled by Rhea") == 2
    again = call(table, "group")
    answering.cancel(table.referee, again.pk)
    assert errands(table.player) == []
    with pytest.raises(RuleError, match="not waiting"):
        roll(table, again, 0, 16)


def test_a_call_goes_on_without_someone_who_has_left(table):
    made = call(table, "group")
    roll(table, made, 0, 28, modifier="20")
    unseat(table.other_hero.seat)
    answering.excuse(table.referee, made.pk, 1)
    assert shown(table, made)["reason"] == "1 of 1 made it."


def test_a_player_cannot_call_off_help_that_went_badly(table):
    train(table, table.hero, 2)
    made = call(table, "aided", by=table.other)
    roll(table, made, 0, 4, by=table.player)
    with pytest.raises(PermissionDenied):
        answering.cancel(table.other, made.pk)


@pytest.mark.needs(feature=LinkedChecks)
def test_a_hidden_difficulty_reaches_no_player(any_table):
    table = any_table
    skill = linked_checks(table.campaign).subjects(table.rules)[0].value
    ways = {way.slug for way in linked_checks(table.campaign).ways(table.rules)}
    way, hard = ("chain", "formidable") if "chain" in ways else ("opposed", "challenging")
    hard = hard if table.rules.lookup("difficulty", hard) or way == "chain" else "easy"
    made = call(table, way, skill=skill, difficulty=hard, hidden=1, waived=1)
    answering.roll(table.player, made.pk, 0, {}, RandomDice(1))
    first = result(table, made, 0)
    url = table.url("call-roll", made.pk, 1)
    seen = all_a_player_gets(table, table.other)
    seen += table.other.client.post(url, {"modifier": 1}, headers=HTMX).text
    seen += table.other.client.post(url, {"roll": 1}, headers=HTMX).text
    seen += all_a_player_gets(table, table.other)
    for secret in (hard, "link from", "to succeed", 'class="total"', '"total"', "% chance"):
        assert secret not in seen.lower()
    assert f"<b>{first.outcome.name}</b>" not in seen
    assert hard.capitalize() in table.log_of(table.referee)
    assert len(Card.of(standing(table, made).call.whole_card).gather("rolls")) == 2


@pytest.mark.parametrize("way", ["opposed", "aided", "chain"])
def test_a_hidden_npc_is_never_named_to_players(table, way):
    lurker = npc(table)
    made = call(table, way, lurker, table.hero, waived=1)
    assert errands(table.referee) == ["Roll Stealth for Rumpelstilz"]
    roll(table, made, 0, 28, modifier="30")
    seen = all_a_player_gets(table, table.player)
    roll(table, made, 1, 4, by=table.player)
    seen += all_a_player_gets(table, table.player)
    seen += table.player.client.post(table.url("call-new"), form(lurker, table.hero)).text
    assert "Someone unseen" in seen
    assert "rumpelstilz" not in seen.lower()
    assert "Rumpelstilz" in table.log_of(table.referee)


def test_a_call_on_hidden_npcs_alone_is_the_referees_secret(table):
    call(table, "check", npc(table))
    assert not cards_for(table.player).filter(kind="call").exists()


def test_any_of_many_npcs_can_be_found_and_stays_chosen(table):
    eldest = npc(table, "Frau Holle")
    for number in range(10):
        npc(table, f"Dwarf {number}")
    client, url = table.referee.client, table.url("call-new")
    assert "Frau Holle" not in client.get(url).text
    assert "Frau Holle" in client.post(url, {"find": "holle"}).text
    assert "Frau Holle" in client.post(url, {"find": "dwarf", f"with-{eldest.pk}": 1}).text


def test_a_change_of_way_keeps_who_rolls_and_what(table):
    client, url, hero = table.referee.client, table.url("call-new"), table.hero.pk
    rows = client.post(f"{url}?way=opposed", {"skill": "skill:stealth", f"with-{hero}": 1}).text
    ticks = client.post(f"{url}?way=group", {"skill-0": "skill:stealth", "who-0": hero}).text
    assert f'<option value="{hero}" selected>' in rows
    assert 'data-group="Heroes" checked> Jorinde' in ticks
    assert all('<option value="skill:stealth" selected>' in page for page in (rows, ticks))


def test_a_refused_call_keeps_what_was_typed_and_a_retry_calls_once(table):
    client, url = table.referee.client, table.url("call-new")
    refused = client.post(url, form(table.hero, skill="", purpose="Past the ogre"))
    assert refused.status_code == 422
    assert "Past the ogre" in refused.text
    for _ in range(2):
        client.post(url, form(table.hero, key="once"))
    assert table.campaign.calls.count() == 1


def test_a_player_and_the_referee_rolling_at_once_roll_once(committed):
    table = Table()
    made = call(table, "check", table.hero)
    outcomes = race(
        lambda: roll(table, made, 0, 16, by=table.player), lambda: roll(table, made, 0, 8)
    )
    assert sum(isinstance(outcome, RuleError) for outcome in outcomes) == 1
    assert len(standing(table, made).parts[0].rolls) == 1


@pytest.mark.needs(feature=LinkedChecks)
def test_the_demo_leaves_a_scene_and_a_call_waiting(any_table):
    demo.dress(any_table.referee, RandomDice(1))
    assert len(errands(any_table.other)) == 1
    assert "in midstream" in any_table.other.client.get(any_table.url("table")).text
