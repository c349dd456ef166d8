from campaigns.atlas import charting, editing, revealing
from campaigns.atlas.finding import Sight, worlds_on
from campaigns.models import Member
from rules.engine.dice import Dice
from rules.engine.worlds import Worlds

ORDER = {"name": "The Lantern Reach", "seed": "1812"}
NOTES = {
    "notes": "Every ship in the Reach calls here sooner or later, and most leave owing money.",
    "secret": "The harbour master sells the departure list to whoever asks second.",
}
CHARTED = 3
"""Which of a game's distances for revealing the players know the stars within."""


def dress(referee: Member, dice: Dice) -> None:
    campaign = referee.campaign
    if campaign.game.feature(Worlds) is None:
        return
    chart = charting.survey(referee, ORDER, dice)
    sight, worlds = Sight.of(referee), worlds_on(chart, referee)
    routes = sight.routes(chart, worlds)
    hubs = [place for *ends, kind in routes for place in ends if kind == "communications"]
    port = chart.worlds.get(hex=max(hubs, key=hubs.count, default=worlds[0].hex))
    editing.annotate(campaign, port, NOTES)
    near = [world.pk for world, _ in sight.within(worlds, port, sight.style.reaches[CHARTED])]
    revealing.reveal(referee, chart.worlds.filter(pk__in=near))
    revealing.place_company(referee, port, arrives=True)
