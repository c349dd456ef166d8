"""Reading the campaign's clock, and moving it."""

from typing import Any

from django.db import transaction

from campaigns.calendar.models import Passage
from campaigns.calendar.passages import Passing, downtime_of, seconds_of
from campaigns.log import posting
from campaigns.log.cards import Card
from campaigns.models import Campaign, LogEntry
from characters.checks.attempts import Rolled
from marchen.accounts.models import User
from rules.engine.dice import Dice, RandomDice
from rules.engine.errors import RuleError
from rules.engine.time import span
from rules.rulebooks import rulebook_of

MOST_YEARS = 100


def now(campaign: Campaign) -> str:
    return downtime_of(campaign).almanac.tell(seconds_of(campaign))


@transaction.atomic
def advance(
    campaign: Campaign,
    seconds: float,
    author: User | None,
    why: str,
    *,
    dice: Dice | None = None,
    key: str = "",
    **links: Any,
) -> Passage | None:
    """Let time pass for every hero, and post one card. A repeated submission gives None."""
    if not 0 < seconds <= MOST_YEARS * downtime_of(campaign).almanac.year:
        raise RuleError(f"The clock moves forward, by at most {MOST_YEARS} years at once.")
    if posting.already_posted(campaign, key):
        return None
    passing = Passing(campaign, author, seconds, why, **links)
    rules, dice = rulebook_of(campaign.ruleset), dice or RandomDice()
    for seat in campaign.heroes():
        with passing.changing(seat, why) as operation:
            lines = passing.downtime.elapse(rules, operation.sheet, passing.lapse, "", dice)
        passing.tell(seat.character.name, "", lines)
    passing.pay_wages()
    return passing.finish(key)


@transaction.atomic
def set_date(campaign: Campaign, moment: float, author: User) -> None:
    """Nobody ages and nothing falls due."""
    campaign.ruleset.lock()
    if jump := moment - seconds_of(campaign):
        Passing(campaign, author, jump, "The date is set", skips=True).finish()


def time_of(card: Card) -> float:
    """How long the check on a card took, or 0. Other kinds of card give their `seconds`."""
    if card.entry.kind != "check":
        return float(card.data.get("seconds") or 0)
    return Rolled.load(card.data["rolled"]).result.seconds or 0


def has_passed(check: LogEntry) -> bool:
    return Passage.objects.filter(cause=check, undone=False).exists()


@transaction.atomic
def accept(campaign: Campaign, check: LogEntry, author: User) -> None:
    """The card does not name the check, which may be a secret."""
    campaign.ruleset.lock()
    if not (seconds := time_of(Card.of(check))):
        raise RuleError("That entry is not a timed check.")
    if not has_passed(check):
        advance(campaign, seconds, author, f"Time passes: {span(seconds)}", cause=check)
