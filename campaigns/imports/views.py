"""The same two pages serve a campaign and, with no `member`, a person's own characters."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaigns.atlas.finding import reads_sector_files
from campaigns.frame import frame
from campaigns.imports import importing, uploads
from campaigns.imports.forms import UploadForm
from campaigns.imports.models import Upload
from campaigns.imports.preview import Candidate, candidates
from campaigns.models import Member
from campaigns.permissions import for_players
from marchen.web.pages import REFUSED, Request
from rules.engine.errors import RuleError
from rules.engine.fields import plain_text
from rules.engine.time import counted
from rules.formats.findings import ARCHIVE, MOST_CHARACTERS, SECTOR

MOST_PROBLEMS_SHOWN = 500


def _show(
    request: Request, member: Member | None, template: str, refused: bool, **context: Any
) -> HttpResponse:
    context["start"] = _url(member, "import", "import-own")
    if member:
        context = frame(member, "roster" if member.is_referee else "heroes", **context)
    return render(request, template, context, status=REFUSED if refused else 200)


def _url(member: Member | None, inside: str, outside: str) -> str:
    return reverse(inside, args=[member.campaign_id]) if member else reverse(outside)


def start(request: Request, member: Member | None = None) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form, other = UploadForm(*sent, asks_game=not member), ""
    campaign = member.campaign if member else None
    if form.is_valid():
        file, text = form.cleaned_data["file"], form.cleaned_data["text"]
        upload = Upload(
            sender=request.user,
            campaign=campaign,
            name=plain_text(file.name)[:120] if file else "What you pasted",
            content=file.read() if file else text.encode(errors="replace"),
            game_slug=form.cleaned_data.get("game", ""),
        )
        try:
            found = uploads.read(upload, campaign)
        except RuleError as refusal:
            form.add_error("file" if file else "text", str(refusal))
        else:
            if found.characters:
                uploads.keep(upload)
                return redirect(upload)
            other = found.format
    return _show(
        request,
        member,
        "imports/start.html",
        form.is_bound,
        form=form,
        most=MOST_CHARACTERS,
        headings=uploads.roster_headings(campaign) if campaign else [],
        dialects=uploads.dialects_at(campaign),
        is_archive=other == ARCHIVE,
        is_sector=other == SECTOR,
        has_atlas=member and member.is_referee and reads_sector_files(member),
    )


def preview(request: Request, member: Member | None = None, *, upload_id: int) -> HttpResponse:
    campaign = member.campaign if member else None
    upload = get_object_or_404(uploads.uploads_of(request.user, campaign), pk=upload_id)
    if upload.imported:
        return _imported_already(request, member)
    found, error = uploads.read(upload, campaign), ""
    offered = candidates(found, campaign)
    ticked = set(request.POST.getlist("character"))
    if request.method == "POST":
        try:
            return _confirm(request, member, upload, offered, ticked)
        except RuleError as refusal:
            error = str(refusal)
    return _show(
        request,
        member,
        "imports/preview.html",
        bool(error),
        upload=upload,
        format=found.format,
        candidates=offered,
        welcome=sum(not each.barred for each in offered),
        problems=found.problems[:MOST_PROBLEMS_SHOWN],
        problem_count=len(found.problems),
        ticked=ticked if error else {each.key for each in offered},
        as_heroes=request.POST.get("as") == "heroes",
        error=error,
    )


def _confirm(
    request: Request,
    member: Member | None,
    upload: Upload,
    offered: Sequence[Candidate],
    ticked: set[str],
) -> HttpResponse:
    chosen = [each for each in offered if each.key in ticked]
    if len(chosen) < len(ticked):
        raise RuleError("The rules have changed since this preview was made. Look it over again.")
    as_npcs = bool(member and member.is_referee and request.POST.get("as") != "heroes")
    made = importing.carry_out(upload, member.campaign if member else None, chosen, as_npcs=as_npcs)
    if not made:
        return _imported_already(request, member)
    what = counted(len(made), "NPC" if as_npcs else "character")
    messages.success(request, f"Imported {what}{', hidden from the players' * as_npcs}.")
    if len(made) == 1 and not as_npcs:
        return redirect(made[0])
    return redirect(_url(member, "roster" if as_npcs else "heroes", "home"))


def _imported_already(request: Request, member: Member | None) -> HttpResponse:
    messages.info(request, "That has been imported already.")
    return redirect(_url(member, "roster" if member and member.is_referee else "heroes", "home"))


start_at_table = for_players(start)
preview_at_table = for_players(preview)
