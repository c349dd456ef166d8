"""Every open stream of this process. A stream holds no thread and no database connection.

When a campaign stirs, its room reads what is new once and hands it to each listener.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.db import Error, connection

from campaigns.live import bus, feed
from campaigns.live.recent import Recent
from campaigns.live.rooms import Listener, Room
from campaigns.models import LogEntry

HEARTBEAT_SECONDS = 20
RETRY_SECONDS = 1
PRESENCE_SECONDS = 0.4

T = TypeVar("T")
logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.closing = False
        self._rooms: dict[int, Room] = {}
        self._recent = Recent()
        self._comings_and_goings = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(1, "hub")

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        bus.subscribers.append(self._hear_from_thread)
        bus.pushers.append(self._push_from_thread)
        self._spawn(self._beat())
        self._spawn(self._record_presence())
        if connection.vendor == "postgresql":
            self._spawn(self._listen_to_postgresql())

    def end_streams(self) -> None:
        self.closing = True
        for room in self._rooms.values():
            for listener in room.listeners:
                listener.end()

    async def stop(self) -> None:
        bus.subscribers.remove(self._hear_from_thread)
        bus.pushers.remove(self._push_from_thread)
        for task in self._tasks:
            task.cancel()
        with suppress(Error):
            await self._query(feed.end_presence, bus.PROCESS)

    @contextmanager
    def listening(self, grant: feed.Grant) -> Iterator[Listener]:
        if grant.campaign_id not in self._rooms:
            self._rooms[grant.campaign_id] = Room()
            self._spawn(self._serve(grant.campaign_id))
        room, listener = self._rooms[grant.campaign_id], Listener(grant)
        room.listeners.add(listener)
        room.awake.set()
        if grant.drawn is not None:
            missed = self._recent.topics(grant.campaign_id, grant.tokens, grant.drawn)
            # A notice that names no topics has the page fetch all of its parts.
            if missed is None or missed:
                listener.send(feed.event("stale", missed))
        if self.closing:
            listener.end()
        try:
            yield listener
        finally:
            room.listeners.discard(listener)
            room.awake.set()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _query(self, function: Callable[..., T], *args: Any) -> T:
        def on_thread() -> T:
            if connection.errors_occurred:
                connection.close()
            return function(*args)

        return await self._loop.run_in_executor(self._threads, on_thread)

    def _hear_from_thread(self, stir: bus.Stir) -> None:
        self._loop.call_soon_threadsafe(self._hear, stir)

    def _push_from_thread(self, card: LogEntry) -> None:
        self._loop.call_soon_threadsafe(self._push, card.campaign_id, feed.events_of([card])[0])

    def _push(self, campaign_id: int, card: feed.CardEvent) -> None:
        if room := self._rooms.get(campaign_id):
            room.push(card)

    def _hear(self, stir: bus.Stir) -> None:
        if stir.topics:
            self._recent.add(stir)
        if (room := self._rooms.get(stir.campaign_id)) and stir.pushed_by != bus.PROCESS:
            if stir.topics:
                room.stirs.append(stir)
            room.awake.set()

    async def _serve(self, campaign_id: int) -> None:
        room = self._rooms[campaign_id]
        while True:
            await room.awake.wait()
            room.awake.clear()
            try:
                await self._catch_up(campaign_id, room)
            except Exception:
                logger.exception("Could not read campaign %s for its streams.", campaign_id)
                await asyncio.sleep(RETRY_SECONDS)
                room.awake.set()
            if not room.listeners and room.recorded == set():
                del self._rooms[campaign_id]
                return

    async def _catch_up(self, campaign_id: int, room: Room) -> None:
        if room.members() != room.recorded:
            self._comings_and_goings.set()
        # Those who join during the query may have older cursors; they have woken the room again.
        if cursors := {listener: listener.cursor for listener in room.listeners}:
            stirs = list(room.stirs)
            news = await self._query(feed.read_news, campaign_id, min(cursors.values()))
            del room.stirs[: len(stirs)]
            for listener, cursor in cursors.items():
                listener.hear(news, stirs, cursor)
            if len(news.cards) == feed.BATCH:
                room.awake.set()

    async def _record_presence(self) -> None:
        """In batches, so that a crowd reconnecting is a few writes, and a reload is none."""
        while True:
            await self._comings_and_goings.wait()
            await asyncio.sleep(PRESENCE_SECONDS)
            self._comings_and_goings.clear()
            moved = {pk: r for pk, r in self._rooms.items() if r.members() != r.recorded}
            present = {pk: room.members() for pk, room in moved.items()}
            for room in moved.values():
                room.recorded = None
            try:
                await self._query(feed.record_presence, bus.PROCESS, present)
            except Error:
                present = {}
            for pk, room in moved.items():
                room.recorded = present.get(pk)
                room.awake.set()

    def _wake_all(self) -> None:
        for room in self._rooms.values():
            room.awake.set()

    async def _beat(self) -> None:
        """Keeps proxies from closing quiet streams, and notices what no stir announced."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for room in self._rooms.values():
                for listener in room.listeners:
                    listener.send(feed.event("beat"))
            if self._rooms:
                with suppress(Error):
                    await self._query(feed.renew_presence, bus.PROCESS)
                self._wake_all()

    async def _listen_to_postgresql(self) -> None:
        import psycopg  # Slow to import, and SQLite has no use for it.

        parameters = connection.get_connection_params()
        del parameters["cursor_factory"], parameters["context"]
        while True:
            try:
                listening = await psycopg.AsyncConnection.connect(autocommit=True, **parameters)
                async with listening:
                    await listening.execute(f"LISTEN {bus.CHANNEL}")
                    self._recent = Recent()  # What was sent meanwhile is lost.
                    self._wake_all()
                    async for notice in listening.notifies():
                        self._hear(bus.Stir.read(notice.payload))
            except psycopg.Error as error:
                logger.warning("Lost the database's notifications, and will retry: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
