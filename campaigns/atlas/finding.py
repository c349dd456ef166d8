"""What a member may see of the atlas. Players are sent nothing about a world they do not know."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.atlas.models import Chart, World
from campaigns.models import Campaign, Member
from rules.engine.errors import RuleError
from rules.engine.worlds import Route, Worlds


def protocol_of(campaign: Campaign) -> Worlds[Any]:
    protocol: Worlds[Any] | None = campaign.game.feature(Worlds)
    if protocol is None:
        raise Http404
    return protocol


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


def routes_between(chart: Chart, worlds: Iterable[World]) -> list[Route]:
    places = {world.hex for world in worlds}
    return [Route(*line) for line in chart.routes if line[0] in places and line[1] in places]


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
