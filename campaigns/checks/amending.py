"""The referee changes a check's difficulty or modifiers afterwards. Its dice stay."""

from django.db import transaction

from campaigns.checks.rolling import words_of
from campaigns.log import posting
from campaigns.log.cards import Card
from campaigns.models import Member
from characters.checks.attempts import Rolled
from characters.checks.following import follow_amendment
from characters.models import Character
from marchen.web.forms import Controls
from rules.engine.dice import Dice, RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer


def may_amend(member: Member, card: Card) -> bool:
    return member.is_referee and card.entry.kind == "check"


def form(member: Member, card: Card, typed: Answer, error: RuleError | None) -> Controls | None:
    if not may_amend(member, card):
        return None
    rolled = Rolled.load(card.data["rolled"])
    fields = rolled.amendable(member.campaign.ruleset)
    return Controls.of(fields, values=rolled.situation, typed=typed, error=error)


def _roller(member: Member, card: Card) -> Character | None:
    seats = member.campaign.seats.select_related("character")
    seat = seats.filter(character=card.entry.character_id).first()
    return seat.character if seat else None


@transaction.atomic
def amend(member: Member, card: Card, typed: Answer, dice: Dice | None = None) -> None:
    """`dice` are for what only the new result calls for, such as the damage of a hit."""
    rolled = Rolled.load(card.data["rolled"])
    amended = rolled.amended(member.campaign.ruleset, typed)
    if amended.situation != rolled.situation:
        character = _roller(member, card)
        amended = follow_amendment(character, member.user, rolled, amended, dice or RandomDice())
        data = {"rolled": amended.dump()}
        posting.update(card.entry, "amendment", data, author=member.user, search=words_of(amended))
