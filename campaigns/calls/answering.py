"""What is done to a call once it is made. Each operation holds the table and reads it afresh."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from campaigns.calls import cards
from campaigns.calls.models import Part
from campaigns.calls.records import Made
from campaigns.calls.standing import Standing, burning_in
from campaigns.checks import second_chances
from campaigns.log import posting, talk
from campaigns.models import Member, Seat
from characters import revisions
from characters.checks.attempts import Attempt, Rolled
from characters.checks.following import follow_amendment
from rules.engine.dice import Dice, RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Option, chosen


@contextmanager
def _holding(member: Member, call_id: int) -> Iterator[Standing]:
    with transaction.atomic():
        member.campaign.ruleset.lock()
        yield Standing.of(member, call_id)


def ready_seat(member: Member, standing: Standing, part: Part) -> Seat:
    if not standing.may_roll(member, part):
        raise PermissionDenied("That roll is someone else’s to make.")
    if not part.awaited:
        raise RuleError(f"This call is not waiting for a roll from {part.name}.")
    if part.seat is None:
        raise RuleError(f"{part.name} has left the campaign. Go on without them.")
    return part.seat


def subjects_for(standing: Standing, part: Part, seat: Seat) -> list[Option]:
    narrower = standing.linked.specialities(standing.rules, seat.character.sheet(), part.subject)
    return [Option(part.subject, part.title), *narrower]


def attempt_for(
    standing: Standing, part: Part, seat: Seat, typed: Answer, subject: str, *, blind: bool = False
) -> Attempt:
    """A `blind` one is only for show: what others' rolls add would tell how hard they were."""
    key = chosen(subjects_for(standing, part, seat), subject or part.subject, "Skill").value
    return Attempt(
        seat.character,
        key,
        typed,
        extra=() if blind else standing.carried(part),
        fixed={**standing.linked.withheld, **standing.call.terms},
    )


def _record(
    member: Member, standing: Standing, part: Part, seat: Seat, made: Rolled, *, burned: bool
) -> None:
    sheet = seat.character.sheet()
    tiebreak = standing.linked.tiebreak(standing.rules, sheet, made.subject, made.situation)
    proxy = "" if seat.is_npc or seat.is_played_by(member) else member.user.name
    carried = len(standing.carried(part))
    part.rolls.append(Made(made, tiebreak, carried, burned, proxy).dump())


def roll(
    member: Member, call_id: int, place: int, typed: Answer, dice: Dice, subject: str = ""
) -> None:
    key = posting.submission_key(member, typed)
    with _holding(member, call_id) as standing:
        if posting.already_posted(member.campaign, key):
            return
        part = standing.part(place)
        seat = ready_seat(member, standing, part)
        attempt = attempt_for(standing, part, seat, typed, subject)
        rolled = attempt.roll(member.user, dice, talk.table_dice(member, typed))
        _record(member, standing, part, seat, rolled, burned=False)
        cards.publish(member, standing, "answer", [rolled], key)


def roll_awaited(referee: Member, call_id: int, typed: Answer, dice: Dice) -> None:
    """One plain roll for each who is awaited now."""
    key = posting.submission_key(referee, typed)
    with _holding(referee, call_id) as standing:
        if posting.already_posted(referee.campaign, key):
            return
        rolls = []
        for part in standing.parts:
            # An earlier roll of these may have filled a pool.
            if part.seat and part.awaited and part.place in standing.progress().awaited:
                rolled = attempt_for(standing, part, part.seat, {}, "").roll(referee.user, dice)
                _record(referee, standing, part, part.seat, rolled, burned=False)
                rolls.append(rolled)
        if not rolls:
            raise RuleError("There is nobody left to roll for.")
        cards.publish(referee, standing, "answer", rolls, key)


