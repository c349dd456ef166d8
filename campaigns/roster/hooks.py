"""Where the roster shows itself on other pages, and what it hears from them."""

from typing import Any

from django.dispatch import receiver

from campaigns.extensions import PANELS, TABS, Panel, Tab
from campaigns.journal.signals import game_session_ended
from campaigns.models import Campaign, Member
from campaigns.roster import lending
from campaigns.roster.ties import has_connections
from characters.models import Character


def _on_sheet(member: Member, character: Character) -> dict[str, Any] | None:
    seat = character.seat
    if character.archived or not seat.approved:
        return None
    return {
        "seat": seat,
        "may_hand": lending.may_end(member, seat),
        "has_connections": has_connections(member),
    }


TABS.append(Tab("roster", "NPCs", 40))
PANELS.append(Panel("sheet", "roster/on_sheet.html", _on_sheet, order=10))


@receiver(game_session_ended)
def return_lent_heroes(campaign: Campaign, **_: Any) -> None:
    lending.return_heroes(campaign)
