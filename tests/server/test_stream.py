import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server, session_cookie
from tests.support.streams import listening
from tests.support.tables import Table


@pytest.fixture
def table(committed):
    return Table()


def say(server, table, member, *lines, **fields):
    with server.client(member.user) as client:
        for line in lines:
            assert client.post(table.url("say"), data={"text": line, **fields}).status_code == 204


def test_everyone_hears_every_writer_once_and_in_one_order(server, table):
    writers = (table.referee, table.player, table.other)
    with (
        listening(server, table, table.spectator) as first,
        listening(server, table, table.player) as second,
        ThreadPoolExecutor() as threads,
    ):
        for writer in writers:
            threads.submit(say, server, table, writer, *(f"{writer} {n}" for n in range(8)))
        heard = first.said(24)
        assert second.said(24) == heard
    assert heard == [entry.data["text"] for entry in table.campaign.log.filter(kind="talk")]


def test_a_hidden_entry_is_only_a_gap_in_the_stream(server, table):
    with listening(server, table, table.other) as stream:
        say(server, table, table.player, "Secret", audience="me-and-referee")
        say(server, table, table.player, "Open")
        assert stream.said(1) == ["Open"]


def test_a_stream_resumes_from_its_cursor(server, table):
    with listening(server, table, table.other) as stream:
        say(server, table, table.player, "One")
        stream.said(1)
    say(server, table, table.player, "Two", "Three")
    with listening(server, table, table.other, stream.cursor) as resumed:
        assert resumed.said(2) == ["Two", "Three"]


def test_a_cursor_from_the_future_reloads_the_page(server, table):
    with listening(server, table, table.other, 10**6) as stream:
        assert list(stream) == [("reload", None)]


def test_presence_follows_open_streams(server, table):
    with listening(server, table, table.referee) as stream:
        with listening(server, table, table.player):
            both = stream.until("presence", lambda present: len(present) == 2)
        assert both == [table.referee.pk, table.player.pk]
        assert stream.until("presence") == [table.referee.pk]


def test_removal_ends_an_open_stream_before_the_next_word(server, table):
    with listening(server, table, table.player) as stream, server.client(table.referee.user) as ref:
        stream.until("presence")
        ref.post(table.url("remove", table.player.pk))
        say(server, table, table.referee, "Now that they have gone")
        assert [name for name, _ in stream if name != "presence"] == ["gone"]


def test_a_referee_who_steps_down_stops_hearing_the_referees_entries(server, table):
    table.campaign.members.filter(pk=table.other.pk).update(role="referee")
    with listening(server, table, table.other) as stream, server.client(table.referee.user) as ref:
        stream.until("presence")
        ref.post(table.url("change-role", table.other.pk), data={"role": "player"})
        assert [name for name, _ in stream if name != "presence"] == ["reload"]


def test_a_restart_ends_streams_and_loses_nothing(table):
    with Server.on_test_database() as server:
        with listening(server, table, table.other) as stream:
            say(server, table, table.player, "Before")
            stream.said(1)
            server.process.send_signal(signal.SIGTERM)
            assert "card" not in dict(stream)
        server.stop()
        server.start()
        say(server, table, table.player, "After")
        with listening(server, table, table.other, stream.cursor) as resumed:
            assert resumed.said(1) == ["After"]


def test_stalled_posts_hold_no_thread_and_a_cut_one_is_not_saved(server, table):
    token = "t" * 32
    head = (
        f"POST {table.url('say')} HTTP/1.1\r\nHost: localhost\r\nX-CSRFToken: {token}\r\n"
        f"Cookie: sessionid={session_cookie(table.player.user)}; csrftoken={token}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 500\r\n\r\ntext=Half"
    )
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(20)]
    for connection in stalled:
        connection.sendall(head.encode())
    say(server, table, table.other, "Whole")
    for connection in stalled:
        connection.close()
    say(server, table, table.other, "Whole again")
    said = [entry.data["text"] for entry in table.campaign.log.filter(kind="talk")]
    assert said == ["Whole", "Whole again"]


def test_an_oversized_body_is_refused_with_the_limit(server, table):
    with server.client(table.player.user) as client:
        response = client.post(table.url("say"), content=b"x" * (12 * 2**20 + 1))
    assert (response.status_code, response.text) == (413, "An upload can be at most 12 MB.")


def test_a_first_stream_tells_what_went_stale_since_its_page_was_drawn(server, table):
    with server.client(table.player.user) as player, server.client(table.referee.user) as referee:
        drawn = re.search(r'data-drawn="(.+?)"', player.get(table.url("heroes")).text)[1]
        referee.post(table.url("change-role", table.spectator.pk), data={"role": "player"})
    with listening(server, table, table.player, drawn=drawn) as stream:
        assert stream.until("stale") == ["company"]
    with listening(server, table, table.player, drawn="1") as stream:
        assert stream.until("stale") is None
