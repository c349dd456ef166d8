"""An epilogue: the player's sheet is archived, an NPC keeps their place in the world, and the
heir takes their place at the table."""

from typing import Any

from campaigns.calendar.models import Pursuit
from campaigns.calendar.passages import company_of
from campaigns.company import fellows
from campaigns.live import bus
from campaigns.models import Campaign, Seat
from campaigns.roster.npcs import add_npc
from campaigns.seats import seating
from characters import revisions
from characters.models import Character


def _archive(campaign: Campaign, character: Character | None, archived: bool) -> None:
    if character and character.ruleset_id == campaign.ruleset_id:
        character.archived = archived
        character.save(update_fields=["archived"])
        revisions.announce(character, None)
        bus.mark_stale(campaign.pk, "company", "roster")


def _bring_forth(seat: Seat, pursuit: Pursuit, sheet: Any) -> None:
    hero, campaign = seat.character, seat.campaign
    elder = add_npc(campaign, hero.sheet(), "Retired", hidden=False, tags=["retired"]).character
    for connection in sheet.connections.values():
        if connection.name == hero.name:
            connection.npc = elder.pk
    heir = revisions.make_character(hero.owner, campaign.ruleset, sheet, f"Heir to {hero.name}")
    place = campaign.seats.get(character=heir)
    seating.approve(place)
    if (company := company_of(seat)) and not company_of(place):
        fellows.join(company, place, None)
    pursuit.heir, pursuit.elder = heir, elder
    pursuit.save(update_fields=["heir", "elder"])


def hand_on(seat: Seat, pursuit: Pursuit, sheet: Any) -> None:
    """A period that is undone and committed again brings back the same heir."""
    if not seat.campaign.seats.filter(character=pursuit.heir, character__name=sheet.name).exists():
        _bring_forth(seat, pursuit, sheet)
    _switch(seat.campaign, pursuit, retired=True)


def take_back(campaign: Campaign, pursuit: Pursuit) -> None:
    _switch(campaign, pursuit, retired=False)


def _switch(campaign: Campaign, pursuit: Pursuit, *, retired: bool) -> None:
    _archive(campaign, pursuit.character, retired)
    _archive(campaign, pursuit.heir, not retired)
    _archive(campaign, pursuit.elder, not retired)
