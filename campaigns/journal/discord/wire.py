"""One message to Discord, within its rate limits."""

import json
import time
from collections.abc import Callable
from contextlib import closing, suppress
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from threading import Lock

HOST = "discord.com"
TIMEOUT = 10
MOST_TRIES = 5
USUAL_WAIT = 5.0
LONGEST_WAIT = 24 * 3600
SUPPRESS_EMBEDS = 4
HEADERS = {"Content-Type": "application/json", "User-Agent": "Marchen (tabletop log)"}


class Undelivered(Exception):
    """Its words are for the referee. After a `final` one, the webhook must not be tried again."""

    def __init__(self, why: str, *, final: bool = False) -> None:
        super().__init__(why)
        self.final = final


def to_discord() -> HTTPConnection:
    """`http.client` checks the certificate, and never follows a redirect."""
    return HTTPSConnection(HOST, timeout=TIMEOUT)


def _wait_asked(*answers: object) -> float:
    waits = []
    for answer in answers:
        with suppress(ValueError):
            waits.append(float(str(answer)))
    return min(max((wait for wait in waits if wait >= 0), default=USUAL_WAIT), LONGEST_WAIT)


def _fields(body: bytes) -> dict[str, object]:
    try:
        fields = json.loads(body)
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}


class Wire:
    def __init__(
        self, connect: Callable[[], HTTPConnection], sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._connect, self._sleep = connect, sleep
        # Held for as long as Discord has told this whole server to wait.
        self._gate = Lock()

    def send(self, hook: str, token: str, text: str) -> None:
        """Returns only once the next message may follow."""
        fields = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
        for _ in range(MOST_TRIES):
            status, headers, body = self._post(f"/api/webhooks/{hook}/{token}?wait=true", fields)
            if status == 429:
                self._back_off(headers, _fields(body))
                continue
            if headers["X-RateLimit-Remaining"] == "0":
                self._sleep(_wait_asked(headers["X-RateLimit-Reset-After"]))
            if status in {401, 403, 404}:
                raise Undelivered("Discord no longer accepts this webhook.", final=True)
            if not 200 <= status < 300:
                raise Undelivered(f"Discord did not take a message (status {status}).")
            return
        raise Undelivered("Discord kept asking us to slow down, so a message was dropped.")

    def _back_off(self, headers: Message, fields: dict[str, object]) -> None:
        wait = _wait_asked(headers["Retry-After"], fields.get("retry_after"))
        if headers["X-RateLimit-Global"] or fields.get("global"):
            with self._gate:
                self._sleep(wait)
        else:
            self._sleep(wait)

    def _post(self, path: str, fields: object) -> tuple[int, Message, bytes]:
        with self._gate:
            body = json.dumps(fields).encode()
        try:
            with closing(self._connect()) as connection:
                connection.request("POST", path, body, HEADERS)
                response = connection.getresponse()
                return response.status, response.headers, response.read(65_536)
        except (OSError, HTTPException):
            # It may have arrived all the same, so sending it again could post it twice.
            raise Undelivered("Discord could not be reached, so a message was lost.") from None
