"""Against real processes: nothing acknowledged is lost, and nothing shows twice or out of order."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from django.db import connection

from campaigns.log import posting
from tests.support.files import picture
from tests.support.postgres import Cluster
from tests.support.server import Server, environment, eventually, session_cookie
from tests.support.streams import Stream, listening
from tests.support.tables import Table


@pytest.fixture
def table(committed):
    return Table()


def logged(table):
    return [entry.data["text"] for entry in table.campaign.log.filter(kind="talk")]


def insist(client, url, text):
    """Send as a browser would after a failure: again, under the same key."""

    def is_taken():
        try:
            return client.post(url, data={"text": text, "key": text}).status_code == 204
        except httpx.TransportError:
            return False

    eventually(is_taken, 90)


def write_together(server, table, writers, lines, meanwhile=lambda: None):
    def write(client, name):
        with client:
            for line in range(lines):
                insist(client, table.url("say"), f"writer {name} line {line}")

    clients = [server.client(table.player.user) for _ in range(writers)]
    with ThreadPoolExecutor(writers) as threads:
        writing = [threads.submit(write, client, name) for name, client in enumerate(clients)]
        meanwhile()
        for writer in writing:
            writer.result()
    said = logged(table)
    assert len(said) == len(set(said)) == writers * lines
    numbers = list(table.campaign.log.values_list("number", flat=True))
    assert numbers == list(range(1, len(numbers) + 1))
    return said


def test_twenty_writers_at_once(server, table):
    with listening(server, table, table.other) as stream:
        said = write_together(server, table, 20, 4)
        assert stream.said(80) == said


def test_killing_the_server_during_rolls_loses_and_doubles_nothing(table):
    with Server.on_test_database() as server:

        def crash():
            eventually(lambda: len(logged(table)) >= 5)
            server.stop(signal.SIGKILL)
            server.start()

        said = write_together(server, table, 3, 15, crash)
        with listening(server, table, table.other, after=0) as stream:
            assert stream.said(45) == said


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [int(c) for c in children if b"spawn_main" in Path(f"/proc/{c}/cmdline").read_bytes()]


@pytest.mark.postgresql
def test_servers_share_one_database_and_outlive_a_killed_worker(server, table):
    with (
        Server.on_test_database("--workers", "2") as second,
        listening(server, table, table.other) as stream,
    ):

        def kill_a_worker():
            eventually(lambda: len(logged(table)) >= 5)
            os.kill(workers_of(second)[0], signal.SIGKILL)

        said = write_together(second, table, 4, 10, kill_a_worker)
        assert stream.said(40) == said


@pytest.mark.postgresql
def test_streams_catch_up_after_the_listen_connection_drops(server, table):
    with listening(server, table, table.other) as stream, connection.cursor() as cursor:
        stream.until("presence")
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE query LIKE 'LISTEN%%' AND datname = current_database()"
        )
        assert cursor.fetchall() == [(True,)]
        table.say(table.player, "In the gap")
        assert stream.said(1) == ["In the gap"]


@pytest.mark.postgresql
def test_a_restart_of_postgresql_is_explained_and_then_forgotten(django_db_setup):
    with Cluster() as cluster:
        variables = environment(DATABASE_URL=cluster.url)
        command = [sys.executable, "-m", "marchen", "demo", "--game", "aspects", "--json"]
        demo = json.loads(subprocess.check_output(command, env=variables))
        with Server(variables) as server, httpx.Client(base_url=server.url, timeout=60) as client:
            client.get("/login/")
            sign_in = {"username": demo["name"], "password": demo["password"]}
            client.post(
                "/login/", data=sign_in, headers={"X-CSRFToken": client.cookies["csrftoken"]}
            )
            client.headers.update(
                {"X-CSRFToken": client.cookies["csrftoken"], "HX-Request": "true"}
            )
            say = f"{demo['campaign']}log/say/"
            with client.stream("GET", f"{demo['campaign']}stream/") as response:
                insist(client, say, "Before")
                cluster.stop()
                refused = client.post(say, data={"text": "During", "key": "During"})
                assert (refused.status_code, client.get("/healthz").status_code) == (503, 503)
                assert "try again" in refused.text
                cluster.start()
                insist(client, say, "During")
                assert Stream(response).said(2) == ["Before", "During"]


def never_read(server, user, path):
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect(("127.0.0.1", server.port))
    cookie = session_cookie(user)
    stalled.sendall(
        f"GET {path} HTTP/1.1\r\nHost: x\r\nCookie: sessionid={cookie}\r\n\r\n".encode()
    )
    return stalled


def test_stalled_downloads_and_a_listener_that_never_reads_hold_nobody_up(server, table):
    for _ in range(300):
        posting.post(table.campaign, "talk", {"text": "<" * 4000}, author=table.player.user)
    paths = [f"{table.url('stream')}?after=0", *[table.url("log")] * 20]
    stalled = [never_read(server, table.spectator.user, path) for path in paths]
    with (
        listening(server, table, table.other) as stream,
        server.client(table.player.user) as client,
    ):
        insist(client, table.url("say"), "Still here")
        assert stream.said(1) == ["Still here"]
    for each in stalled:
        each.close()


def test_a_full_disk_is_explained_and_nothing_is_half_saved(table):
    portrait = f"/characters/{table.hero.pk}/portrait/change/"
    with Server.on_test_database() as server, server.client(table.player.user) as client:
        insist(client, table.url("say"), "Before")
        # A limit on the size of files fails writes as a full disk does.
        roomy = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
        refusals = [client.post(portrait, files={"picture": picture().read()})]
        if connection.vendor == "sqlite":
            refusals.append(client.post(table.url("say"), data={"text": "Again", "key": "Again"}))
        assert all(r.status_code == 503 and "disk is full" in r.text for r in refusals)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, roomy)
        insist(client, table.url("say"), "Again")
    table.hero.refresh_from_db()
    assert (logged(table), table.hero.portrait.name) == (["Before", "Again"], "")


def test_friends_on_a_lan_and_behind_a_proxy_can_post(table):
    public = "https://games.example.org"
    with Server.on_test_database(MARCHEN_PUBLIC_URL=public) as server:
        for origin, host in (("http://den.test:8000", "den.test:8000"), (public, "127.0.0.1")):
            with server.client(table.player.user) as client:
                client.headers.update({"Origin": origin, "Host": host})
                assert client.post(table.url("say"), data={"text": "Hi"}).status_code == 204
        with server.client(table.player.user) as client:
            client.headers["Origin"] = "https://elsewhere.test"
            assert client.post(table.url("say"), data={"text": "Hi"}).status_code == 403
