"""Sector files, in and out."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.atlas import charting
from campaigns.atlas.finding import chart_for, reads_sector_files, worlds_on
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members, for_referees
from marchen.web.forms import Controls
from marchen.web.pages import REFUSED, Request, download
from rules.engine import hexes
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.worlds import SECTORS
from rules.formats import sectors
from rules.formats.text import decode

MOST_BYTES = 1_000_000
MOST_PREVIEWED = 100
FIELDS = (replace(charting.NAME, label="Name of the map"), charting.known_field(SECTORS))
WRITERS = {"tabs": (sectors.write_tabs, "tab"), "columns": (sectors.write_columns, "txt")}


def _text(request: Request) -> tuple[str, str]:
    """What was uploaded or pasted, and a name for it."""
    upload = request.FILES.get("file")
    if upload is None:
        return request.POST.get("text", ""), "Imported sector"
    if (upload.size or 0) > MOST_BYTES:
        raise RuleError("A sector file can be 1 MB at most.")
    return decode(upload.read()), PurePath(upload.name or "").stem.replace("_", " ")


def _preview(sector: sectors.Sector) -> dict[str, Any]:
    return {
        "sector": sector,
        "worlds": sector.worlds[:MOST_PREVIEWED],
        "problems": sector.problems[:MOST_PREVIEWED],
        "most": MOST_PREVIEWED,
    }


@for_referees
def read(request: Request, member: Member) -> HttpResponse:
    if not reads_sector_files(member):
        raise Http404
    typed, context, error = request.POST.dict(), frame(member, "atlas"), None
    if request.method == "POST":
        try:
            context["text"], name = _text(request)
            sector = sectors.read(context["text"])
            context |= _preview(sector)
            if not sector.worlds:
                raise RuleError("No world was found. Each needs a hex and a profile.")
            typed.setdefault("name", (sector.name or name)[: charting.NAME.limit])
            if "confirm" in typed and not request.FILES:
                asked = read_answer(FIELDS, typed)
                chart = charting.add_chart(
                    member,
                    asked["name"],
                    sector.worlds,
                    known=asked["known"],
                    subsectors=sector.subsectors,
                    key=typed.get("key", ""),
                )
                return redirect(chart)
        except RuleError as refusal:
            error = refusal
    context["controls"] = Controls.of(FIELDS, typed=typed, error=error)
    return render(request, "atlas/import.html", context, status=REFUSED if error else 200)


@require_safe
@for_members
def write(request: Request, member: Member, chart_id: int) -> HttpResponse:
    chart, form = chart_for(member, chart_id), request.GET.get("format", "tabs")
    if form not in WRITERS or not reads_sector_files(member):
        raise Http404
    writer, extension = WRITERS[form]
    worlds = [world.value for world in worlds_on(chart, member)]
    settled = {hexes.subsector_of(world.hex) for world in worlds}
    names = {k: name for k, name in chart.subsectors.items() if member.is_referee or k in settled}
    text = writer(worlds, chart.name, names)
    return download(text, f"{chart.name}.{extension}", "text/plain; charset=utf-8")
