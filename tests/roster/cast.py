from campaigns.roster.npcs import add_npc
from tests.support.tables import sheet_of


def npc(table, name="Rumpelstiltskin", **filed):
    sheet = sheet_of(table.game.slug, name, 3, connections={}, story="")
    return add_npc(table.campaign, sheet, "Arranged", **filed)


def know(table, name="Jacob", **row):
    """Make someone the hero's only connection, in row 1."""
    table.write(table.hero, connections={"1": {"name": name, "rank": 2, **row}})


def row_of(character, key="1"):
    character.refresh_from_db()
    return character.sheet().connections[key]


def act(table, action, *seats, query=None, **typed):
    form = {"action": action, "npc": [seat.character_id for seat in seats], **typed}
    return table.referee.client.post(table.url("npc-act"), form, query_params=query)


def listed(table, member=None, **query):
    response = (member or table.referee).client.get(table.url("roster"), query)
    return [seat.character.name for seat in response.context["page"]]
