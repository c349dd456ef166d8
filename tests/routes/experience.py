from campaigns.checks.rolling import roll_check
from campaigns.log.audience import EVERYONE
from characters.checks.attempts import Attempt
from rules.engine.dice import ScriptedDice
from tests.calls.arranging import call, roll
from tests.routes import PLAYER, REFEREE, Route

STRENGTH = "attribute:strength"


def rolled(table):
    attempt = Attempt(table.hero, STRENGTH, {})
    entry = roll_check(table.player, attempt, ScriptedDice([5, 6]), EVERYONE)
    return [table.campaign.pk, entry.number]


def answered(table):
    made = call(table, "check", table.hero, skill=STRENGTH)
    roll(table, made, 0, [3, 4])
    return [table.campaign.pk, made.pk, 0]


ROUTES = [
    Route("second-chance", PLAYER | REFEREE, rolled, post={"offer": "courage"}, game="coda"),
    Route("call-second-chance", PLAYER | REFEREE, answered, post={"offer": "courage"}, game="coda"),
    Route("experience", REFEREE, lambda table: rolled(table)[:1], game="coda"),
    Route("experience", REFEREE, post={"award": 1, "scene": 1}, game="coda"),
]
