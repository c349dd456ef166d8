"""What calls add to pages that are not their own."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from campaigns.calls import cards, gifts, scenes
from campaigns.calls.calling import ways_for
from campaigns.calls.standing import Standing
from campaigns.checks import second_chances
from campaigns.log.cards import Card
from campaigns.models import Member
from characters.models import Character
from rules.engine.linked import LinkedChecks


def desk(member: Member, _: Any = None) -> Mapping[str, Any]:
    campaign = member.campaign
    scene = scenes.pinned(campaign)
    return {
        "scene": scene,
        "difficulty": scenes.difficulty_of(campaign, scene),
        "may_call": member.plays and campaign.game.feature(LinkedChecks) and ways_for(member),
        "waiting": member.is_referee and campaign.calls.filter(is_open=True).count(),
    }


def actions(member: Member, standing: Standing) -> dict[str, Any]:
    awaited = [part for part in standing.parts if part.awaited]
    return {
        "call": standing.call,
        "turns": [
            (part, standing.may_excuse(member, part))
            for part in awaited
            if standing.may_roll(member, part)
        ],
        "chances": [
            (part, second_chances.offers(member, part.seat.character, part.made[-1].rolled))
            for part in standing.parts
            if part.seat and standing.may_retry(member, part)
        ],
        "may_cancel": standing.call.is_open and standing.may_cancel(member),
        "amendable": [
            (part, number, made)
            for part in (standing.parts if member.is_referee else ())
            for number, made in enumerate(part.made)
            if not made.burned
        ],
    }


def on_card(member: Member, card: Card) -> Mapping[str, Any] | None:
    if card.entry.kind != cards.KIND:
        return None
    call = member.campaign.calls.filter(Q(card=card.entry) | Q(whole_card=card.entry)).first()
    return actions(member, Standing(member.campaign, call)) if call else None


def on_sheet(member: Member, character: Character) -> Mapping[str, Any] | None:
    return {"giver": character} if member.is_referee and gifts.fields(character) else None
