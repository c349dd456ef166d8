"""A character in someone else's hands: an NPC handed to a player, or an absent player's hero."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Campaign, Member, Role, Seat
from campaigns.roster.finding import known_to, one_of
from marchen.accounts.models import User
from rules.engine.errors import RuleError


def may_lend(member: Member, seat: Seat) -> bool:
    return member.is_referee or (member.plays and seat.character.owner_id == member.user_id)


def may_end(member: Member, seat: Seat) -> bool:
    return may_lend(member, seat) or seat.borrower_id == member.pk


def takers(seat: Seat) -> QuerySet[Member]:
    """Referees can play everyone already."""
    players = seat.campaign.members.filter(role=Role.PLAYER).select_related("user")
    return players.exclude(user=seat.character.owner_id)


def _held(member: Member, seat: Seat) -> Seat:
    member.campaign.ruleset.lock()
    return one_of(known_to(member), member, seat.character_id)


def _taker(seat: Seat, member_id: int) -> Member:
    if (taker := takers(seat).filter(pk=member_id).first()) is None:
        raise RuleError("Choose one of the players at this table.")
    return taker


def _pass(seat: Seat, borrower: Member | None, news: str, author: User | None) -> None:
    seat.borrower, seat.hidden = borrower, False
    seat.save(update_fields=["borrower", "hidden"])
    posting.post_news(seat.campaign, news, author=author, character=seat.character)
    bus.mark_stale(seat.campaign_id, "company", "roster", f"sheet-{seat.character_id}")


@transaction.atomic
def lend(member: Member, seat: Seat, taker_id: int) -> None:
    """This reveals a hidden NPC."""
    seat = _held(member, seat)
    taker = _taker(seat, taker_id)
    if seat.borrower_id != taker.pk:
        _pass(seat, taker, f"Is played by {taker.user.name} for now.", member.user)


@transaction.atomic
def give(referee: Member, seat: Seat, taker_id: int) -> None:
    """The NPC becomes the player's own hero."""
    seat = _held(referee, seat)
    if not seat.is_npc:
        raise RuleError(f"{seat.character.name} is a player’s hero, and can only be lent.")
    taker = _taker(seat, taker_id)
    seat.character.owner = taker.user
    seat.character.save(update_fields=["owner"])
    _pass(seat, None, f"Joins the company as {taker.user.name}’s hero.", referee.user)


def _return(seat: Seat, author: User | None) -> None:
    owner = seat.character.owner
    _pass(seat, None, f"Is back in {owner.name if owner else 'the referee'}’s hands.", author)


@transaction.atomic
def end_loan(member: Member, seat: Seat) -> None:
    seat = _held(member, seat)
    if seat.borrower_id:
        _return(seat, member.user)


@transaction.atomic
def return_heroes(campaign: Campaign) -> None:
    """NPCs stay in their players' hands from one game session to the next."""
    campaign.ruleset.lock()
    for seat in campaign.seats.exclude(borrower=None).exclude(character__owner=None):
        _return(seat, None)
