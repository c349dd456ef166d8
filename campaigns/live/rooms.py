"""One campaign's open streams in this process, and what each of them is sent."""

import asyncio
from collections.abc import Sequence

from campaigns.live.bus import Stir
from campaigns.live.feed import CardEvent, Grant, News, event
from campaigns.log.audience import may_read

MOST_WAITING = 1000
"""Events held for a stream that is not being read. Past this it ends, and resumes by its cursor."""


class Listener:
    def __init__(self, grant: Grant) -> None:
        self.grant = grant
        self.cursor = grant.cursor
        self.ended = False
        self._present: list[int] | None = None
        self._waiting: list[bytes] = []
        self._ready = asyncio.Event()

    def send(self, payload: bytes) -> None:
        if len(self._waiting) >= MOST_WAITING:
            self.end()
        if not self.ended:
            self._waiting.append(payload)
            self._ready.set()

    def end(self) -> None:
        self.ended = True
        self._ready.set()

    async def next_chunk(self) -> bytes:
        await self._ready.wait()
        self._ready.clear()
        chunk, self._waiting = b"".join(self._waiting), []
        return chunk

    def pass_on(self, card: CardEvent) -> None:
        if card.number > self.cursor:
            self.cursor = card.number
            if may_read(self.grant.tokens, card.readers):
                self.send(card.payload)

    @property
    def is_checked(self) -> bool:
        """Whether its role has been read since the stream opened."""
        return self._present is not None

    def hear(self, news: News, stirs: Sequence[Stir], asked_after: int) -> None:
        """`asked_after` is the cursor from before the news was read; a push may have moved it."""
        role, tokens = news.roles.get(self.grant.member_id), self.grant.tokens
        # A log that has grown shorter was restored from a backup.
        if role != self.grant.role or news.last_number < asked_after:
            self.send(event("reload" if role else "gone"))
            self.end()
        for card in news.cards:
            self.pass_on(card)
        if topics := {t for stir in stirs if may_read(tokens, stir.readers) for t in stir.topics}:
            self.send(event("stale", sorted(topics)))
        if news.present != self._present:
            self._present = news.present
            self.send(event("presence", news.present))


class Room:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self.stirs: list[Stir] = []
        self.recorded: set[int] | None = set()
        """The members whose presence is in the database, or None while that is not known."""
        self.awake = asyncio.Event()

    def push(self, card: CardEvent) -> None:
        for listener in self.listeners:
            if listener.is_checked and listener.cursor == card.number - 1:
                listener.pass_on(card)
            else:
                self.awake.set()

    def members(self) -> set[int]:
        return {listener.grant.member_id for listener in self.listeners}
