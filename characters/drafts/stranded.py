"""A draft whose journal no longer replays, because its rules have changed under it."""

import logging
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.db import transaction
from django.http import HttpResponse

from characters.drafts import wizard
from characters.models import Draft
from characters.permissions import draft_for
from marchen.web.pages import Request, page
from rules.engine.journal import Journal
from rules.venues import venue_of

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Footing:
    """The last good step: its title, and how many steps come before it and from it on."""

    title: str
    kept: int
    lost: int


def _replayed(draft: Draft, steps: int) -> wizard.AnyRun | None:
    try:
        return wizard.replay(draft, Journal(Journal.load(draft.journal).steps[:steps]))
    except wizard.StrandedError:
        return None


def footing_of(draft: Draft) -> Footing | None:
    taken = len(Journal.load(draft.journal).steps)
    kept = bisect_left(range(taken + 1), True, key=lambda n: _replayed(draft, n) is None) - 1
    run = _replayed(draft, kept) if 0 <= kept < taken else None
    return (
        Footing(run.prompt.title if run.prompt else "the end", kept, taken - kept) if run else None
    )


@transaction.atomic
def recover(draft: Draft) -> None:
    """It is no rewind, and needs no leave: the player did not choose it, and the dice are kept."""
    wizard.hold(draft)
    if footing := footing_of(draft):
        journal = Journal.load(draft.journal)
        journal.go_back(journal.steps[footing.kept].key)
        draft.journal = journal.dump()
        draft.save()


def or_stranded(view: Callable[[Request, int], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: Request, draft_id: int) -> HttpResponse:
        try:
            return view(request, draft_id)
        except wizard.StrandedError:
            logger.warning("Draft %s no longer replays.", draft_id, exc_info=True)
            draft = draft_for(request.user, draft_id)
        context = {
            "draft": draft,
            "game": draft.ruleset.game,
            "venue": venue_of(draft.ruleset, request.user),
            "may_answer": draft.owner_id == request.user.pk and draft.status == Draft.Status.OPEN,
            "footing": footing_of(draft),
        }
        return page(request, "drafts/stranded.html", context)

    return guarded
