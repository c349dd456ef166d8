from campaigns.company.models import Company
from campaigns.ships.models import Ship
from tests.space.duel import refit


def commission(table, slug="frontier-trader"):
    """The Swan, with the player's hero as its gunner and the other's as its pilot."""
    table.write(table.hero, skills={"turret-weapons": 2})
    table.write(table.other_hero, skills={"piloting": 1})
    ship = Ship.objects.create(
        campaign=table.campaign,
        company=Company.objects.create(campaign=table.campaign, name="The Wild Swans"),
        name="Swan",
        design=refit(table.rules, slug).model_dump(mode="json"),
        fuel=40,
    )
    for hero, position in ((table.hero, "gunner"), (table.other_hero, "pilot")):
        ship.crew.create(position=position, seat=table.campaign.heroes().get(character=hero))
    return ship
