from campaigns.models import Member
from campaigns.shipyard import blueprints
from campaigns.shipyard.yard import Yard, has_shipyard
from rules.engine.dice import Dice


def dress(referee: Member, dice: Dice) -> None:
    if not has_shipyard(referee):
        return
    yard = Yard.of(referee.campaign)
    bare = yard.shipyard.templates(yard.rules)[0]
    purpose = "A plain hull that the yard will finish to taste, for anyone with the deposit."
    blueprints.draw_up(referee, {"name": "Wren-class Packet"}, {**bare.plan, "purpose": purpose})
