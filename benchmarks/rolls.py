"""A skill check, from its POST until the last listener has the card."""

import asyncio
import os
from collections.abc import AsyncIterator, Coroutine
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from django.db import connection

from benchmarks import staging
from benchmarks.client import Connection
from benchmarks.figures import Figure
from benchmarks.pages import against_floor
from benchmarks.processes import Process
from benchmarks.staging import Stage

ROUNDS = 300
CAMPAIGNS = 200
PEOPLE_EACH = 5


class Roller:
    def __init__(self, port: int, at: Stage) -> None:
        self._port, self._at = port, at
        self._check = f"{at.url('table-check', at.heroes[0].pk)}?subject={at.skill}"

    async def __aenter__(self) -> "Roller":
        self.client = await Connection(self._port, self._at.sessions[1]).open()
        self._listeners = await listen(self._port, [self._at])
        return self

    async def __aexit__(self, *_: object) -> None:
        for each in (self.client, *self._listeners):
            each.close()

    async def roll(self) -> float:
        heard = asyncio.gather(*(each.until(b"event: card") for each in self._listeners))
        started = perf_counter()
        await self.client.ask(self._check, {"roll": "1"})
        return max(await heard) - started

    async def floors(self) -> list[float]:
        return await against_floor(self.client, self.roll, ROUNDS)

    async def worst_during(self, work: Coroutine[Any, Any, object]) -> float:
        """In milliseconds, rolling ten times a second."""
        working, worst = asyncio.ensure_future(work), 0.0
        while not working.done():
            worst = max(worst, await self.roll())
            await asyncio.sleep(0.1)
        await working
        return worst * 1000


async def listen(port: int, stages: list[Stage]) -> list[Connection]:
    opening = (Connection(port, s).listen(at.url("stream")) for at in stages for s in at.sessions)
    return list(await asyncio.gather(*opening))


async def order_npcs(port: int, at: Stage, count: int) -> None:
    referee = await Connection(port, at.sessions[0]).open()
    batch = (await referee.ask(at.url("npc-order"), {"count": str(count)})).headers["hx-redirect"]
    while "hx-redirect" not in (await referee.ask(batch, {})).headers:
        pass


def database_connections(server: Process) -> int:
    if connection.vendor == "sqlite":
        files = (os.path.realpath(each) for each in os.scandir(f"/proc/{server.pid}/fd"))
        return sum(file.endswith(".sqlite3") for file in files)
    with connection.cursor() as cursor:
        mine = "application_name = current_setting('application_name')"
        cursor.execute(f"SELECT count(*) FROM pg_stat_activity WHERE {mine}")
        return int(cursor.fetchone()[0])


async def roll_figures(server: Process, at: Stage, busy: Stage) -> AsyncIterator[Figure]:
    async with Roller(server.port, at) as roller:
        quiet = await roller.floors()
    yield Figure("Skill check to 6 listeners, p50", median(quiet), 2.5, "× floor")
    yield Figure("Skill check to 6 listeners, p95", quantiles(quiet, n=20)[-1], 4, "× floor")

    staging.lengthen_log(at, 100_000)
    tables = [staging.stage("aspects", PEOPLE_EACH, with_heroes=False) for _ in range(CAMPAIGNS)]
    # The first hundred fill the server's fixed pools, which are no cost of a further stream.
    crowd = await listen(server.port, tables[:20])
    before = server.status("VmRSS"), server.status("Threads"), database_connections(server)
    crowd += (more := await listen(server.port, tables[20:]))
    yield Figure(
        "Memory for an open stream", (server.status("VmRSS") - before[0]) / len(more), 32, "KiB"
    )
    threads, connections = (
        server.status("Threads") - before[1],
        database_connections(server) - before[2],
    )
    yield Figure("Threads for an open stream", round(threads / len(more), 2), 0, "")
    yield Figure(
        "Database connections for an open stream", round(connections / len(more), 2), 0, ""
    )

    async def reconnect() -> None:
        opening = []
        for table in tables:
            for _ in table.sessions:
                crowd.pop().close()
            opening.append(asyncio.ensure_future(listen(server.port, [table])))
            # The roller shares this loop, and must not be timed waiting for it.
            await asyncio.sleep(0)
        crowd.extend(stream for streams in await asyncio.gather(*opening) for stream in streams)

    async with Roller(server.port, at) as roller:
        await asyncio.sleep(2)
        slower = median(await roller.floors()) / median(quiet)
        yield Figure("Check with 100,000 entries and 1,000 streams", slower, 1.15, "× quiet")
        worst = await roller.worst_during(reconnect())
        yield Figure("Worst check while 1,000 streams reconnect", worst, 250, "ms")
        worst = await roller.worst_during(order_npcs(server.port, busy, 500))
        yield Figure("Worst check while 500 NPCs are generated", worst, 250, "ms")
    for stream in crowd:
        stream.close()
