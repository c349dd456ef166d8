"""A fight as other pages show it. Neither the line nor the errands load a sheet."""

from collections.abc import Iterator
from typing import Any

from campaigns.conflict.models import running_fight
from campaigns.extensions import Errand
from campaigns.models import Member
from rules.engine.conflict import Conflict


def has_conflict(member: Member) -> bool:
    return member.campaign.game.feature(Conflict) is not None


def line(member: Member, _: Any = None) -> dict[str, Any] | None:
    if not has_conflict(member):
        return None
    if (fight := running_fight(member.campaign)) is None:
        return {}
    current = fight.data["fighters"].get(fight.data["turn"])
    seen = current and (member.is_referee or not current["hidden"])
    return {"fight": fight, "round": fight.data["round"], "whose": current["name"] if seen else ""}


def errands(member: Member) -> Iterator[Errand]:
    """The referee is called for whatever no player is."""
    if not (member.plays and (fight := running_fight(member.campaign))):
        return
    fighters, url = fight.data["fighters"], fight.get_absolute_url()
    rows = fight.combatants.select_related("seat__character").defer("seat__character__data")
    seats = {row.key: row.seat for row in rows}

    def falls_to_me(key: str) -> bool:
        seat = seats.get(key)
        if seat and not fighters[key]["hidden"] and (seat.borrower_id or not seat.is_npc):
            return seat.is_played_by(member)
        return member.is_referee

    if (turn := fight.data["turn"]) in fighters and falls_to_me(turn):
        yield Errand(f"It is {fighters[turn]['name']}’s turn", url, pressing=not member.is_referee)
    names = {
        fighters[each["fighter"]]["name"]
        for each in fight.data["pending"].values()
        if each["fighter"] in fighters
        and (member.is_referee if each["referee"] else falls_to_me(each["fighter"]))
    }
    if names:
        text = f"The fight has something to settle for {', '.join(sorted(names))}"
        yield Errand(text, url, pressing=not member.is_referee)
