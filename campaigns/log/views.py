from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget

from campaigns.checks import amending
from campaigns.frame import frame
from campaigns.log import talk
from campaigns.log.audience import cards_for, may_read, tokens_of
from campaigns.log.cards import KINDS, Card
from campaigns.log.reading import read_log
from campaigns.models import Member, Seat
from campaigns.permissions import for_members, for_players, for_referees
from campaigns.seats.seating import playable_seats, seats_at_table
from marchen.web.pages import REFUSED, Request, done, page, whole_number
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer
from rules.engine.notation import NotationError


def composer(
    member: Member, typed: Answer, seats: Iterable[Seat], members: Iterable[Member]
) -> dict[str, Any]:
    """`seats` are those at hand. A referee's NPCs are not all offered: there may be thousands."""
    plays = (seat for seat in seats if member.is_referee or seat.is_played_by(member))
    return {
        "typed": typed,
        "voices": [seat for seat in dict.fromkeys(plays) if seat.approved],
        "audiences": talk.audiences(member),
        "hearers": [(each, f"to:{each.user_id}" in typed) for each in members if each != member],
        "table_dice": member.campaign.allows_table_dice or member.is_referee,
    }


def own_composer(member: Member) -> dict[str, Any]:
    """Away from a sheet, a player speaks as their newest hero and a referee as themselves."""
    seats = seats_at_table(member)
    own = [seat for seat in seats if seat.character.owner_id == member.user_id]
    voice = {"as": str(own[-1].character_id)} if own and not member.is_referee else {}
    return composer(member, voice, seats, member.campaign.members.select_related("user"))


def composer_as_typed(member: Member, typed: Answer) -> dict[str, Any]:
    voice = playable_seats(member).filter(character=whole_number(typed.get("as")))
    members = member.campaign.members.select_related("user")
    return composer(member, typed, [*seats_at_table(member), *voice], members)


@require_safe
@for_members
def log(request: Request, member: Member) -> HttpResponse:
    context = frame(
        member,
        "log",
        log=read_log(member, request.GET.dict()),
        filters=request.GET.dict(),
        people=member.campaign.members.select_related("user"),
        kinds=sorted(KINDS.items(), key=lambda kind: kind[1].label),
    )
    return page(request, "log/log.html", context, part="cards")


@require_POST
@for_players
def say(request: Request, member: Member) -> HttpResponse:
    typed = request.POST.dict()
    try:
        entry = talk.say(member, typed, RandomDice())
    except RuleError as error:
        context = frame(member, "table", error=error, composer=composer_as_typed(member, typed))
        if isinstance(error, NotationError):
            text, at = typed["text"], error.position
            context["pointer"] = (
                text[max(at - 30, 0) : at],
                text[at : at + 1],
                text[at + 1 : at + 30],
            )
        if request.htmx:
            refusal = render(request, "log/composer.html#refusal", context, status=REFUSED)
            return retarget(refusal, "#composer-refusal")
        return render(request, "log/say.html", context, status=REFUSED)
    unseen = not may_read(tokens_of(member.user_id, member.role), entry.readers)
    return done(request, member.campaign.get_absolute_url(), "Sent to the referee." * unseen)


def card_for(member: Member, number: int) -> Card:
    return Card.of(get_object_or_404(cards_for(member), number=number))


def _card_page(
    request: Request, member: Member, card: Card, error: RuleError | None = None
) -> HttpResponse:
    typed = request.POST.dict()
    context = frame(
        member,
        "log",
        card=card,
        error=error,
        text=typed.get("text", card.data.get("text", "")),
        may_correct=talk.may_correct(member, card),
        may_redact=talk.may_redact(member, card),
        may_reveal=talk.may_reveal(member, card),
        amendment=amending.form(member, card, typed, error),
    )
    return page(request, "log/card.html", context, refused=error is not None)


@require_safe
@for_members
def card(request: Request, member: Member, number: int) -> HttpResponse:
    return _card_page(request, member, card_for(member, number))


@contextmanager
def _holding(member: Member, number: int, may: Callable[[Member, Card], bool]) -> Iterator[Card]:
    with transaction.atomic():
        member.campaign.ruleset.lock()
        held = card_for(member, number)
        if not may(member, held):
            raise PermissionDenied("That cannot be done to this card, or not by you.")
        yield held


@require_POST
@for_players
def correct(request: Request, member: Member, number: int) -> HttpResponse:
    try:
        with _holding(member, number, talk.may_correct) as held:
            talk.correct(member, held, request.POST.get("text", ""))
    except RuleError as error:
        return _card_page(request, member, card_for(member, number), error)
    return done(request, member.campaign.get_absolute_url())


@require_POST
@for_referees
def amend(request: Request, member: Member, number: int) -> HttpResponse:
    try:
        with _holding(member, number, amending.may_amend) as held:
            amending.amend(member, held, request.POST.dict())
    except RuleError as error:
        return _card_page(request, member, card_for(member, number), error)
    return done(request, member.campaign.get_absolute_url())


@require_POST
@for_referees
def redact(request: Request, member: Member, number: int) -> HttpResponse:
    with _holding(member, number, talk.may_redact) as held:
        talk.erase(held, member.user)
    return done(request, member.campaign.get_absolute_url())


@require_POST
@for_referees
def reveal(request: Request, member: Member, number: int) -> HttpResponse:
    with _holding(member, number, talk.may_reveal) as held:
        talk.reveal(member, held)
    return done(request, member.campaign.get_absolute_url())
