from campaigns.company import fellows, hiring, treasury
from campaigns.models import Seat
from campaigns.roster.npcs import add_npc
from rules.engine.dice import RandomDice
from rules.engine.fields import read_answer
from rules.engine.hirelings import HirelingSort
from tests.support.tables import HTMX, sheet_of


def seat(character):
    return Seat.objects.get(character=character)


def found(table, *heroes, name="The Bremen Band", purse=0):
    seats = [seat(hero) for hero in heroes or (table.hero, table.other_hero)]
    company = fellows.found(table.campaign, table.referee.user, name, seats)
    if purse:
        treasury.receive(company, None, purse, (), "To begin with")
    return company


def npc(table, name="Hans", hidden=False, **fields):
    return add_npc(table.campaign, sheet_of(table.game.slug, name, **fields), "", hidden=hidden)


def hire(table, company, sort="retainer", order=None, who=None, **terms):
    """For the player's hero."""
    entry = table.rules.get(HirelingSort, sort)
    values = read_answer(
        hiring.hirelings_in(table.campaign).questions(table.rules, entry), order or {}
    )
    who = who or (npc(table) if entry.retained else None)
    return hiring.offer(
        company, None, entry, seat(table.hero), values, RandomDice(1), npc=who, **terms
    )


def sheet(character):
    character.refresh_from_db()
    return character.sheet()


def money(table, party):
    party = seat(party) if hasattr(party, "seat") else type(party).objects.get(pk=party.pk)
    return treasury.money_of(table.campaign, party)


def set_money(table, character, amount):
    table.write(character, **{table.game.purse.field.name: amount})


def send(member, url, **fields):
    return member.client.post(url, fields, headers=HTMX)
