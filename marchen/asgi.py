"""The ASGI application: Django on a fixed pool of threads, with streams held outside it."""

import asyncio
import os
import random
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from types import FrameType
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "marchen.settings")
_django = get_wsgi_application()

from campaigns.live.feed import Grant, event  # noqa: E402
from campaigns.live.hub import Hub  # noqa: E402
from campaigns.live.views import GRANT  # noqa: E402

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 4
MOST_BODY_MEGABYTES = 12
BODY_SECONDS = 120
STREAM_SECONDS = (480, 720)
"""A stream is authorised only as it opens, so it is made to reopen now and then."""


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


class Application:
    def __init__(self) -> None:
        # With no limit on the send queue, a stalled download cannot hold one of the threads.
        self._django: Any = WSGIMiddleware(_django, THREADS, send_queue_size=0)  # type: ignore[arg-type]
        self._hub = Hub()
        self._authorising = asyncio.Lock()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            try:
                if (body := await _whole_body(receive)) is not None:
                    await self._respond(scope, body, receive, send)
            except Refusal as refusal:
                headers = [(b"content-type", b"text/plain; charset=utf-8")]
                await send(
                    {"type": "http.response.start", "status": refusal.status, "headers": headers}
                )
                await send({"type": "http.response.body", "body": refusal.message.encode()})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        # A roll gives up the interpreter at every query, and by default waits 5 ms to have it
        # back from a thread that is busy generating NPCs.
        sys.setswitchinterval(0.0005)
        self._hub.start()
        _before_stop_signals(self._hub.end_streams)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self._hub.stop()
        await send({"type": "lifespan.shutdown.complete"})

    async def _respond(self, scope: Message, body: bytes, receive: Receive, send: Send) -> None:
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]

        async def receive_body() -> Message:
            return {"type": "http.request", "body": body}

        async def send_unless_granted(message: Message) -> None:
            if GRANT not in scope:
                await send(message)
            elif message["type"] == "http.response.start":
                open_ended = [h for h in message["headers"] if h[0] != b"content-length"]
                await send({**message, "headers": open_ended})

        # One at a time, so that a crowd of reconnecting streams leaves threads for rolls.
        turn: AbstractAsyncContextManager[None]
        turn = self._authorising if scope["path"].endswith("/stream/") else nullcontext()
        async with turn:
            await self._django(scope, receive_body, send_unless_granted)
        if GRANT in scope:
            await self._stream(scope[GRANT], receive, send)

    async def _stream(self, grant: Grant, receive: Receive, send: Send) -> None:
        with self._hub.listening(grant) as listener, suppress(TimeoutError):
            disconnected = asyncio.ensure_future(receive())
            disconnected.add_done_callback(lambda _: listener.end())
            listener.send(event("beat"))
            try:
                async with asyncio.timeout(random.uniform(*STREAM_SECONDS)):
                    more = True
                    while more:
                        chunk = await listener.next_chunk()
                        more = not listener.ended
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
            finally:
                disconnected.cancel()
        await send({"type": "http.response.body", "body": b""})


async def _whole_body(receive: Receive) -> bytes | None:
    """Read before a thread is taken, so a stalled upload holds none and a cut one is dropped."""
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > MOST_BODY_MEGABYTES * 2**20:
                    raise Refusal(413, f"An upload can be at most {MOST_BODY_MEGABYTES} MB.")
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise Refusal(408, f"An upload must arrive within {BODY_SECONDS} seconds.") from None
    return None


def _before_stop_signals(action: Callable[[], None]) -> None:
    """The server waits for open responses before it stops, and a stream never ends by itself."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    previous = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(handler := previous[signal.Signals(number)]):
            handler(number, frame)

    for number in previous:
        signal.signal(number, handle)


application = Application()
