from campaigns.atlas import charting, editing, revealing
from campaigns.models import Member
from rules.engine import hexes
from rules.engine.dice import Dice
from rules.engine.worlds import Worlds

ORDER = {"name": "The Lantern Reach", "seed": "1812"}
NOTES = {
    "notes": "Every ship in the Reach calls here sooner or later, and most leave owing money.",
    "secret": "The harbour master sells the departure list to whoever asks second.",
}
CHARTED = 4


def dress(referee: Member, dice: Dice) -> None:
    campaign = referee.campaign
    if campaign.game.feature(Worlds) is None:
        return
    chart = charting.survey(referee, ORDER, dice)
    hubs = [place for *ends, kind in chart.routes for place in ends if kind == "communications"]
    port = chart.worlds.get(hex=max(hubs, key=hubs.count))
    editing.annotate(campaign, port, NOTES)
    revealing.reveal(referee, chart.worlds.filter(hex__in=hexes.within(port.hex, CHARTED)))
    revealing.place_company(referee, port, arrives=True)
