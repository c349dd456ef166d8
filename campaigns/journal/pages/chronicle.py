"""The campaign's front page, its game sessions and its dice."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.calls.errands import Unread, read_whispers
from campaigns.extensions import errands_of
from campaigns.frame import frame
from campaigns.journal import looking, reading, sessions, statistics
from campaigns.journal.models import GameSession
from campaigns.journal.recap import highlights, who_played
from campaigns.journal.throws import MOST_CARDS, Throw, throws_in
from campaigns.log.audience import cards_for
from campaigns.log.cards import draw
from campaigns.models import Member
from campaigns.permissions import for_members, for_players, for_referees
from marchen.web.pages import Request, done, go, page, whole_number
from rules.engine.errors import RuleError

CARDS_A_PAGE = 100
SESSIONS_A_PAGE = 20


def _session(member: Member, number: int) -> GameSession:
    return get_object_or_404(member.campaign.game_sessions.all(), number=number)


def session_line(member: Member, _: Any = None) -> dict[str, Any]:
    latest = sessions.latest_session(member.campaign)
    return {
        "running": latest if latest and not latest.ended else None,
        "next_number": latest.number + 1 if latest else 1,
    }


@require_safe
@for_members
def chronicle(request: Request, member: Member) -> HttpResponse:
    # Whispers are drawn in full beneath the errands.
    errands = [errand for errand in errands_of(member) if not isinstance(errand, Unread)]
    context = frame(member, "chronicle", errands=errands)
    if not request.htmx:
        held = Paginator(member.campaign.game_sessions.exclude(ended=None), SESSIONS_A_PAGE)
        context |= session_line(member) | {
            "tidings": looking.tidings(member, looking.look(member)),
            "page": held.get_page(request.GET.get("page")),
        }
    return page(request, "journal/chronicle.html", context, part="errands")


@require_POST
@for_members
def catch_up(request: Request, member: Member) -> HttpResponse:
    number = whole_number(request.POST.get("number"))
    looking.catch_up(member, number)
    if "quietly" in request.POST:
        return HttpResponse(status=204)
    read_whispers(member, number)
    return redirect("chronicle", member.campaign_id)


@require_safe
@for_members
def control(request: Request, member: Member) -> HttpResponse:
    return render(request, "journal/session.html", frame(member, "table", **session_line(member)))


@require_POST
@for_referees
def start(request: Request, member: Member) -> HttpResponse:
    sessions.start(member)
    return done(request, member.campaign.get_absolute_url())


@require_POST
@for_referees
def end(request: Request, member: Member, number: int) -> HttpResponse:
    session = _session(member, number)
    sessions.end(member, session)
    return go(request, session.get_absolute_url())


def _recap_page(
    request: Request, member: Member, session: GameSession, error: RuleError | None = None
) -> HttpResponse:
    cards = cards_for(member).filter(session.span)
    throws = throws_in(cards)
    listed = Paginator(cards.order_by("number"), CARDS_A_PAGE).get_page(request.GET.get("page"))
    summary = reading.notes_for(member).filter(session=session).first()
    context = frame(
        member,
        "chronicle",
        session=session,
        title=request.POST.get("title", session.title),
        error=error,
        summary=summary,
        drawn=reading.draw_note(member, summary) if summary else None,
        cast=who_played(cards, throws),
        highlights=highlights(throws),
        luck=statistics.luck("", throws),
        page=listed,
        cards=draw(listed),
    )
    return page(request, "journal/recap.html", context, refused=error is not None)


@require_safe
@for_members
def recap(request: Request, member: Member, number: int) -> HttpResponse:
    return _recap_page(request, member, _session(member, number))


@require_POST
@for_referees
def entitle(request: Request, member: Member, number: int) -> HttpResponse:
    session = _session(member, number)
    try:
        sessions.entitle(session, request.POST.get("title", ""))
    except RuleError as error:
        return _recap_page(request, member, session, error)
    return redirect(session)


@require_POST
@for_players
def summarise(request: Request, member: Member, number: int) -> HttpResponse:
    summary = sessions.summary_for_writing(member, _session(member, number))
    if not reading.notes_for(member).filter(pk=summary.pk).exists():
        raise RuleError("The summary of this session is not yours to write.")
    return redirect(reverse("note-edit", args=[member.campaign_id, summary.number]))


@require_safe
@for_members
def dice(request: Request, member: Member) -> HttpResponse:
    held = list(member.campaign.game_sessions.all())
    person, number = (whole_number(request.GET.get(name)) for name in ("person", "session"))
    cards = cards_for(member)
    if number:
        cards = cards.filter(_session(member, number).span)
    throws = [t for t in throws_in(cards) if not person or t.entry.author_id == person]

    def session_of(throw: Throw) -> str:
        return str(next((s for s in held if s.holds(throw.card.entry.number)), "Between sessions"))

    context = frame(
        member,
        "chronicle",
        people=member.campaign.members.select_related("user"),
        person=person,
        sessions=held,
        number=number,
        curves=statistics.curves(throws),
        tallies=[
            ("Person", statistics.luck_by(lambda throw: throw.person, throws)),
            ("Session", statistics.luck_by(session_of, throws)),
        ],
        rolls=len(throws),
        most_cards=f"{MOST_CARDS:,}",
    )
    return page(request, "journal/dice.html", context, part="figures")
