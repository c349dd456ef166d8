from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.frame import frame
from campaigns.journal.reading import notes_for
from campaigns.log.audience import cards_for
from campaigns.models import LogEntry, Member
from campaigns.permissions import for_members, for_referees
from campaigns.transfer import importing, logs, rosters
from campaigns.transfer.models import Claim
from campaigns.transfer.packing import pack
from campaigns.transfer.register import NOT_IN_AN_ARCHIVE
from characters.permissions import character_for
from marchen.web.pages import Request, download
from rules.formats import archive, own
from rules.formats.sheet_text import sheet_text
from rules.rulesets import house_entries_used

CSV = "text/csv; charset=utf-8"


def _filename(name: str, extension: str) -> str:
    return f"{slugify(name, allow_unicode=True)[:60] or 'marchen'}.{extension}"


@require_safe
def character_json(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id)
    entries = house_entries_used(character.ruleset, character.data)
    portable = own.Portable(character.game, character.sheet(), entries, character.ruleset.options)
    return download(own.write([portable]), _filename(character.name, "json"), "application/json")


@require_safe
def character_text(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id)
    text = sheet_text(character.game, character.rules, character.sheet())
    return download(text, _filename(character.name, "txt"), "text/plain; charset=utf-8")


@require_safe
@for_members
def overview(request: Request, member: Member) -> HttpResponse:
    context = frame(
        member,
        "export",
        left_out=NOT_IN_AN_ARCHIVE,
        awaited=Claim.objects.filter(member__campaign=member.campaign_id).count(),
    )
    return render(request, "transfer/export.html", context)


@require_safe
@for_members
def roster(request: Request, member: Member) -> HttpResponse:
    content = rosters.as_csv(member, request.GET.dict())
    return download(content, _filename(f"{member.campaign} NPCs", "csv"), CSV)


def _log_file(
    request: Request, title: str, cards: QuerySet[LogEntry], summary: str = ""
) -> HttpResponse:
    if request.GET.get("as") == "csv":
        return download(logs.as_csv(cards), _filename(title, "csv"), CSV)
    text = logs.as_markdown(title, cards, summary)
    return download(text, _filename(title, "md"), "text/markdown; charset=utf-8")


@require_safe
@for_members
def log(request: Request, member: Member) -> HttpResponse:
    return _log_file(request, member.campaign.name, cards_for(member))


@require_safe
@for_members
def game_session(request: Request, member: Member, number: int) -> HttpResponse:
    session = get_object_or_404(member.campaign.game_sessions, number=number)
    summary = notes_for(member).filter(session=session).first()
    cards = cards_for(member).filter(session.span)
    return _log_file(
        request, f"{member.campaign}, {session}", cards, summary.text if summary else ""
    )


@require_safe
@for_referees
def campaign(request: Request, member: Member) -> HttpResponse:
    content = archive.write(pack(member))
    if "anyway" not in request.GET and (why := importing.why_too_large(content)):
        context = frame(member, "export", why=why, size=len(content))
        return render(request, "transfer/large.html", context)
    name = _filename(f"{member.campaign.name[:48]} {timezone.now():%Y-%m-%d}", "zip")
    return download(content, name, "application/zip")
