from collections.abc import Iterator
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.atlas import charting, editing, navigating, revealing
from campaigns.atlas.finding import Sight, named, style_of, world_for, worlds_on
from campaigns.atlas.maps.picture import Picture
from campaigns.atlas.maps.shapes import Window
from campaigns.atlas.models import World
from campaigns.atlas.views.forms import ask, edit
from campaigns.atlas.views.parts import contents
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members, for_referees
from marchen.web.pages import Request, done, page, whole_number
from rules.engine import hexes
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Option, Text, read_answer
from rules.engine.systems import StarSystems
from rules.engine.worlds import ROUTE_KINDS, ZONES, Mark, Route

PAGE = 50
NEAR = 2
KIND = Choice("kind", "Kind", [Option(*pair) for pair in ROUTE_KINDS.items()], default="trade")


def _found(member: Member, words: list[str]) -> Iterator[tuple[World, Mark]]:
    sight = Sight.of(member)
    for world in member.campaign.worlds.seen_by(member):
        value, mark = world.value, sight.mark(world)
        zone, secret = value.zone and ZONES[value.zone], world.secret * member.is_referee
        place = mark.address or world.hex
        text = " ".join((world.name, place, mark.profile, zone, world.notes, secret)).casefold()
        if isinstance(sight.protocol, StarSystems):
            parts = sight.protocol.parts(sight.rules, sight.value(world))
            text += "".join(f" {part.name} {part.summary}" for part in parts).casefold()
        codes = (*mark.remarks.split(), value.allegiance)
        # A word that is written like a code, such as Ri, is not looked for inside names.
        if all(w in codes or (not _is_code(w) and w.casefold() in text) for w in words):
            yield world, mark


def _is_code(word: str) -> bool:
    return len(word) == 2 and word.isalpha() and word.istitle()


@require_safe
@for_members
def search(request: Request, member: Member) -> HttpResponse:
    query = request.GET.get("q", "")[:200]
    found = Paginator(list(_found(member, query.split())), PAGE).get_page(request.GET.get("page"))
    names = dict(member.campaign.charts.values_list("pk", "name"))
    rows = [(world, mark, names[world.chart_id]) for world, mark in found]
    style = style_of(member.campaign)
    context = frame(member, "atlas", query=query, page=found, rows=rows, style=style)
    return page(request, "atlas/search.html", context, part="list")


def _surroundings(member: Member, sight: Sight, world: World) -> dict[str, Any]:
    chart, (column, row) = world.chart, hexes.position(world.hex)
    worlds = worlds_on(chart, member)
    by_hex = {each.hex: each for each in worlds}
    window = Window(
        range(max(column - NEAR, 1), min(column + NEAR, chart.columns) + 1),
        range(max(row - NEAR, 1), min(row + NEAR, chart.rows) + 1),
    )
    marks = sight.marks(by_hex[place] for place in window.places if place in by_hex)
    course, near = navigating.Course(reach=[world.hex]), sight.style.near
    return {
        "picture": Picture(sight, chart, worlds, marks, window, course),
        "mark": marks[world.hex],
        "company": next((each for each in worlds if each.here), None),
        "near": [(w, sight.mark(w), length) for w, length in sight.within(worlds, world, near)],
        "routes": [
            (by_hex[start if end == world.hex else end], kind, sight.style.routes[kind])
            for start, end, kind in sight.routes(chart, worlds)
            if world.hex in (start, end)
        ],
    }


@require_safe
@for_members
def world(request: Request, member: Member, world_id: int) -> HttpResponse:
    campaign, found = member.campaign, world_for(member, world_id)
    residents = campaign.npcs().filter(residence__world=found)
    polity, sight = found.value.polity, Sight.of(member)
    context = frame(
        member,
        "atlas",
        world=found,
        style=sight.style,
        readings=sight.protocol.explain(sight.rules, sight.value(found)),
        polity=found.chart.polities.get(polity, polity),
        residents=residents if member.is_referee else residents.filter(hidden=False),
        **_surroundings(member, sight, found),
        **contents(member, sight, found),
    )
    return page(request, "atlas/world.html", context)


@for_referees
def revise(request: Request, member: Member, world_id: int) -> HttpResponse:
    found = world_for(member, world_id)
    if request.method == "POST":
        form = editing.revise(member.campaign, found, request.POST.dict())
    else:
        form = editing.profile_form(member.campaign, found, {})
    return edit(request, member, form, f"Edit {found}", found.get_absolute_url())


@for_referees
def annotate(request: Request, member: Member, world_id: int) -> HttpResponse:
    found = world_for(member, world_id)
    if request.method == "POST":
        form = editing.annotate(member.campaign, found, request.POST.dict())
    else:
        form = editing.notes_form(found, {})
    return edit(request, member, form, f"Notes on {found}", found.get_absolute_url())


@for_referees
def route(request: Request, member: Member, world_id: int) -> HttpResponse:
    found = world_for(member, world_id)
    if not style_of(member.campaign).by_hex:
        raise Http404
    worlds = worlds_on(found.chart, member)
    near = [f"{w.name} {w.hex}" for w in worlds if 0 < hexes.distance(w.hex, found.hex) <= 2 * NEAR]
    fields = [Text("end", "To", 80, required=True, suggestions=near), KIND]

    def draw(typed: Answer) -> str:
        asked = read_answer(fields, typed)
        line = Route.between(found.hex, named(worlds, asked["end"]).hex, asked["kind"])
        charting.set_route(member.campaign, found.chart, line, drawn="erase" not in typed)
        return found.get_absolute_url()

    return ask(request, member, fields, draw, title=f"A route from {found}", button="Draw it")


@for_referees
def lodge(request: Request, member: Member, world_id: int) -> HttpResponse:
    found = world_for(member, world_id)
    seats = {str(seat.character_id): seat for seat in member.campaign.npcs()}
    options = sorted((Option(key, str(seat)) for key, seat in seats.items()), key=lambda o: o.label)
    who = Choice("npc", "Who", options)

    def move(typed: Answer) -> str:
        seat = seats[read_answer([who], typed)["npc"]]
        editing.lodge(member.campaign, found, seat, stays="leave" not in typed)
        return found.get_absolute_url()

    intro = (
        "Players see only NPCs you have revealed." if seats else "Make someone under NPCs first."
    )
    return ask(request, member, [who], move, title=f"Someone on {found}", intro=intro, button="Add")


@require_POST
@for_referees
def act(request: Request, member: Member, world_id: int) -> HttpResponse:
    campaign, action = member.campaign, request.POST.get("action")
    if action in {"delete", "restore"}:
        found = get_object_or_404(campaign.worlds, pk=world_id)
        editing.set_aside(campaign, found, action == "delete")
        url = reverse("chart", args=[campaign.pk, found.chart_id])
        return done(request, url, f"{found} is {action}d.")
    found = world_for(member, world_id)
    worlds = found.chart.worlds.kept()
    if action == "reveal":
        sight = Sight.of(member)
        reach = min(whole_number(request.POST.get("reach")), sight.style.reaches[-1])
        near = sight.within(worlds_on(found.chart, member), found, reach) if reach else []
        shown = [found.pk, *(other.pk for other, _ in near)]
        message = revealing.reveal(member, worlds.filter(pk__in=shown))
    elif action == "hide":
        message = revealing.conceal(member, worlds.filter(pk=found.pk))
    elif action in {"arrive", "leave"}:
        message = revealing.place_company(member, found, action == "arrive")
    else:
        raise RuleError("Choose one of the things offered for this world.")
    return done(request, found.get_absolute_url(), message)
