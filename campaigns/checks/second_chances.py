"""After the roll, whoever made it pays from the sheet to change it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.checks.rolling import words_of
from campaigns.log import posting
from campaigns.log.audience import cards_for
from campaigns.log.cards import Card
from campaigns.models import Campaign, LogEntry, Member
from campaigns.seats.seating import playable_seats
from characters import revisions
from characters.checks.attempts import Rolled
from characters.checks.following import follow, noted
from characters.models import Character
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Option
from rules.engine.second_chances import SecondChances


def chances_in(campaign: Campaign) -> SecondChances[Any, Any] | None:
    return campaign.game.feature(SecondChances)


def offers(member: Member, character: Character, rolled: Rolled) -> Sequence[Option]:
    if (chances := chances_in(member.campaign)) is None:
        return ()
    situation = chances.after(rolled.situation, rolled.result)
    return chances.offers(character.rules, character.sheet(), rolled.subject, situation)


def retried(member: Member, character: Character, rolled: Rolled, offer: str, dice: Dice) -> Rolled:
    """Pay from the sheet, make it follow the new result, and give the check as it then stands."""
    chances = chances_in(member.campaign)
    with revisions.changing(character, member.user, rolled.subject.title) as operation:
        taken = next((o for o in offers(member, character, rolled) if o.value == offer), None)
        if chances is None or taken is None:
            raise RuleError("That is no longer open to this roll.")
        operation.what += f": {taken.label}"
        situation = chances.after(rolled.situation, rolled.result)
        situation = chances.take(character.rules, operation.sheet, rolled.subject, situation, offer)
        was = f"{taken.label}. It was {rolled.result.total}, {rolled.result.outcome.name}."
        changed = rolled.continued(member.campaign.ruleset, situation, dice)
        changed = replace(changed, followed=(*changed.followed, was))
        changed = follow(character, operation, rolled, changed, dice)
    return noted(changed, operation.revision)


def _roller(member: Member, entry: LogEntry) -> Character | None:
    """The character who made this check, if the member plays them."""
    if entry.kind != "check" or not member.plays or not chances_in(member.campaign):
        return None
    seat = playable_seats(member).filter(character=entry.character_id).first()
    return seat.character if seat else None


def _is_past(member: Member, entry: LogEntry) -> bool:
    later = cards_for(member).filter(kind="check", number__gt=entry.number)
    return later.filter(character=entry.character_id).exists()


def buttons(member: Member, entry: LogEntry) -> Mapping[str, Any] | None:
    character = _roller(member, entry)
    if character is None or _is_past(member, entry):
        return None
    return {
        "offers": offers(member, character, Rolled.load(Card.of(entry).data["rolled"])),
        "action": reverse("second-chance", args=[member.campaign_id, entry.number]),
    }


@transaction.atomic
def take(member: Member, number: int, typed: Answer, dice: Dice) -> LogEntry:
    key = posting.submission_key(member, typed)
    repeated = posting.already_posted(member.campaign, key)
    entry = get_object_or_404(cards_for(member), number=number)
    if (character := _roller(member, entry)) is None:
        raise PermissionDenied("Only whoever made a roll can change it.")
    if repeated:
        return entry
    if _is_past(member, entry):
        raise RuleError(f"{character.name} has rolled again since, so that result stands.")
    rolled = Rolled.load(Card.of(entry).data["rolled"])
    rolled = retried(member, character, rolled, typed.get("offer", ""), dice)
    data, words = {"rolled": rolled.dump()}, words_of(rolled)
    posting.update(entry, "second-chance", data, author=member.user, search=words, key=key)
    return entry


@transaction.atomic
def renew(campaign: Campaign, **_: Any) -> None:
    if chances := chances_in(campaign):
        for seat in campaign.heroes():
            with revisions.changing(seat.character, None, "A new game session") as operation:
                chances.renew(operation.sheet)