def burn(member: Member, call_id: int, place: int, typed: Answer) -> None:
    key = posting.submission_key(member, typed)
    with _holding(member, call_id) as standing:
        if posting.already_posted(member.campaign, key):
            return
        part, game, rules = standing.part(place), member.campaign.game, standing.rules
        seat = ready_seat(member, standing, part)
        if (burning := burning_in(game)) is None:
            raise RuleError("In this game nothing can be burned for a success.")
        with revisions.changing(seat.character, member.user, part.title) as operation:
            sheet = operation.sheet
            subject = game.checks.subject(rules, sheet, part.subject)
            result, operation.what = burning.succeed(
                rules, sheet, part.subject, typed.get("fuel", "")
            )
        options, cost = rules.options.model_dump(), (operation.what,)
        bought = Rolled(subject, {}, options, (), "No dice", Fraction(1), result, followed=cost)
        _record(member, standing, part, seat, bought, burned=True)
        cards.publish(member, standing, "answer", key=key)


def amendable(part: Part, number: int) -> Made:
    if number >= len(part.rolls) or part.made[number].burned:
        raise Http404
    return part.made[number]


def _with_tiebreak(standing: Standing, part: Part, was: Made, now: Made) -> Made:
    """The score as it was rolled stands, unless the amendment chose another."""
    if part.seat is None:
        return now
    sheet = part.seat.character.sheet()
    before, after = (
        standing.linked.tiebreak(standing.rules, sheet, made.rolled.subject, made.rolled.situation)
        for made in (was, now)
    )
    return now if before == after else replace(now, tiebreak=after)


def _followed(member: Member, part: Part, was: Made, now: Made, dice: Dice) -> Made:
    character = part.seat.character if part.seat else None
    rolled = follow_amendment(character, member.user, was.rolled, now.rolled, dice)
    return replace(now, rolled=rolled)


def amend(referee: Member, call_id: int, place: int, number: int, typed: Answer) -> None:
    ruleset, dice = referee.campaign.ruleset, RandomDice()
    with _holding(referee, call_id) as standing:
        part = standing.part(place)
        was = amendable(part, number)
        now = _with_tiebreak(standing, part, was, was.amended(ruleset, typed))
        part.rolls[number] = _followed(referee, part, was, now, dice).dump()
        _carry_on(referee, standing, place, dice)
        cards.publish(referee, standing, "amendment")


def _carry_on(member: Member, standing: Standing, place: int, dice: Dice) -> None:
    """Bring the rolls that hang on a changed one up to date."""
    for later in standing.parts[place + 1 :]:
        carried, ruleset = standing.carried(later), standing.campaign.ruleset
        later.rolls = [
            _followed(member, later, made, made.carrying(ruleset, carried), dice).dump()
            for made in later.made
        ]


def second_chance(member: Member, call_id: int, place: int, typed: Answer, dice: Dice) -> None:
    """Change a part's latest roll, at its character's cost."""
    key = posting.submission_key(member, typed)
    with _holding(member, call_id) as standing:
        if posting.already_posted(member.campaign, key):
            return
        part = standing.part(place)
        if not (part.seat and standing.may_retry(member, part)):
            raise PermissionDenied("Only whoever made a roll can change it.")
        made, offer = part.made[-1], typed.get("offer", "")
        rolled = second_chances.retried(member, part.seat.character, made.rolled, offer, dice)
        part.rolls[-1] = replace(made, rolled=rolled).dump()
        _carry_on(member, standing, place, dice)
        cards.publish(member, standing, "amendment", key=key)


def excuse(member: Member, call_id: int, place: int) -> None:
    with _holding(member, call_id) as standing:
        part = standing.part(place)
        if not standing.may_excuse(member, part):
            raise PermissionDenied("Only a referee can let them off.")
        if part.awaited:
            part.out = True
            cards.publish(member, standing, "excuse")


def cancel(member: Member, call_id: int) -> None:
    with _holding(member, call_id) as standing:
        if not standing.may_cancel(member):
            raise PermissionDenied("Only a referee can call this off now.")
        if standing.call.is_open:
            standing.call.cancelled = True
            cards.publish(member, standing, "cancellation")
