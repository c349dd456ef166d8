"""A table of plain heroes, who roll the faces that they are given."""

from campaigns.checks import second_chances
from campaigns.checks.rolling import roll_check
from campaigns.log.audience import EVERYONE
from campaigns.log.cards import Card
from characters.checks.attempts import Attempt, Rolled
from rules.engine.dice import ScriptedDice
from tests.games.coda.making import person
from tests.support.tables import Table

STRENGTH = "attribute:strength"


def plain_table():
    table = Table("coda")
    for hero in (table.hero, table.other_hero):
        become(table, hero)
    return table


def become(table, hero, *args, **fields):
    table.write(hero, **person(*args, **fields).dump() | {"name": hero.name})


def rolled(table, faces, key=STRENGTH, to=EVERYONE, **typed):
    table.hero.refresh_from_db()
    attempt = Attempt(table.hero, key, {name: str(value) for name, value in typed.items()})
    return roll_check(table.player, attempt, ScriptedDice(faces), to)


def take(table, entry, offer="courage", faces=(), key=""):
    typed = {"offer": offer, "key": key}
    second_chances.take(table.player, entry.number, typed, ScriptedDice(faces))
    return Rolled.load(Card.of(entry).data["rolled"]).result


def sheet_of(hero):
    hero.refresh_from_db()
    return hero.sheet()
