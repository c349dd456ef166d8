import json
import re

import pytest

from campaigns.log import posting, talk
from rules.engine.dice import RandomDice, ScriptedDice
from tests.support.races import race
from tests.support.tables import HTMX, Table

PEOPLE = ("referee", "player", "other", "spectator")


def all_that_reaches(table, member):
    pages = [table.url("table"), table.url("log"), f"{table.url('stream')}?after=0"]
    pages.append(f"{table.url('log')}?kind=talk&person={table.player.user_id}")
    return "".join(member.client.get(url).text for url in pages)


def who_sees(table, words):
    return {who for who in PEOPLE if words in all_that_reaches(table, getattr(table, who))}


@pytest.mark.parametrize(
    ("text", "audience", "seen_by"),
    [
        ("Spindle", "everyone", set(PEOPLE)),
        ("Spindle", "me-and-referee", {"player", "referee"}),
        ("Spindle", "referee", {"referee"}),
        ("/gmroll 2d6 Spindle", "everyone", {"player", "referee"}),
        ("/blindroll 2d6 Spindle", "everyone", {"referee"}),
        ("/r 2d6 Spindle", "referee", {"referee"}),
    ],
)
def test_an_entry_reaches_only_those_it_is_for(table, text, audience, seen_by):
    table.say(table.player, text, audience=audience)
    assert who_sees(table, "Spindle") == seen_by


def test_a_whisper_is_closed_to_the_referee_too(table):
    table.say(table.player, "Spindle", audience="whisper", **{f"to:{table.other.user_id}": "on"})
    assert who_sees(table, "Spindle") == {"player", "other"}
    assert (
        table.referee.client.post(table.url("reveal", table.last_card().number)).status_code == 404
    )


def test_a_whisper_to_nobody_or_to_an_outsider_is_refused(table):
    outsider = Table().player.user_id
    for hearers in ({}, {f"to:{outsider}": "on"}):
        assert table.say(table.player, "Psst", audience="whisper", **hearers).status_code == 422
    assert table.last_card().kind == "news"


def test_a_hidden_entry_leaves_no_trace_until_it_is_revealed(table):
    def cards():
        return re.findall(r'data-number="(\d+)"', table.log_of(table.other))

    before = cards()
    table.say(table.referee, "/gmroll 2d6 Spindle")
    hidden = table.last_card()
    assert cards() == before
    assert "Spindle" not in table.log_of(table.other, q="spin")
    table.say(table.player, "Anything?")
    table.referee.client.post(table.url("reveal", hidden.number))
    assert cards()[-1] == str(hidden.number)
    assert who_sees(table, "Spindle") == set(PEOPLE)


def test_a_free_roll_shows_how_it_was_read(table):
    talk.say(table.player, {"text": "2D+1 8+ leap"}, ScriptedDice([3, 4]))
    page = table.log_of(table.other)
    assert "2d6 + 1, needing 8+" in page
    assert 'aria-label="Total 8"' in page
    assert "Success" in page


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2d6 + ?", "<mark>?</mark>"),
        ("/r 5000d6", "1,000"),
        ("/gmrol 2d6", "not a command"),
        ("x" * 4001, "4,000 characters"),
    ],
)
def test_what_cannot_be_read_is_explained_and_not_logged(table, text, said):
    response = table.say(table.player, text)
    assert response.status_code == 422
    assert said in response.text
    assert table.last_card().kind == "news"
    assert text in table.player.client.post(table.url("say"), {"text": text}).text


def test_nobody_speaks_as_another_players_hero(table):
    assert table.say(table.player, "Hi", **{"as": table.other_hero.pk}).status_code == 422
    table.say(table.player, "Hi", **{"as": table.hero.pk})
    assert table.last_card().speaker == "Jorinde"


def test_words_stay_words(table):
    table.say(table.player, "<script>alert(1)</script> {{ 7|add:7 }}\0\n\nevent: gone")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ 7|add:7 }}" in table.log_of(table.other)
    stream = table.other.client.get(table.url("stream"), {"after": 0}).text
    assert "\nevent: gone" not in stream


def test_a_correction_replaces_the_words_and_says_so(table):
    table.say(table.player, "The wolf is frendly")
    url = table.url("correct", table.last_card().number)
    table.player.client.post(url, {"text": "The wolf is hungry"})
    page = table.log_of(table.other, q="HUNGRY")
    assert "The wolf is hungry" in page
    assert "corrected" in page
    assert "frendly" not in table.log_of(table.other)


def test_redaction_erases_the_words_and_their_corrections_for_good(table):
    table.say(table.player, "Rumpelstiltskin")
    number = table.last_card().number
    table.player.client.post(table.url("correct", number), {"text": "Rumpelstiltskin, I said"})
    table.referee.client.post(table.url("redact", number))
    assert "umpelstiltskin" not in json.dumps(list(table.campaign.log.values("data", "search")))
    assert "Redacted" in table.log_of(table.other)
    assert table.player.client.post(table.url("correct", number), {"text": "!"}).status_code == 403


def test_older_entries_page_in_without_gap_or_repeat(table):
    for count in range(120):
        posting.post(table.campaign, "talk", {"text": f"Sheep {count}."}, author=table.player.user)
    seen, url = [], f"{table.url('log')}?kind=talk"
    while url:
        page = table.other.client.get(url, headers=HTMX).text
        seen = re.findall(r"Sheep (\d+)\.", page) + seen
        earlier = re.search(r'class="earlier"><a class="button" href="([^"]+)"', page)
        url = earlier and earlier.group(1).replace("&amp;", "&")
    assert seen == [str(count) for count in range(120)]


def test_the_log_filters_by_person_kind_and_text(table):
    table.say(table.player, "Ein MÄRCHEN")
    table.say(table.other, "2d6 märchen")
    by_person = table.log_of(table.referee, person=table.player.user_id, q="märchen")
    by_kind = table.log_of(table.referee, kind="roll")
    assert ("Ein MÄRCHEN" in by_person, "2d6" in by_person) == (True, False)
    assert ("Ein MÄRCHEN" in by_kind, "2d6" in by_kind) == (False, True)


def test_a_double_click_rolls_once_and_numbers_have_no_gaps(committed):
    table = Table()

    def roll(key):
        return lambda: talk.say(table.player, {"text": "2d6", "key": key}, RandomDice()).number

    numbers = race(*(roll(key) for key in "aaabcd"))
    assert len(set(numbers[:3])) == 1
    assert len(set(numbers)) == 4
    logged = list(table.campaign.log.values_list("number", flat=True))
    assert logged == list(range(1, len(logged) + 1))
