import pytest

from campaigns.extensions import errands_of
from campaigns.journal.discord import channel, courier
from campaigns.journal.discord.wire import Undelivered
from campaigns.journal.discord.wording import message_for, packed
from campaigns.journal.models import Webhook
from campaigns.journal.notes import write_note
from campaigns.log import posting
from campaigns.log.audience import REFEREES
from rules.engine.errors import RuleError
from tests.journal.conftest import PATIENCE
from tests.support.tables import Table

HOOK, TOKEN = "0" * 18, "stand-in" * 8
PATH = f"/api/webhooks/{HOOK}/{TOKEN}"
ADDRESS = f"https://discord.com{PATH}"


@pytest.fixture
def linked(committed, discord):
    table = Table()
    table.referee.client.post(table.url("discord"), {"address": ADDRESS})
    assert "Discord channel" in discord.heard()
    discord.requests.clear()
    discord.asked.clear()
    yield table
    discord.heard()
    Webhook.objects.all().delete()


def stall(table, discord):
    discord.willing.clear()
    table.say(table.player, "First.")
    assert discord.asked.wait(PATIENCE)


@pytest.mark.parametrize(
    "address",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com.example.invalid{PATH}",
        f"https://discord.com@example.invalid{PATH}",
        f"https://example.invalid/https://discord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"{ADDRESS}/../../users",
        f"{ADDRESS}?thread_id=1",
        f"{ADDRESS}\nHost: example.invalid",
        "",
    ],
)
def test_only_a_discord_webhook_address_is_read(address):
    with pytest.raises(RuleError, match="not a Discord webhook"):
        channel.read_address(address)


def test_the_address_is_never_shown_again(table):
    client = table.referee.client
    refused = client.post(table.url("discord"), {"address": f"{ADDRESS}?x"})
    connected = client.post(table.url("discord"), {"address": f" {ADDRESS} "}, follow=True)
    assert refused.status_code == 422
    assert Webhook.objects.get().token == TOKEN
    for response in (refused, connected, client.get(table.url("settings"))):
        assert "stand-in" not in response.text
        assert HOOK not in response.text


def test_only_public_and_revealed_entries_are_posted(linked, discord):
    linked.say(linked.referee, "/gmroll 2d6 ambush")
    hidden = linked.last_card()
    linked.say(linked.player, "psst", audience="whisper", **{f"to:{linked.other.user_id}": "1"})
    write_note(linked.referee, "Plot", "", REFEREES)
    linked.say(linked.referee, "2d6+1 fog", faces="3 4")
    assert discord.heard().splitlines() == [
        "**Rhea**",
        "fog",
        r"\[3\] \[4\] → 8",
        r"2d6 \+ 1 · \(3 \+ 4\) \+ 1 · Real dice",
    ]
    [(path, body)] = discord.requests
    assert path == f"{PATH}?wait=true"
    assert body["allowed_mentions"] == {"parse": []}
    linked.referee.client.post(linked.url("reveal", hidden.number))
    assert "ambush" in discord.heard()
    linked.referee.client.post(linked.url("discord-disconnect"))
    linked.say(linked.player, "Alone again")
    assert "Alone" not in discord.heard()


def test_play_goes_on_while_discord_stalls_and_the_queue_is_bounded(linked, discord, monkeypatch):
    monkeypatch.setattr(courier, "MOST_WAITING", 2)
    stall(linked, discord)
    assert linked.say(linked.player, "2d6 regretted").status_code == 204
    linked.referee.client.post(linked.url("redact", linked.last_card().number))
    for word in ("kept", "skipped", "skipped too"):
        posting.post_news(linked.campaign, word)
    assert len(discord.requests) == 1
    heard = discord.heard()
    assert "kept" in heard
    assert "skipped" not in heard
    assert "regretted" not in heard
    assert "skipped: 2" in linked.referee.client.get(linked.url("settings")).text
    linked.referee.client.post(linked.url("discord-dismiss"))
    assert errands_of(linked.referee) == []


def test_a_deleted_webhook_is_not_tried_again_and_the_referee_is_told(linked, discord):
    discord.answers.append((404, {}, {}))
    for words in ("One", "Two"):
        linked.say(linked.player, words)
        discord.heard()
    assert len(discord.requests) == 1
    assert "no longer accepts" in linked.referee.client.get(linked.url("chronicle")).text
    assert errands_of(linked.player) == []


def test_rate_limits_are_waited_out(discord):
    discord.answers += [
        (429, {"Retry-After": "2"}, {"retry_after": 2.5}),
        (429, {"Retry-After": "7", "X-RateLimit-Global": "true"}, "not an object"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.25"}, {}),
    ]
    discord.wire.send(HOOK, TOKEN, "Hello")
    assert discord.waits == [2.5, 7, 1.25]
    assert len(discord.requests) == 3


@pytest.mark.parametrize(
    ("answer", "tries", "why"),
    [
        ((307, {"Location": "/elsewhere"}, {}), 1, "status 307"),
        ((500, {}, {}), 1, "status 500"),
        ((None, {}, {}), 1, "could not be reached"),
        ((429, {"Retry-After": "nan"}, {}), 5, "slow down"),
    ],
)
def test_a_failure_is_reported_and_no_redirect_is_followed(discord, answer, tries, why):
    discord.answers += [answer] * 6
    with pytest.raises(Undelivered, match=why):
        discord.wire.send(HOOK, TOKEN, "Hello")
    assert len(discord.requests) == tries


def test_markdown_and_mentions_in_a_card_are_escaped():
    html = "<li><header>P_t</header><p># @everyone **a** [b](c) ||d|| &lt;@1&gt;\n1. `e`</p></li>"
    assert message_for(html).splitlines() == [
        r"**P\_t**",
        r"\# \@everyone \*\*a\*\* \[b\]\(c\) \|\|d\|\| \<\@1\>",
        r"1\. \`e\`",
    ]


@pytest.mark.parametrize("letter", ["a", "*", "🎲"])
def test_no_message_is_longer_than_discord_takes(letter):
    long = message_for(f"<li><header>Piet</header><p>{letter * 4000}</p></li>")
    assert 1997 <= len(long.encode("utf-16-le")) / 2 <= 2000
    assert long.endswith(f"{letter}…")
    assert packed(["one", "two", long, "three"]) == ["one\n\ntwo", long, "three"]
