"""Where the roster shows itself on other pages, and what it hears from them."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from campaigns.extensions import FINDERS, PANELS, TABS, Finder, Found, Panel, Tab
from campaigns.journal.signals import game_session_ended
from campaigns.models import Campaign, Member
from campaigns.roster import finding, lending
from campaigns.roster.ties import has_connections
from campaigns.search.finding import MOST_OF_A_SORT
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


def _at_hand(member: Member, _: Any) -> dict[str, Any] | None:
    return {"npcs": finding.at_hand(member)} if member.is_referee else None


def _find(member: Member, words: Sequence[str]) -> Iterator[Found]:
    seats = finding.for_listing(finding.search(member, {"q": " ".join(words)}))
    for seat in seats[: MOST_OF_A_SORT + 1]:
        address = reverse("npc", args=[member.campaign_id, seat.character_id])
        yield Found(str(seat), address, seat.character.tagline if member.is_referee else "")


FINDERS.append(Finder("NPCs", _find, 20))
TABS.append(Tab("roster", "NPCs", 40))
PANELS.append(Panel("welcome", "roster/at_hand.html", _at_hand))
PANELS.append(Panel("sheet", "roster/on_sheet.html", _on_sheet, order=10))


@receiver(game_session_ended)
def return_lent_heroes(campaign: Campaign, **_: Any) -> None:
    lending.return_heroes(campaign)
