from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.atlas import charting, editing, navigating, revealing, whereabouts
from campaigns.atlas.finding import (
    Sight,
    chart_for,
    charts_for,
    reads_sector_files,
    style_of,
    worlds_on,
)
from campaigns.atlas.maps.picture import Picture
from campaigns.atlas.maps.shapes import Window
from campaigns.atlas.models import Chart
from campaigns.atlas.views.forms import ask, edit
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members, for_referees
from marchen.web.forms import Controls
from marchen.web.pages import Request, done, download, page
from rules.engine import hexes
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError


def _subsector(request: Request, chart: Chart) -> str:
    letter = request.GET.get("subsector", "")
    is_one = letter in charting.subsectors_of(chart) and style_of(chart.campaign).by_hex
    return letter if is_one else ""


def _window(chart: Chart, subsector: str) -> Window:
    if subsector:
        return Window.at(hexes.corner_of(subsector), hexes.SUBSECTOR_COLUMNS, hexes.SUBSECTOR_ROWS)
    return Window.at((1, 1), chart.columns, chart.rows)


@require_safe
@for_members
def atlas(request: Request, member: Member) -> HttpResponse:
    """Opens on the map where the company is."""
    first, here = charts_for(member).first(), whereabouts.here(member.campaign)
    if first is None:
        return redirect("charts", member.campaign_id)
    return redirect("chart", member.campaign_id, here.chart_id if here else first.pk)


@require_safe
@for_members
def charts(request: Request, member: Member) -> HttpResponse:
    context = frame(member, "atlas", charts=charts_for(member), files=reads_sector_files(member))
    context["style"] = style_of(member.campaign)
    if member.is_referee:
        worlds = member.campaign.worlds.removed().filter(chart__removed=None)
        context["deleted_charts"] = member.campaign.charts.removed()
        context["deleted_worlds"] = worlds.defer("data", "notes", "secret")
    return page(request, "atlas/charts.html", context)


@for_referees
def survey(request: Request, member: Member) -> HttpResponse:
    return ask(
        request,
        member,
        charting.survey_fields(member.campaign),
        lambda typed: charting.survey(member, typed, RandomDice()).get_absolute_url(),
        title="A new map",
        button="Roll the map",
    )


@require_safe
@for_members
def chart(request: Request, member: Member, chart_id: int) -> HttpResponse:
    found = chart_for(member, chart_id)
    worlds, typed, subsector = (
        worlds_on(found, member),
        request.GET.dict(),
        _subsector(request, found),
    )
    sight = Sight.of(member)
    marks, course, error = sight.marks(worlds), navigating.Course(), None
    try:
        if sight.style.by_hex:
            course = navigating.plot(worlds, marks, typed)
    except RuleError as refusal:
        error = refusal
    here = next((world for world in worlds if world.here), None)
    context = frame(
        member,
        "atlas",
        chart=found,
        style=sight.style,
        picture=Picture(sight, found, worlds, marks, _window(found, subsector), course),
        subsector=subsector,
        here=here,
        finder=Controls.of(
            navigating.FIELDS,
            values={"start": f"{here.name} {here.hex}".strip() if here else ""},
            typed=typed,
            error=error,
        ),
        known=sum(world.known for world in worlds),
        files=reads_sector_files(member),
    )
    return page(request, "atlas/chart.html", context)


@require_safe
@for_members
def picture(request: Request, member: Member, chart_id: int) -> HttpResponse:
    """With `players`, a referee gets the map as the players know it, to hand out."""
    found = chart_for(member, chart_id)
    worlds = [w for w in worlds_on(found, member) if w.known or "players" not in request.GET]
    window = _window(found, _subsector(request, found))
    sight = Sight.of(member, as_player="players" in request.GET)
    drawn = Picture(sight, found, worlds, sight.marks(worlds), window, navigating.Course(), False)
    svg = render_to_string("atlas/map.svg", {"picture": drawn})
    return download(svg.strip(), f"{found.name}.svg", "image/svg+xml")


@for_referees
def name(request: Request, member: Member, chart_id: int) -> HttpResponse:
    found = chart_for(member, chart_id)
    if request.method == "POST":
        form = charting.rename(member.campaign, found, request.POST.dict())
    else:
        form = charting.naming_form(found, {})
    return edit(request, member, form, "Names on this map", found.get_absolute_url())


@for_referees
def add_world(request: Request, member: Member, chart_id: int) -> HttpResponse:
    campaign, found = member.campaign, chart_for(member, chart_id)
    noun = style_of(campaign).noun
    return ask(
        request,
        member,
        editing.adding_fields(campaign),
        lambda typed: editing.add_world(campaign, found, typed, RandomDice()).get_absolute_url(),
        title=f"Add a {noun}",
        intro="It is rolled by the rules, and you can change it afterwards.",
        button=f"Roll the {noun}",
    )


@require_POST
@for_referees
def act(request: Request, member: Member, chart_id: int) -> HttpResponse:
    campaign, action = member.campaign, request.POST.get("action")
    if action in {"delete", "restore"}:
        found = get_object_or_404(campaign.charts, pk=chart_id)
        charting.set_aside(campaign, found, action == "delete")
        return done(request, reverse("charts", args=[campaign.pk]), f"{found} is {action}d.")
    found = chart_for(member, chart_id)
    worlds = found.worlds.kept().filter(hex__in=_window(found, _subsector(request, found)).places)
    if action == "reveal":
        message = revealing.reveal(member, worlds)
    elif action == "hide":
        message = revealing.conceal(member, worlds)
    elif action == "routes" and style_of(campaign).by_hex:
        charting.redraw_routes(campaign, found)
        message = "Every route that the rules call for is drawn."
    else:
        raise RuleError("Choose one of the things offered for this map.")
    return done(request, found.get_absolute_url(), message)
