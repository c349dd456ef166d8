"""Before the roll, what the game makes of the table's earlier failures at the same check."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.log.audience import cards_for
from campaigns.log.cards import fold
from campaigns.models import Member
from characters.checks.attempts import Attempt, Rolled
from rules.engine.retries import Failure, Retries

AN_EVENING = timedelta(hours=12)
CARDS_READ = 100


def _failures(member: Member, attempt: Attempt) -> list[Failure]:
    """Only from cards that the member may see, so that a secret roll stays secret."""
    newest = member.campaign.log.filter(card=None).order_by("-place").values("pk")[:CARDS_READ]
    tries = cards_for(member).filter(
        pk__in=newest,
        kind="check",
        created__gt=timezone.now() - AN_EVENING,
        data__rolled__subject__key=attempt.subject.key,
    )
    failures: list[Failure] = []
    for card in fold(list(tries.order_by("number"))):
        result = Rolled.load(card.data["rolled"]).result
        if result.outcome.success:
            failures = []
        else:
            own = card.entry.character_id == attempt.character.pk
            failures.append(Failure(card.entry.speaker, own, result))
    return failures


def caution(member: Member, attempt: Attempt) -> Mapping[str, Any] | None:
    retries: Retries[Any] | None = member.campaign.game.feature(Retries)
    if retries is None:
        return None
    said = retries.caution(attempt.character.rules, attempt.subject, _failures(member, attempt))
    if said is None:
        return None
    asked = {control.field.name for control in attempt.controls.controls}
    is_open = said.penalty and said.penalty.field in asked
    return {"caution": said, "penalty": said.penalty if is_open else None}
