"""The sheet follows a check whose result has changed."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from characters import revisions
from characters.checks.attempts import Rolled
from characters.models import Character, Revision
from marchen.accounts.models import User
from rules.engine.changes import ChangedMeanwhile
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.settling import resettled
from rules.rulebooks import rulebook_of

LEFT = (
    "The sheet has moved on since this roll, so it was left as it is. "
    "Any cost or effect above is the earlier result’s."
)


def follow(
    character: Character, operation: revisions.Operation, was: Rolled, now: Rolled, dice: Dice
) -> Rolled:
    """Put what `now` does in the place of what `was` did. Call `noted` once the operation ends."""
    if was.settlement is None or was.sheet_left:
        return now
    rules = rulebook_of(character.ruleset, was.options)

    def settling(rolled: Rolled) -> Callable[[Any, Dice], list[str]]:
        return lambda sheet, kept: character.game.checks.settle(
            rules, sheet, rolled.subject, rolled.situation, rolled.result, kept
        )

    try:
        settlement, changes = resettled(
            operation.sheet, was.settlement, settling(was), settling(now), dice
        )
        if changes and not all(_stands(character, each) for each in was.revised):
            raise ChangedMeanwhile
        operation.apply(changes)
    except RuleError:
        return _left(now)
    followed = (*settlement.told, *now.followed[len(was.settlement.told) :])
    return replace(now, followed=followed, settlement=settlement)


def noted(rolled: Rolled, revision: Revision | None) -> Rolled:
    return replace(rolled, revised=(*rolled.revised, revision.created)) if revision else rolled


def follow_amendment(
    character: Character | None, author: User, was: Rolled, now: Rolled, dice: Dice
) -> Rolled:
    """`character` is None for one who has left the table, whose sheet is no longer its business."""
    if was.settlement is None or was.sheet_left or now == was:
        return now
    if character is None:
        return _left(now)
    with revisions.changing(character, author, f"{was.subject.title}: amended") as operation:
        now = follow(character, operation, was, now, dice)
    return noted(now, operation.revision)


def _left(rolled: Rolled) -> Rolled:
    return replace(rolled, followed=(*rolled.followed, LEFT), sheet_left=True)


def _stands(character: Character, created: datetime) -> bool:
    """Whether a revision is in force: an undo can itself be undone."""
    revision, stands = character.revisions.filter(created=created).first(), False
    while revision:
        revision, stands = Revision.objects.filter(undoes=revision).first(), not stands
    return stands
