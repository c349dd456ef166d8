"""What a member may see of the atlas. Players are sent nothing about a world they do not know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.atlas.models import Chart, World
from campaigns.models import Campaign, Member
from rules.engine import hexes
from rules.engine.errors import RuleError
from rules.engine.worlds import Cartography, Mark, Route, Worlds
from rules.formats import sectors
from rules.rulebooks import AnyRulebook, rulebook_of


def protocol_of(campaign: Campaign) -> Worlds[Any]:
    protocol: Worlds[Any] | None = campaign.game.feature(Worlds)
    if protocol is None:
        raise Http404
    return protocol


def reads_sector_files(member: Member) -> bool:
    protocol: Worlds[Any] | None = member.campaign.game.feature(Worlds)
    return protocol is not None and protocol.world is sectors.World


def style_of(campaign: Campaign) -> Cartography:
    return protocol_of(campaign).cartography


@dataclass(frozen=True)
class Sight:
    """Worlds as one person sees them: `whole`, or as the players know them."""

    protocol: Worlds[Any]
    rules: AnyRulebook
    whole: bool

    @classmethod
    def of(cls, member: Member, as_player: bool = False) -> "Sight":
        campaign, whole = member.campaign, member.is_referee and not as_player
        return cls(protocol_of(campaign), rulebook_of(campaign.ruleset), whole)

    @property
    def style(self) -> Cartography:
        return self.protocol.cartography

    def value(self, world: World) -> Any:
        return world.value if self.whole else self.protocol.as_known(world.value)

    def mark(self, world: World) -> Mark:
        return self.protocol.mark(self.rules, self.value(world))

    def marks(self, worlds: Iterable[World]) -> dict[str, Mark]:
        return {world.hex: self.mark(world) for world in worlds}

    def routes(self, chart: Chart, worlds: Sequence[World]) -> list[Route]:
        if not self.style.by_hex:
            return self.protocol.routes(self.rules, [self.value(world) for world in worlds])
        places = {world.hex for world in worlds}
        return [Route(*line) for line in chart.routes if line[0] in places and line[1] in places]

    def within(
        self, worlds: Iterable[World], centre: World, reach: int
    ) -> list[tuple[World, float]]:
        """The others that are no further than `reach`, nearest first."""
        others = [world for world in worlds if world.pk != centre.pk]
        if self.style.by_hex:
            # Spares a sector's distant worlds from being parsed.
            places = set(hexes.within(centre.hex, reach))
            others = [world for world in others if world.hex in places]
        apart = [(world, self.protocol.distance(centre.value, world.value)) for world in others]
        return sorted((pair for pair in apart if pair[1] <= reach), key=lambda pair: pair[1])


def charts_for(member: Member) -> QuerySet[Chart]:
    """Each has `seen`, the number of its worlds that the member may see."""
    protocol_of(member.campaign)
    seen = Q(worlds__removed=None) & (Q() if member.is_referee else Q(worlds__known=True))
    charts = member.campaign.charts.kept().annotate(seen=Count("worlds", seen)).order_by("pk")
    found: QuerySet[Chart] = charts if member.is_referee else charts.filter(seen__gt=0)
    return found


def chart_for(member: Member, chart_id: int) -> Chart:
    return get_object_or_404(charts_for(member), pk=chart_id)


def world_for(member: Member, world_id: int) -> World:
    worlds = member.campaign.worlds.seen_by(member).select_related("chart")
    found: World = get_object_or_404(worlds, pk=world_id)
    return found


def worlds_on(chart: Chart, member: Member) -> list[World]:
    return list(chart.worlds.seen_by(member).defer("notes", "secret"))


def named(worlds: Sequence[World], words: str) -> World:
    """By its hex or its name. The suggestions that a form offers hold both."""
    wanted = words.strip().casefold()
    for matches in (
        (world for world in worlds if world.hex == wanted[-4:]),
        (world for world in worlds if world.name.casefold() == wanted),
        (world for world in worlds if wanted and world.name.casefold().startswith(wanted)),
    ):
        if world := next(matches, None):
            return world
    raise RuleError(f"This map shows no world called “{words}”. Give a name or a hex.")
