"""Communications routes and trade routes. Neither touches a red zone."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from rules.engine import hexes
from rules.engine.worlds import Route
from rules.games.classic.rules import Rules
from rules.games.classic.worlds.kinds import TradeCode
from rules.games.classic.worlds.world import World

TRADE_REACH, TRADE_JUMP, MOST_TRADE_JUMPS = 4, 2, 4
MESSAGE_REACH = 4


def routes_among(rules: Rules, worlds: Sequence[World]) -> list[Route]:
    by_hex = {world.hex: world for world in worlds if world.zone != "R"}
    return sorted({*_communications(by_hex), *_trade(rules, by_hex)})


def _communications(worlds: Mapping[str, World]) -> Iterator[Route]:
    """The shortest lines that join the good ports of each allegiance, with no loops."""
    hubs = {
        place: world.polity
        for place, world in worlds.items()
        if world.starport == "A" or (world.starport == "B" and world.polity)
    }
    lines = sorted(
        (hexes.distance(place, other), place, other)
        for place, polity in hubs.items()
        for other in hexes.within(place, MESSAGE_REACH)
        if other > place and hubs.get(other) == polity
    )
    networks = {place: {place} for place in hubs}
    for _, place, other in lines:
        if networks[place] is not networks[other]:
            joined = networks[place] | networks[other]
            networks |= dict.fromkeys(joined, joined)
            yield Route(place, other, "communications")


def _trade(rules: Rules, worlds: Mapping[str, World]) -> Iterator[Route]:
    """Each route is drawn jump by jump."""
    partners = {
        entry.code: {rules.get(TradeCode, slug).code for slug in entry.partners}
        for entry in rules.all(TradeCode)
    }
    codes = {place: world.trade_codes for place, world in worlds.items()}
    onward = {
        place: [other for other in hexes.within(place, TRADE_JUMP) if other in worlds]
        for place in worlds
    }
    for place in worlds:
        if not (sought := {wanted for code in codes[place] for wanted in partners.get(code, ())}):
            continue
        near = hexes.within(place, TRADE_REACH)
        ends = {other for other in near if not sought.isdisjoint(codes.get(other, ()))}
        for way in hexes.spread(place, onward.__getitem__):
            if not ends or len(way) > MOST_TRADE_JUMPS + 1:
                break
            if way[-1] in ends:
                ends.remove(way[-1])
                yield from (Route.between(a, b, "trade") for a, b in pairwise(way))
