"""Where ships show on pages that are not their own, and how they follow the clock."""

from collections.abc import Mapping
from typing import Any

from campaigns import extensions
from campaigns.calendar.signals import time_passing, time_undoing
from campaigns.log.cards import KINDS, Card, CardKind
from campaigns.models import Member
from campaigns.ships import dues
from campaigns.shipyard.yard import has_shipyard
from characters.checks.attempts import Rolled
from rules.engine.voyages import Voyages


def has_ships(member: Member) -> bool:
    return member.campaign.game.feature(Voyages) is not None and has_shipyard(member)


def _card(card: Card) -> Mapping[str, Any]:
    return {"rolled": Rolled.load(card.data["rolled"])}


def _unamendable(member: Member, card: Card) -> Mapping[str, Any] | None:
    return {} if member.is_referee and card.entry.kind == "ship" else None


def register() -> None:
    extensions.TABS.append(extensions.Tab("ships", "Ship", 74, shows=has_ships))
    KINDS["ship"] = CardKind("Ships and trade", _card)
    extensions.PANELS.append(extensions.Panel("card", "ships/unamendable.html", _unamendable))
    time_passing.connect(dues.fall_due)
    time_undoing.connect(dues.take_back)
