"""The player's hero is in the company, and the other player's is not."""

from campaigns.company import boons, fellows, hiring, treasury
from rules.engine.dice import ScriptedDice
from tests.company.arranging import found, hire, seat
from tests.routes import MEMBERS, PLAYER, PLAYERS, REFEREE, Route

KEEPERS = PLAYER | REFEREE


def company(*more):
    def arrange(table):
        table.company = found(table, table.hero, purse=10_000)
        return [table.campaign.pk, table.company.pk, *more]

    return arrange


def campaign(table):
    return company()(table)[:1]


def hurt_member(table):
    table.write(table.hero, damage={"social": 1})
    return company(table.hero.pk)(table)


def disbanded(table):
    arguments = company()(table)
    fellows.disband(table.company, None)
    return arguments


def song(table):
    return [*company()(table), boons.add(table.company, None, "song", "Hey Ho").pk]


def hireling(*more):
    return lambda table: [*company()(table), hire(table, table.company).pk, *more]


def dismissed(table):
    arguments = hireling()(table)
    hiring.dismiss(table.company.hirelings.get(), None)
    return arguments


def throw(table):
    retainer = hire(table, found(table, table.hero))
    loyalty = hiring.trial_named(table.campaign, "loyalty")
    card = hiring.put_to_trial(retainer, None, loyalty, {"modifier": 0}, ScriptedDice([4, 4]))
    return [table.campaign.pk, card.number]


def payroll(table):
    return hireling()(table)[:2]


def withdrawal(table):
    company()(table)
    made = treasury.move(table.campaign, table.player.user, table.company, seat(table.hero), 1)
    return [table.campaign.pk, made.pk]


def from_company(table):
    return {"from": f"company-{table.company.pk}"}


def from_hero(table):
    return {"from": f"character-{table.hero.pk}"}


def employer(table):
    return {"employer": table.hero.pk}


ROUTES = [
    Route("companies", MEMBERS),
    Route("company", MEMBERS, payroll),
    Route("company-found", PLAYERS),
    Route("company-edit", KEEPERS, company(), post={"name": "Renamed"}),
    Route("company-patrons", KEEPERS, company()),
    Route("company-focus", KEEPERS, company(), post={}),
    Route("company-join", PLAYERS, company()),
    Route("company-leave", KEEPERS, hurt_member, post={}),
    Route("company-spend", KEEPERS, hurt_member, post={"use": "social"}),
    Route("company-disband", REFEREE, company(), post={}),
    Route("company-restore", REFEREE, disbanded, post={}),
    Route("company-boon-add", KEEPERS, company("holding"), post={"name": "A mill"}),
    Route("company-boon", KEEPERS, song, post={"name": "Ho Hey"}),
    Route("company-boon-delete", KEEPERS, song, post={}),
    Route("company-boon-restore", KEEPERS, song, post={}),
    Route("company-receive", KEEPERS, company(), post={"money": "3"}),
    Route("company-divide", KEEPERS, company(), post={"money": "3"}),
    Route("company-wages", KEEPERS, payroll, post={}),
    Route("company-search", KEEPERS, company(), post={"place": "town"}, game="classic"),
    Route("company-hire", REFEREE, company("specialist"), post=employer),
    Route("hireling-terms", REFEREE, hireling(), post={"wage": "3"}),
    Route("hireling-take-on", REFEREE, dismissed, post={}),
    Route("hireling-dismiss", KEEPERS, hireling(), post={}),
    Route("hireling-check", KEEPERS, hireling("loyalty"), post={"roll": "1"}, game="classic"),
    Route("hireling-check", REFEREE, hireling("morale"), game="classic"),
    Route("hireling-amend", REFEREE, throw, post={"modifier": "1"}, game="classic"),
    Route("company-ledger", MEMBERS, campaign),
    Route("company-transfer", KEEPERS, campaign, query=from_hero),
    Route("company-transfer", KEEPERS, campaign, {"to": "outside", "money": "1"}, from_company),
    Route("company-undo", KEEPERS, withdrawal, post={}),
]
