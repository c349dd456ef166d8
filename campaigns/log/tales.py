"""A draft as the table watches it: one card that grows as the steps are taken."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from campaigns.log import posting
from campaigns.log.audience import EVERYONE, REFEREES, Audience
from campaigns.log.cards import KINDS, Card, CardKind
from campaigns.models import Campaign
from campaigns.seats.seating import audience_of
from characters.models import Draft
from rules.engine.journal import Taken
from rules.engine.procedure import Told


def _chapters(card: Card) -> Mapping[str, Any]:
    by_chapter = groupby(card.gather("lines"), lambda line: line["chapter"])
    chapters = [(name, list(lines)) for name, lines in by_chapter]
    return {"earlier": chapters[:-1], "current": chapters[-1:]}


KINDS["tale"] = CardKind("Life paths and procedures", _chapters)


def _line(event: Taken | Told) -> dict[str, Any]:
    if isinstance(event, Told):
        return {"chapter": event.chapter, "text": event.text}
    dice = [asdict(die) for die in event.step.dice]
    return {
        "chapter": event.chapter,
        "text": f"{event.prompt.title}: {event.summary}",
        "dice": dice,
    }


def _audience(draft: Draft) -> Audience:
    if draft.procedure.makes == "changes" and draft.character:
        return audience_of(draft.character.seat)
    return REFEREES if draft.procedure.makes == "entries" else EVERYONE


def tell(campaign: Campaign, draft: Draft, events: Sequence[Taken | Told]) -> None:
    lines = [_line(event) for event in events if isinstance(event, Told) or event.step.dice]
    key = f"draft-{draft.pk}"
    card = posting.already_posted(campaign, key)
    data = {"name": draft.name, "status": draft.status, "lines": lines}
    words = " ".join(line["text"] for line in lines)
    if card and (lines or draft.status != Draft.Status.OPEN):
        card.campaign = campaign
        posting.update(card, "told", data, search=f"{card.search} {words}", to_end=bool(lines))
    elif lines:
        posting.post(
            campaign,
            "tale",
            {**data, "title": draft.procedure.title, "makes": draft.procedure.makes},
            author=draft.owner,
            character=draft.character,
            to=_audience(draft),
            search=words,
            key=key,
        )
