import json
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

import pytest

from campaigns.journal.discord import courier
from campaigns.journal.discord.wire import Wire

PATIENCE = 30


class StandIn(HTTPServer):
    """Plays Discord on loopback. It gives its `answers` in turn, and accepts whatever follows."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.requests, self.waits = [], [], []
        self.asked, self.willing = Event(), Event()
        self.willing.set()
        self.wire = Wire(self.connect, self.waits.append)
        self.courier = courier.Courier(self.wire)

    def connect(self):
        return HTTPConnection(*self.server_address, timeout=PATIENCE)

    def heard(self):
        self.willing.set()
        assert self.courier.finish(PATIENCE)
        return "\n\n".join(body["content"] for _, body in self.requests)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, body))
        server.asked.set()
        server.willing.wait(PATIENCE)
        status, headers, fields = server.answers.pop(0) if server.answers else (200, {}, {})
        if status is None:
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(fields).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def no_real_courier(monkeypatch):
    """No test here can reach the real transport, whatever address it stores."""
    monkeypatch.setattr(courier, "COURIER", None)


@pytest.fixture
def discord(no_real_courier, monkeypatch):
    with StandIn() as stand_in:
        Thread(target=stand_in.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(courier, "COURIER", stand_in.courier)
        yield stand_in
        stand_in.heard()
        stand_in.shutdown()
