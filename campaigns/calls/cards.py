"""A call's card. What players may not know is never written into theirs."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from campaigns.calls.models import Part
from campaigns.calls.records import Made
from campaigns.calls.standing import Standing
from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.audience import EVERYONE, REFEREES, Audience
from campaigns.log.cards import Card, CardKind
from campaigns.models import LogEntry, Member
from characters.checks.attempts import Rolled

KIND = "call"


def _drawn(card: Card) -> Mapping[str, Any]:
    lines = [card.data[f"line-{place}"] for place in range(card.data["lines"])]
    return {"lines": [line | {"made": list(map(Made.load, line["made"]))} for line in lines]}


CARD = CardKind("Called and linked checks", _drawn)


def _glimpse(part: Part, made: Made) -> dict[str, Any]:
    """A degree, a total or a time taken would each give the difficulty away."""
    result = made.rolled.result
    return {
        "dice": [] if part.unseen else [asdict(die) for die in result.dice],
        "success": result.outcome.success,
        "burned": made.burned and not part.unseen,
        "from_table": made.rolled.from_table,
        "proxy": made.proxy,
    }


def _line(standing: Standing, part: Part, whole: bool) -> dict[str, Any]:
    veiled = not whole and (standing.call.hidden or part.unseen)
    return {
        "name": part.name if whole else part.public_name,
        "title": part.title,
        "leads": part.leads,
        "awaited": part.awaited,
        "out": part.out,
        "made": [] if veiled else list(part.rolls),
        "glimpses": [_glimpse(part, made) for made in part.made] if veiled else [],
    }


def _face(standing: Standing, whole: bool) -> dict[str, Any]:
    progress = standing.progress(whole=whole)
    fullest = whole or not standing.call.whole_card
    return {
        "open": standing.call.is_open,
        "seconds": standing.seconds() if fullest else 0,
        "verdict": progress.verdict,
        "success": progress.success,
        "reason": progress.reason if whole or not standing.call.hidden else "",
        **{f"line-{part.place}": _line(standing, part, whole) for part in standing.parts},
    }


def _words(standing: Standing, whole: bool) -> str:
    names = (f"{p.name if whole else p.public_name} {p.title}" for p in standing.parts)
    return " ".join([standing.way.name, standing.call.title, *names])


def _terms(standing: Standing) -> list[str]:
    """The difficulty, and whatever else the caller changed."""
    said = []
    for field in [*standing.linked.terms(standing.rules), *standing.way.goal_fields]:
        goal, terms = standing.call.goal, standing.call.terms
        value = goal[field.name] if field.name in goal else field.read(terms[field.name])
        if field.name == "difficulty":
            said.append(field.describe(value))
        elif value != field.default or field.name in standing.call.goal:
            said.append(f"{field.label}: {field.describe(value)}")
    return said


def _stir(standing: Standing) -> None:
    to = EVERYONE if standing.call.card else REFEREES
    bus.mark_stale(standing.campaign.pk, "errands", "calls", to=to)


def announce(member: Member, standing: Standing, key: str) -> None:
    call, parts = standing.call, standing.parts

    def post(whole: bool, to: Audience, key: str) -> LogEntry:
        data = {
            "way": standing.way.name,
            "title": call.title,
            "terms": _terms(standing) if whole or not call.hidden else [],
            "hidden": call.hidden,
            "whole": whole,
            "twin": call.card is not None,
            "lines": len(parts),
            **_face(standing, whole),
        }
        words = _words(standing, whole)
        return posting.post(
            standing.campaign, KIND, data, author=member.user, to=to, search=words, key=key
        )

    standing.save()
    if any(not part.unseen or (part.seat and part.seat.borrower_id) for part in parts):
        call.card = post(False, EVERYONE, key)
    if call.hidden or any(part.unseen for part in parts):
        call.whole_card = post(True, REFEREES, "" if call.card else key)
    call.save()
    _stir(standing)


def publish(
    member: Member, standing: Standing, kind: str, rolls: Sequence[Rolled] = (), key: str = ""
) -> None:
    """Save the call and lay what changed over its cards. The fullest one counts the `rolls`."""
    standing.save()
    call = standing.call
    for card in filter(None, (call.card, call.whole_card)):
        card.campaign, shown = standing.campaign, Card.of(card).data
        face = _face(standing, whole=card == call.whole_card)
        changed = {name: value for name, value in face.items() if shown[name] != value}
        fullest = card == (call.whole_card or call.card)
        if fullest and rolls:
            changed["rolls"] = [rolled.dump() for rolled in rolls]
        if changed:
            posting.update(
                card,
                kind,
                changed,
                author=member.user,
                to_end=kind != "amendment",
                key=key if fullest else "",
            )
    _stir(standing)
