from tests.atlas.stars import FILE, charted
from tests.games.universe import spacefaring
from tests.roster.cast import npc
from tests.routes import MEMBERS, REFEREE, Route


def at_the_atlas(table):
    charted(table)
    return [table.campaign.pk]


def chart(table):
    return [table.campaign.pk, charted(table).pk]


def unknown_chart(table):
    return [table.campaign.pk, charted(table, known=False).pk]


def world(name):
    return lambda table: [table.campaign.pk, charted(table).worlds.get(name=name).pk]


def route(*arguments, **more):
    return Route(*arguments, **more, game="classic")


def within(name, *more):
    def arguments(table):
        return [table.campaign.pk, spacefaring.charted(table).worlds.get(name=name).pk, *more]

    return arguments


def system(*arguments, **more):
    return Route(*arguments, **more, game="universe")


KNOWN, UNKNOWN = world("Halvard"), world("Nightjar")

ROUTES = [
    route("atlas", MEMBERS, at_the_atlas),
    route("charts", MEMBERS, at_the_atlas),
    route("atlas-worlds", MEMBERS, at_the_atlas, query={"q": "Hal"}),
    route("atlas-survey", REFEREE, post={"name": "The Reach", "seed": "1"}),
    route("atlas-import", REFEREE, post={"text": FILE, "name": "The Reach", "confirm": ""}),
    route("chart", MEMBERS, chart, query={"start": "Halvard", "end": "Tarn"}),
    route("chart", REFEREE, unknown_chart),
    route("chart-picture", MEMBERS, chart),
    route("chart-file", MEMBERS, chart),
    route("chart-act", REFEREE, chart, post={"action": "reveal"}),
    route("chart-names", REFEREE, chart, post={"name": "The Deeps"}),
    route("chart-add-world", REFEREE, chart, post={"hex": "0808", "name": "Newfound"}),
    route("world", MEMBERS, KNOWN),
    route("world", REFEREE, UNKNOWN),
    route("world-act", REFEREE, KNOWN, post={"action": "arrive"}),
    route("world-edit", REFEREE, KNOWN, post={"name": "Port Halvard"}),
    route("world-notes", REFEREE, KNOWN, post={"notes": "It rains."}),
    route("world-route", REFEREE, KNOWN, post={"end": "Tarn", "kind": "trade"}),
    route("world-npcs", REFEREE, KNOWN, post=lambda table: {"npc": npc(table).character_id}),
    system("world-part", MEMBERS, within("Halvard", "3")),
    system("world-part", REFEREE, within("Halvard", "2")),
    system("world-part", REFEREE, within("Nightjar", "3")),
    system("world-deed", REFEREE, within("Halvard", "add-planet"), post={"orbit": "5"}),
    system("world-part-deed", REFEREE, within("Halvard", "3", "edit"), post={"name": "Tarn"}),
]
