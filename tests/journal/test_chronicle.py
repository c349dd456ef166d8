from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import extensions
from campaigns.calls import answering
from campaigns.checks.rolling import roll_check
from campaigns.conflict import cards as fights
from campaigns.journal import demo, sessions
from campaigns.journal.models import Bookmark
from campaigns.journal.notes import write_note
from campaigns.journal.signals import game_session_ended
from campaigns.journal.statistics import curves, luck
from campaigns.journal.throws import throws_in
from campaigns.log import posting, talk
from campaigns.log.audience import EVERYONE, REFEREES, cards_for
from characters.checks.attempts import Attempt
from rules.engine.dice import RandomDice, ScriptedDice
from tests.calls import arranging
from tests.support.races import race
from tests.support.tables import HTMX, Table


def check(table, faces, to=EVERYONE, real="", **situation):
    attempt = Attempt(table.hero, "aspect:physical", situation)
    return roll_check(table.player, attempt, ScriptedDice(faces), to, faces=real)


def roll(member, text, *faces, **typed):
    return talk.say(member, {"text": text, **typed}, ScriptedDice(faces))


def chronicle(table, member):
    return member.client.get(table.url("chronicle")).text


def test_a_session_starts_once_and_ends_once(table):
    heard = []

    def listen(signal, campaign, **_):
        heard.append((signal, campaign))

    signals = (extensions.game_session_started, game_session_ended)
    for signal in signals:
        signal.connect(listen)
    for url in [table.url("session-start")] * 2 + [table.url("session-end", 1)] * 2:
        table.referee.client.post(url)
    for signal in signals:
        signal.disconnect(listen)
    assert heard == [(signal, table.campaign) for signal in signals]
    assert "Start session 2" in table.referee.client.get(table.url("table")).text


def test_two_referees_starting_at_once_start_one_session(committed):
    table = Table()
    started = race(*[lambda: sessions.start(table.referee)] * 2)
    assert [session.number for session in started] == [1, 1]


def test_a_recap_tells_only_its_own_session_as_the_viewer_saw_it(table):
    table.say(table.other, "Too early")
    session = sessions.start(table.referee)
    check(table, [1, 1, 1, 1])
    check(table, [7, 7, 7, 7], REFEREES)
    sessions.end(table.referee, session)
    table.say(table.other, "Too late")
    seen, all_seen = (
        m.client.get(session.get_absolute_url()) for m in (table.other, table.referee)
    )
    assert "Too " not in seen.text
    assert seen.context["cast"] == [("Piet", ["Jorinde"]), ("Rhea", [])]
    assert [h.throw.dice[0].face for h in seen.context["highlights"]] == [1]
    assert sorted(h.throw.dice[0].face for h in all_seen.context["highlights"]) == [1, 7]
    assert "showing 7" not in seen.text


def test_any_player_may_write_the_summary_and_the_referee_names_the_session(table):
    session = sessions.start(table.referee)
    urls = [m.client.post(table.url("session-summary", 1)).url for m in (table.player, table.other)]
    assert urls[0] == urls[1]
    saved = table.other.client.post(urls[0], {"title": "Fog", "text": "We **ran**.", "base": 1})
    table.referee.client.post(table.url("session-title", 1), {"title": "The ferry"})
    recap = table.spectator.client.get(saved.url).text
    assert saved.url == session.get_absolute_url()
    assert "<strong>ran</strong>" in recap
    assert "Session 1: The ferry" in recap


def test_the_chronicle_gathers_errands_whispers_handouts_and_news(table, monkeypatch):
    errand = extensions.Errand("Roll Stealth", "/")
    monkeypatch.setattr(extensions, "ERRANDS", [lambda member: [errand]])
    table.say(table.referee, "Psst", audience="whisper", **{f"to:{table.player.user_id}": "1"})
    table.say(table.referee, "Night falls")
    table.say(table.player, "My own words")
    write_note(table.referee, "A map", "", EVERYONE)
    waiting, happened = chronicle(table, table.player).split("Since you last looked")
    assert all(words in waiting for words in ("Roll Stealth", "Psst", "A map"))
    assert "Night falls" in happened
    assert "My own words" not in happened
    assert "Psst" not in chronicle(table, table.other)


def test_catching_up_clears_unread_whispers(table):
    table.say(table.referee, "Psst", audience="whisper", **{f"to:{table.player.user_id}": "1"})
    assert "A whisper from Rhea" in table.player.client.get(table.url("bell")).text
    table.player.client.post(table.url("catch-up"), {"number": table.last_card().number})
    assert "A whisper from Rhea" not in table.player.client.get(table.url("bell")).text


