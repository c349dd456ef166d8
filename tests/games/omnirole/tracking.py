"""A fight in the tracker itself."""

from campaigns.conflict import acting
from campaigns.conflict.scene import Scene
from rules.engine.dice import ScriptedDice
from tests.games.omnirole.fighting import armed
from tests.games.omnirole.making import mercenary

HERO, ORC = 1, 3


def face_an_orc(table):
    sheet = armed(mercenary(), "sword", armor=["chain-mail"])
    sheet.name, sheet.scores["reaction"] = "Jorinde", 60
    table.write(table.hero, **sheet.dump())
    referee = table.referee.client
    referee.post(table.url("conflict-open"), {"name": "Toll bridge"})
    foes = Scene.running(table.campaign).conflict.foes(table.rules)
    orc = next(each.value for each in foes if each.label == "Orc")
    referee.post(table.url("conflict-muster"), {"foe": orc, "count": "1"})
    referee.post(table.url("conflict-begin"))


def a_miss(table):
    """The sword's +113, less 100, and a roll of 40."""
    face_an_orc(table)
    acting.perform(table.player, acting.Wish(str(HERO), "step"), ScriptedDice(()))
    wish = acting.Wish(str(HERO), "attack:1:sword", typed={"modifier": "-100"})
    return acting.perform(table.player, wish, ScriptedDice([40]))
