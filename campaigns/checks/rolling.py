"""A check at the table."""

from collections.abc import Mapping
from typing import Any

from campaigns.log import posting
from campaigns.log.audience import REFEREES, Audience, with_referees
from campaigns.log.cards import KINDS, Card, CardKind
from campaigns.models import LogEntry, Member
from characters.checks.attempts import Attempt, Rolled
from rules.engine.dice import Dice


def _card(card: Card) -> Mapping[str, Any]:
    rolled, amended = Rolled.load(card.data["rolled"]), "amendment" in card.last
    changed = amended or "second-chance" in card.last
    return {
        "rolled": rolled,
        "stands": changed and not rolled.settlement and card.entry.data["rolled"].get("followed"),
        "as_rolled": Rolled.load(card.entry.data["rolled"]) if amended else None,
    }


KINDS["check"] = CardKind("Checks", _card)


def words_of(rolled: Rolled) -> str:
    return " ".join([rolled.subject.title, rolled.result.outcome.name, *rolled.followed])


def roll_check(
    member: Member, attempt: Attempt, dice: Dice, to: Audience, *, faces: str = "", key: str = ""
) -> LogEntry:
    rolled = attempt.roll(member.user, dice, faces)
    entry = posting.post(
        member.campaign,
        "check",
        {"rolled": rolled.dump()},
        author=member.user,
        character=attempt.character,
        to=to,
        search=words_of(rolled),
        key=key,
    )
    character, told = attempt.character, rolled.result.told
    hearer = character.owner if member.is_referee else member.user
    if told and to == REFEREES and hearer:
        posting.post_news(
            member.campaign,
            f"{character.name}, {rolled.subject.title}: {told}",
            author=member.user,
            character=character,
            to=with_referees(hearer.name, hearer.pk),
        )
    return entry