def test_news_stays_for_the_visit_and_is_gone_by_the_next(table):
    table.say(table.referee, "Night falls")
    chronicle(table, table.player)
    assert "Night falls" in chronicle(table, table.player)
    table.say(table.referee, "Dawn breaks")
    table.player.client.get(table.url("chronicle"), headers=HTMX)
    Bookmark.objects.update(looked=timezone.now() - timedelta(days=1))
    later = chronicle(table, table.player)
    assert "Night falls" not in later
    assert "Dawn breaks" in later


def test_catching_up_goes_no_further_than_the_log_and_a_reveal_is_news(table):
    table.say(table.referee, "Night falls")
    secret = roll(table.referee, "/gmroll 1d6 wolves", 3)
    table.player.client.post(table.url("catch-up"), {"number": 999_999})
    table.referee.client.post(table.url("reveal", secret.number))
    news = chronicle(table, table.player)
    assert "Night falls" not in news
    assert "wolves" in news


def test_statistics_count_each_roll_of_the_servers_dice_once(table):
    amended = check(table, [4, 4, 4, 4])
    table.referee.client.post(table.url("amend", amended.number), {"modifier": "20"})
    check(table, [], passive="1")
    check(table, [], real="7 7 7 7")
    check(table, [1, 1, 1, 1], REFEREES)
    roll(table.other, "4d7+3", 1, 2, 3, 4)
    roll(table.referee, "4d7", **{"faces": "7 7 7 7"})
    throws = throws_in(cards_for(table.other))
    [curve] = curves(throws)
    assert (str(curve), curve.totals) == ("4d7", {16: 1, 10: 1})
    tally = luck("", throws)
    assert (tally.rolls, tally.checks, tally.successes, tally.expected) == (2, 1, 1, 1)
    assert curves(throws_in(cards_for(table.referee)))[0].totals == {16: 1, 10: 1, 4: 1}


def test_a_linked_check_counts_for_each_roller_and_is_news_to_its_caller(table):
    call = arranging.call(table, "group")
    table.referee.client.post(table.url("catch-up"), {"number": table.last_card().number})
    answering.roll(table.player, call.pk, 0, {}, ScriptedDice([1, 2, 3, 4]))
    answering.roll(table.other, call.pk, 1, {}, ScriptedDice([5, 5, 5, 5]))
    answering.amend(table.referee, call.pk, 0, 0, {"modifier": "3"})
    throws = throws_in(cards_for(table.spectator))
    assert [throw.person for throw in throws] == ["Piet", "Oona"]
    assert curves(throws)[0].totals == {10: 1, 20: 1}
    assert "Joringel" in chronicle(table, table.referee)


def test_a_move_in_a_fight_counts_once_though_it_is_overruled(table):
    made = Attempt(table.hero, "aspect:physical", {}).roll(table.player.user, ScriptedDice([2] * 4))
    move = {"title": "Strike", "thrown": fights.Thrown(made.throw, made.chance, made.result).dump()}
    overruled = posting.post(table.campaign, fights.KIND, move)
    posting.update(overruled, "undoing", {"undone": "Overruled"})
    posting.post(table.campaign, fights.KIND, move)
    throws = throws_in(cards_for(table.other))
    assert [throw.check.title for throw in throws] == ["Strike"]
    assert curves(throws)[0].totals == {8: 1}


def test_the_curve_is_of_the_first_handful_beside_its_exact_expectation(table):
    roll(table.player, "2d6!", 3, 6, 2)
    roll(table.player, "2d6kh1", 5, 2)
    roll(table.player, "2d6", 3, 4)
    roll(table.player, "d66", 3, 4)
    [curve] = curves(throws_in(cards_for(table.player)))
    assert curve.totals == {9: 1, 7: 2}
    ways = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert [c.expected for c in curve.columns] == pytest.approx([3 * way / 36 for way in ways])
    assert curve.leeway == pytest.approx(1.96 * (35 / 6 / 3) ** 0.5)


def test_statistics_are_given_by_person_and_by_session(table):
    roll(table.player, "2d6", 1, 1)
    sessions.start(table.referee)
    roll(table.player, "2d6", 2, 2)
    roll(table.other, "2d6", 3, 3)
    get = table.spectator.client.get
    tallies = get(table.url("dice-statistics")).context["tallies"]
    assert [[(row.name, row.rolls) for row in rows] for _, rows in tallies] == [
        [("Piet", 2), ("Oona", 1)],
        [("Between sessions", 1), ("Session 1", 2)],
    ]
    one = get(table.url("dice-statistics"), {"person": table.player.user_id, "session": 1})
    assert one.context["curves"][0].totals == {4: 1}
    assert 'role="img" aria-label="Totals of 2d6' in one.text


def test_the_demo_has_a_handout_and_a_secret(any_table):
    demo.dress(any_table.referee, RandomDice(1))
    listed = any_table.player.client.get(any_table.url("journal")).context["notes"]
    assert [note.title for note, _ in listed] == ["Notice at the landing"]
    assert any_table.campaign.notes.count() == 2
