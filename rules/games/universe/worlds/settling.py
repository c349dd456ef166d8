"""A world's people and resources (25.0)."""

from collections import Counter

from rules.engine.dice import Dice
from rules.engine.rulebook import per_rulebook
from rules.games.universe.options import Rules
from rules.games.universe.worlds.geography import is_green, warmth_of
from rules.games.universe.worlds.kinds import (
    Atmosphere,
    Colony,
    Find,
    Resource,
    Settlement,
    WaterMix,
    WorldType,
)
from rules.games.universe.worlds.system import Body, Deposit, Region
from rules.games.universe.worlds.tables import look_up, offered

RICH_ROLLS = 8
BELT_SIZE = 4
MOST_ROLLS = 200
"""House rules may leave too few resources to fill a world, so rolling again has an end."""

PLEASANT = 60
HAMLET = 100


def development_value(rules: Rules, body: Body, light_years: float) -> int:
    value = (
        rules.get(Atmosphere, body.atmosphere).development
        + look_up(rules, "development-by-temperature", body.temperature)
        + look_up(rules, "development-by-water", body.water)
    )
    if body.rich:
        value = value * 2 if value > 0 else -(-value // 2)
    return value - int(light_years / 2)


@per_rulebook
def _colonies(rules: Rules) -> list[tuple[str, Colony]]:
    rows = [(status.slug, row) for status in offered(rules, Settlement) for row in status.rows]
    return sorted(rows, key=lambda pair: pair[1].roll)


def with_colony(rules: Rules, dice: Dice, body: Body, light_years: float) -> Body:
    """A world with no spaceport starts hidden from the players."""
    total = dice.roll(10) + dice.roll(10) + development_value(rules, body, light_years)
    if not (rows := _colonies(rules)):
        return body.but(hidden=True)
    status, row = next((pair for pair in rows if total <= pair[1].roll), rows[-1])
    civ = row.civ_low
    if row.civ_high > civ:
        civ += dice.roll(row.civ_high - civ + 1) - 1
    return body.but(
        status=status,
        population=row.population,
        law=row.law,
        port=row.port,
        civ=civ,
        hidden=not row.port,
    )


def room_in(rules: Rules, region: Region) -> int:
    mix = rules.get(WaterMix, region.mix)
    if mix.most_if_bare is not None and not is_green(rules, region.environ):
        return mix.most_if_bare
    return mix.most


def _about_half(people: int) -> int:
    """To one figure, as the book writes populations."""
    half = str(people // 2)
    return people if people <= HAMLET else int(half[0].ljust(len(half), "0"))


def housed(rules: Rules, body: Body) -> Body:
    """The roomiest and mildest environ takes half of the people, the next half of the rest, and
    so on. Any left over fill them to their limits."""
    if not body.population and not any(region.people for region in body.regions):
        return body
    rooms = {region: room_in(rules, region) for region in set(body.regions)}
    room, warmth = [rooms[region] for region in body.regions], warmth_of(rules, body)
    order = sorted(range(len(room)), key=lambda n: (-room[n], abs(warmth[n] - PLEASANT)))
    people, left = [0] * len(room), body.population
    for share in (_about_half, int):
        for n in order:
            if not left:
                break
            moved = min(room[n] - people[n], share(left))
            people[n] += moved
            left -= moved
    filled = zip(body.regions, people, strict=True)
    return body.but(regions=tuple(Region(r.mix, r.environ, count) for r, count in filled))


def spread_on(find: Find, body: Body) -> int | None:
    """In how many environs a find lies: 0 for a site, and None where it cannot occur."""
    return {"earth-like": find.earth_like, "tolerable": find.tolerable}.get(body.type, find.hostile)


@per_rulebook
def _finds(rules: Rules) -> dict[int, tuple[str, Find]]:
    rows = ((resource.slug, find) for resource in rules.all(Resource) for find in resource.finds)
    return {n: row for row in rows for n in range(max(row[1].low, 1), min(row[1].high, 200) + 1)}


def ground(body: Body) -> list[int]:
    """The numbers of the environs where resources may lie: on land, if the world has any."""
    land = [number for number, region in enumerate(body.regions, 1) if region.mix != "water"]
    return land or list(range(1, len(body.regions) + 1))


def some_of(dice: Dice, environs: list[int], count: int) -> tuple[int, ...]:
    left, count = environs.copy(), min(max(count, 1), len(environs))
    return tuple(sorted([left.pop(dice.roll(len(left)) - 1) for _ in range(count)]))


def with_resources(rules: Rules, dice: Dice, body: Body, size: int) -> Body:
    """`size` is what the world counts as, which for a belt or a ring is not its own."""
    finds, added = _finds(rules), rules.get(WorldType, body.type).resources
    times: Counter[str] = Counter()
    spreads: dict[str, int] = {}
    wanted = size + RICH_ROLLS * body.rich
    for _ in range(MOST_ROLLS):
        if not wanted:
            break
        slug, find = finds.get(dice.roll(100) + added, ("", None))
        if find and times[slug] < 2 and (spread := spread_on(find, body)) is not None:
            times[slug] += 1
            spreads[slug], wanted = spread, wanted - 1
    land = ground(body)
    deposits = [
        Deposit(
            resource=slug,
            abundant=times[slug] > 1,
            site=not spread and times[slug] == 1,
            environs=some_of(dice, land, spread * times[slug]),
        )
        for slug, spread in spreads.items()
    ]
    return body.but(deposits=tuple(deposits))


def known_in(resource: Resource, deposit: Deposit, civ: int) -> tuple[int, ...] | None:
    """The environs where its people have found it, or None if they have not."""
    if resource.found and civ >= resource.found:
        return deposit.environs
    starts = (resource.partly_found, resource.refined, *(made.civ for made in resource.products))
    if any(start and civ >= start for start in starts):
        return deposit.environs[: (len(deposit.environs) + 1) // 2]
    return None


def products_of(resource: Resource, body: Body) -> list[str]:
    has_iron = any(deposit.resource == "iron" for deposit in body.deposits)
    possible = (made for made in resource.products if made.civ <= body.civ)
    return [made.goods for made in possible if has_iron or not made.iron]
