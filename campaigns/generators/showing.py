"""Putting a result in the log, and keeping its card true to it."""

from typing import Any

from django.db import transaction

from campaigns.generators.models import Result
from campaigns.generators.reading import for_the_table
from campaigns.log import posting
from campaigns.log.cards import KINDS, Card, CardKind
from campaigns.models import Member
from rules.engine.errors import RuleError

KIND = "generated"
KINDS[KIND] = CardKind("Encounters and finds")


def _search(data: dict[str, Any]) -> str:
    return " ".join([data["title"], *(f"{row['words']} {row['detail']}" for row in data["lines"])])


@transaction.atomic
def show(referee: Member, result: Result, count: int | None = None) -> None:
    """Show the first `count` findings, or all. What was shown before stays shown."""
    result.hold()
    whole = len(result.current)
    result.shown = max(result.shown, min(whole if count is None else count, whole))
    data = for_the_table(result)
    if not data["lines"]:
        raise RuleError("All of that is for your eyes only. Edit a line to give it public words.")
    if result.card is None:
        result.card = posting.post(
            result.campaign, KIND, data, author=referee.user, search=_search(data)
        )
    else:
        keep_in_step(referee, result, "continuation")
    result.save(update_fields=["shown", "card"])


def keep_in_step(referee: Member, result: Result, why: str) -> None:
    """Update the card, if there is one and the table would see a difference."""
    if result.card is None:
        return
    data, seen = for_the_table(result), Card.of(result.card).data
    if any(seen.get(name) != value for name, value in data.items()):
        posting.update(
            result.card, why, data, author=referee.user, search=_search(data), to_end=True
        )
