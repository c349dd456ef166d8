"""Turning the clock back: a passage is undone whole, with every later one."""

from django.db import transaction

from campaigns.calendar import periods, succession
from campaigns.calendar.models import Passage, Period, Trace
from campaigns.calendar.passages import set_clock
from campaigns.calendar.signals import time_undoing
from campaigns.company import boons, treasury
from campaigns.log import posting
from campaigns.models import Member
from characters import revisions
from characters.models import Revision
from rules.engine.changes import read_path
from rules.engine.errors import RuleError


def _restore_sheet(revision: Revision, referee: Member) -> None:
    """A hero who has left the table keeps their sheet as it is."""
    character, purse = revision.character, referee.campaign.game.purse
    if character.ruleset_id != referee.campaign.ruleset_id:
        return
    try:
        revisions.undo(revision, referee.user)
        if purse and read_path(character.data, purse.field.name.split(".")) < 0:
            raise RuleError("The money that it brought has been spent.")
    except RuleError as error:
        raise RuleError(f"{character.name}'s sheet stands in the way. {error}") from None


def _take_back(trace: Trace, referee: Member) -> None:
    if trace.revision:
        _restore_sheet(trace.revision, referee)
    elif trace.wages:
        treasury.undo(trace.wages, referee.user)
    elif trace.gained:
        boons.remove(trace.gained, referee.user)
    elif trace.lost:
        boons.restore(trace.lost, referee.user)
    elif trace.succession:
        succession.take_back(referee.campaign, trace.succession)


@transaction.atomic
def undo(passage: Passage, referee: Member) -> None:
    """An undone period is open again with its choices and its dice. Later ones are called off."""
    campaign = referee.campaign
    campaign.ruleset.lock()
    doomed = list(campaign.passages.filter(pk__gte=passage.pk, undone=False))
    if passage not in doomed:
        raise RuleError("That has been undone already.")
    if passage.period and (under_way := periods.open_period(campaign)):
        raise RuleError(f"{under_way} is open. Call it off before undoing an earlier period.")
    for each in doomed:
        time_undoing.send(Passage, passage=each, author=referee.user)
        for trace in each.traces.all():
            _take_back(trace, referee)
        each.undone = True
        each.save(update_fields=["undone"])
        status = Period.Status.OPEN if each == passage else Period.Status.CALLED_OFF
        Period.objects.filter(pk=each.period_id or 0).update(status=status)
        if each.card:
            posting.update(each.card, "undoing", {"undone": True}, author=referee.user)
    set_clock(campaign, passage.start)
    posting.post_news(campaign, f"Undone: {passage.why}.", author=referee.user)
