"""Where the company is, which sets the law for checks and the stock of shops."""

from django.db import transaction

from campaigns.atlas.models import World
from campaigns.live import bus
from campaigns.models import Campaign, Member
from rules.engine import hexes

TOPIC = "atlas"


def here(campaign: Campaign) -> World | None:
    found: World | None = campaign.worlds.kept().filter(here=True).first()
    return found


@transaction.atomic
def set_here(campaign: Campaign, world: World | None) -> None:
    """Arriving at a world makes it known. None is deep space, or jump space."""
    campaign.ruleset.lock()
    campaign.worlds.filter(here=True).update(here=False)
    if world:
        campaign.worlds.filter(pk=world.pk).update(here=True, known=True)
        world.here = world.known = True
    bus.mark_stale(campaign.pk, TOPIC)


def in_range(member: Member, centre: World, reach: int) -> list[tuple[int, World]]:
    """The other worlds within `reach` that a member knows of, by distance."""
    near = member.campaign.worlds.seen_by(member).filter(
        chart=centre.chart_id, hex__in=hexes.within(centre.hex, reach)
    )
    found = [(hexes.distance(centre.hex, world.hex), world) for world in near]
    return sorted(found, key=lambda pair: pair[0])
