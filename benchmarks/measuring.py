from collections.abc import AsyncIterator
from statistics import median
from typing import TextIO

from django.db import connection

from benchmarks import engine, pages, processes, rolls, staging
from benchmarks.client import Connection
from benchmarks.figures import Figure
from rules.games.registry import GAMES


def _idle_memory(server: processes.Process, games: str) -> Figure:
    return Figure(f"Idle memory, with {games} in use", server.status("VmRSS") / 1024, 150, "MiB")


async def _figures(out: TextIO) -> AsyncIterator[Figure]:
    staging.make_floor_table()
    stages = {slug: staging.stage(slug, 6) for slug in GAMES}
    aspects, classic = stages["aspects"], stages["classic"]
    for at in stages.values():
        staging.roll_checks(at, 50)
    for figure in engine.dice_figures():
        yield figure

    starts = []
    for _ in range(4):
        with processes.marchen(aspects.sessions[0]) as server:
            starts.append(server.seconds_to_start)
    slower = median(starts[1:]) / processes.empty_django_start()
    yield Figure("Warm start to first page, against an empty Django project", slower, 3, "×")

    with processes.marchen(aspects.sessions[0]) as server:
        client = await Connection(server.port, aspects.sessions[1]).open()
        floor = median([await client.time("/floor/", {}) for _ in range(100)])
        print(f"(On {connection.vendor}, the floor alone is {floor * 1000:.1f} ms.)", file=out)
        for at in stages.values():
            async for figure in pages.table_figures(server.port, at):
                yield figure
            if at is classic:
                yield _idle_memory(server, "two games")
        yield _idle_memory(server, "every game")
        for part in (
            pages.first_load(server.port, aspects),
            pages.desk_figures(server.port, classic),
            rolls.roll_figures(server, aspects, classic),
        ):
            async for figure in part:
                yield figure


async def measure(out: TextIO) -> list[Figure]:
    figures = []
    async for figure in _figures(out):
        print(figure.line(), file=out, flush=True)
        figures.append(figure)
    connection.close()
    return figures
