"""Starting and ending a game session."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.extensions import game_session_started
from campaigns.journal import notes
from campaigns.journal.models import GameSession, Note
from campaigns.journal.signals import game_session_ended
from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.audience import EVERYONE
from campaigns.log.cards import KINDS, CardKind
from campaigns.models import Campaign, LogEntry, Member
from marchen.web.prepared import Prepared
from rules.engine.fields import Text

KINDS["session"] = CardKind("Sessions")

TITLE = Text("title", "The session's title", 80)


@Prepared
def _latest(campaign_id: int) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_id)[:1]


def latest_session(campaign: Campaign) -> GameSession | None:
    return _latest.first(campaign.pk)


def _announce(referee: Member, number: int, *, ends: bool) -> LogEntry:
    bus.mark_stale(referee.campaign_id, "session")
    return posting.post(
        referee.campaign,
        "session",
        {"session": number, "ends": ends},
        author=referee.user,
        search=f"Session {number} {'ends' if ends else 'begins'}",
    )


@transaction.atomic
def start(referee: Member) -> GameSession:
    """While one is under way this gives that one, so that a second press starts nothing."""
    campaign = referee.campaign
    campaign.ruleset.lock()
    latest = latest_session(campaign)
    if latest and not latest.ended:
        return latest
    number = latest.number + 1 if latest else 1
    opening = _announce(referee, number, ends=False)
    session = campaign.game_sessions.create(number=number, first=opening.number)
    game_session_started.send(GameSession, campaign=campaign)
    return session


@transaction.atomic
def end(referee: Member, session: GameSession) -> None:
    referee.campaign.ruleset.lock()
    session.refresh_from_db()
    if not session.ended:
        # First, so that whatever it sets off is told within the session.
        game_session_ended.send(GameSession, campaign=referee.campaign)
        session.last = _announce(referee, session.number, ends=True).number
        session.ended = timezone.now()
        session.save(update_fields=["last", "ended"])


@transaction.atomic
def entitle(session: GameSession, raw: str) -> None:
    session.campaign.ruleset.lock()
    session.title = TITLE.read(raw)
    session.save(update_fields=["title"])
    bus.mark_stale(session.campaign_id, "session")


@transaction.atomic
def summary_for_writing(member: Member, session: GameSession) -> Note:
    """The summary is a note that the whole table may edit. A deleted one is begun afresh."""
    member.campaign.ruleset.lock()
    session.refresh_from_db()
    if session.summary and not session.summary.removed:
        return session.summary
    blank = notes.Writing(f"Session {session.number}", "", EVERYONE, communal=True)
    session.summary = summary = notes.begin(member, blank, announce=False)
    session.save(update_fields=["summary"])
    return summary
