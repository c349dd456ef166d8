from campaigns.company.models import Company
from campaigns.generators import rolling
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.generators import Scribe, generators_of
from rules.games.classic.game import GAME

INCIDENTAL = (5, 4, 2, 1, 1, 3, 4, 1, 4, 3, 4, 1, 5, 5, 3, 4, 3, 3)
"""2,000 silver, no gold, an opal worth Cr700 and a Potion of Healing."""


def made(rules, slug, dice, **answer):
    generator = generators_of(GAME.features, rules)[slug]
    asked = read_answer(generator.fields(rules), {k: str(v) for k, v in answer.items()})
    return generator.make(rules, asked, Scribe(dice))


def scripted(rules, slug, faces, **answer):
    """A result that uses exactly these faces."""
    dice = ScriptedDice(faces)
    result = made(rules, slug, dice, **answer)
    dice.finish()
    return result


def said(result, label):
    return [found.text or found.secret for found in result.findings if found.label == label]


def stored(table, slug, faces=(), **answer):
    dice = ScriptedDice(faces) if faces else RandomDice(1)
    generator = rolling.offered(table.campaign)[slug]
    return rolling.roll(table.campaign, generator, {k: str(v) for k, v in answer.items()}, dice)


def small_treasure(table, **answer):
    return stored(table, "treasure", INCIDENTAL, grade="incidental", **answer)


def wolves(table):
    return stored(table, "monster", monster="Wolf", count=3)


def company_at(table):
    return Company.objects.create(campaign=table.campaign, name="The Salt Carriers")
