"""Where a call stands, by the rules of its way."""

from typing import Any

from django.http import Http404

from campaigns.calls.models import Call, Part
from campaigns.models import Campaign, LogEntry, Member
from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.game import AnyGame
from rules.engine.linked import Burning, LinkedChecks
from rules.engine.ways import Hand, Progress, Throw
from rules.rulebooks import rulebook_of


def linked_checks(campaign: Campaign) -> LinkedChecks[Any, Any]:
    linked: LinkedChecks[Any, Any] | None = campaign.game.feature(LinkedChecks)
    if linked is None:
        raise RuleError("This game has no called checks.")
    return linked


def burning_in(game: AnyGame) -> Burning[Any, Any] | None:
    return game.feature(Burning)


class Standing:
    """A call with its parts. To change it, read it while holding the campaign's ruleset."""

    def __init__(self, campaign: Campaign, call: Call) -> None:
        call.campaign = self.campaign = campaign
        self.call = call
        self.rules = rulebook_of(campaign.ruleset)
        self.linked = linked_checks(campaign)
        self.way = next(way for way in self.linked.ways(self.rules) if way.slug == call.way)
        self.parts = list(call.parts.select_related("seat__character"))
        for part in self.parts:
            if part.seat:
                part.seat.character.ruleset = campaign.ruleset

    @classmethod
    def of(cls, member: Member, call_id: int) -> "Standing":
        calls = member.campaign.calls.select_related("card", "whole_card")
        call = calls.filter(pk=call_id).first()
        if call is None or not (call.card or member.is_referee):
            raise Http404
        return cls(member.campaign, call)

    def part(self, place: int) -> Part:
        if place >= len(self.parts):
            raise Http404
        return self.parts[place]

    def card_for(self, member: Member) -> LogEntry:
        card = (member.is_referee and self.call.whole_card) or self.call.card
        assert card
        return card

    def progress(self, *, whole: bool = False) -> Progress:
        if self.call.cancelled:
            return Progress(verdict="Called off.")
        return self.way.progress(self._hands(whole), self.call.goal)

    def carried(self, part: Part) -> list[Modifier]:
        return self.way.carried(self._hands(whole=False), part.place)

    def seconds(self) -> float:
        """The game time that a finished call took, for the clock."""
        return 0 if self.call.is_open else self.way.seconds(self._hands(whole=False))

    def save(self) -> None:
        awaited = self.progress().awaited
        for part in self.parts:
            part.awaited = part.place in awaited
        Part.objects.bulk_update(self.parts, ["rolls", "out", "awaited"])
        self.call.is_open = bool(awaited)
        self.call.save()

    def _hands(self, whole: bool) -> list[Hand]:
        return [
            Hand(
                part.name if whole else part.public_name,
                [Throw(made.rolled.result, made.tiebreak) for made in part.made],
                part.out,
            )
            for part in self.parts
        ]

    def may_roll(self, member: Member, part: Part) -> bool:
        return member.acts_for(part.seat)

    def may_retry(self, member: Member, part: Part) -> bool:
        return bool(part.rolls) and not self.call.cancelled and self.may_roll(member, part)

    def may_excuse(self, member: Member, part: Part) -> bool:
        """A referee's call is an order, and another player's is an invitation."""
        return member.is_referee or (self.call.by_player and self.may_roll(member, part))

    def may_cancel(self, member: Member) -> bool:
        """Once dice have fallen, a player cannot walk away from them."""
        mine = member.plays and self.call.caller_id == member.user_id
        return member.is_referee or (mine and not any(part.rolls for part in self.parts))
