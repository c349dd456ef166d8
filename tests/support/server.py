"""A real `marchen serve` process on the loopback address."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db import connection

from tests.support.tables import client_of

ROOT = Path(__file__).resolve().parents[2]


def environment(**overrides):
    """What a `marchen` process needs in order to share the tests' database."""
    variables = {**os.environ, "PYTHONPATH": str(ROOT)}
    del variables["DJANGO_ALLOW_ASYNC_UNSAFE"]
    variables.pop("DJANGO_SETTINGS_MODULE", None)
    if url := settings.CONFIG.database_url:
        parts = urlsplit(url)
        query = f"?{parts.query}" if parts.query else ""
        name = connection.settings_dict["NAME"]
        variables["DATABASE_URL"] = f"{parts.scheme}://{parts.netloc}/{name}{query}"
    return variables | overrides


def session_cookie(user):
    return client_of(user).cookies[settings.SESSION_COOKIE_NAME].value


class Server:
    def __init__(self, variables, *arguments):
        self._variables, self._arguments = variables, arguments
        self.port = 0

    @classmethod
    def on_test_database(cls, *arguments, **overrides):
        return cls(environment(**overrides), *arguments)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """A restart comes back on the same port."""
        command = [sys.executable, "-m", "marchen", "--port", str(self.port), *self._arguments]
        self.process = subprocess.Popen(
            command, env=self._variables, stdout=subprocess.PIPE, start_new_session=True
        )
        self.greeting = self.process.stdout.read1().decode()
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.greeting).group()
        self.port = urlsplit(self.url).port
        assert httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False).status_code == 200

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
            self.process.wait(30)
        self.process.stdout.close()

    def client(self, user):
        """An HTTP client that is signed in, and passes the CSRF check."""
        token = "t" * 32
        return httpx.Client(
            base_url=self.url,
            cookies={"sessionid": session_cookie(user), "csrftoken": token},
            headers={"X-CSRFToken": token, "HX-Request": "true"},
            timeout=30,
            trust_env=False,
        )


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
