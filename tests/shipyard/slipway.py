from campaigns.shipyard import blueprints
from campaigns.shipyard.drafting import Drawing
from campaigns.shipyard.yard import Yard


def form_of(table, key="merchant-trader", **changes):
    """What a browser sends from the designer, opened on a template."""
    yard = Yard.of(table.campaign)
    answer = Drawing.of_plan(yard, yard.template(key).plan).answer()
    return {"name": "Wren", "revision": "1", **answer, **changes}


def saved(table, member=None, **label):
    plan = Yard.of(table.campaign).template("merchant-trader").plan
    return blueprints.draw_up(member or table.player, {"name": "Wren", **label}, plan)
