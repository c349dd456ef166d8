"""Pages and long work, each timed in turn with the floor."""

import gzip
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from statistics import mean, median
from time import perf_counter

from benchmarks import staging
from benchmarks.client import Connection
from benchmarks.figures import Figure
from benchmarks.staging import DICE, Stage
from characters.models import Draft
from rules.rulebooks import rulebook_of

ROUNDS = 50
WARM_UP = 5


async def against_floor(
    client: Connection, timed: Callable[[], Awaitable[float]], rounds: int = ROUNDS
) -> list[float]:
    """Each round's time in floors. Measured on its own, the floor reads up to 30% lower."""
    pairs = [(await client.time("/floor/", {}), await timed()) for _ in range(WARM_UP + rounds)]
    floor = median(floor for floor, _ in pairs[WARM_UP:])
    return [taken / floor for _, taken in pairs[WARM_UP:]]


async def _page(client: Connection, name: str, path: str, target: float) -> Figure:
    floors = await against_floor(client, lambda: client.time(path))
    return Figure(f"{name}, p50", median(floors), target, "× floor")


async def table_figures(port: int, at: Stage) -> AsyncIterator[Figure]:
    player = await Connection(port, at.sessions[1]).open()
    game = at.campaign.game.slug
    yield await _page(player, f"Sheet ({game})", at.heroes[0].get_absolute_url(), 4)
    yield await _page(player, f"Table page with 50 cards ({game})", at.url("table"), 6)


async def first_load(port: int, at: Stage) -> AsyncIterator[Figure]:
    player = await Connection(port, at.sessions[1]).open()
    page = await player.ask(at.url("table"))
    addresses = set(re.findall(r'"(/static/[^"#]+)', gzip.decompress(page.body).decode()))
    files = [await player.ask(address) for address in addresses]
    parts = [page, await player.ask(at.url("bell")), *files]
    yield Figure("First load of the table page", sum(len(p.body) for p in parts) / 1000, 100, "KB")
    uncached = sum("max-age=31536000" not in file.headers["cache-control"] for file in files)
    yield Figure("Static files that are not cached", uncached, 0, "files")


async def desk_figures(port: int, at: Stage) -> AsyncIterator[Figure]:
    referee, player = [await Connection(port, session).open() for session in at.sessions[:2]]
    staging.fill_roster(at, 2000)
    yield await _page(referee, "Roster of 2,000", at.url("roster"), 8)
    search = f"{at.campaign.ruleset.get_absolute_url()}?q=sword"
    yield await _page(player, "Compendium search", search, 8)

    draft = staging.draft_in_seventh_term(at)

    async def take_step() -> float:
        Draft.objects.filter(pk=draft.pk).update(journal=draft.journal, status=Draft.Status.OPEN)
        return await player.time(draft.get_absolute_url(), {"step": "term-7/survival"})

    floors = await against_floor(player, take_step)
    yield Figure("A wizard step in the seventh term, p50", median(floors), 8, "× floor")

    async def make_npc() -> float:
        started = perf_counter()
        at.campaign.game.generate(rulebook_of(at.campaign.ruleset), DICE)
        return perf_counter() - started

    yield Figure(
        "A full Classic NPC, mean", mean(await against_floor(player, make_npc, 200)), 1, "× floor"
    )

    async def map_a_sector() -> float:
        started = perf_counter()
        survey = await referee.ask(at.url("atlas-survey"), {"name": "Reach", "extent": "sector"})
        await referee.ask(survey.headers["hx-redirect"])
        return perf_counter() - started

    floors = await against_floor(referee, map_a_sector, 7)
    yield Figure("A full sector generated and drawn, p50", median(floors), 300, "× floor")
