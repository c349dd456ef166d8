"""An OMNIROLE fight through the tracker's own pages."""

from campaigns.conflict.scene import Scene
from tests.games.omnirole.fighting import armed
from tests.games.omnirole.making import mercenary
from tests.support.tables import Table

HERO, ORC = 1, 3


def test_the_mercenary_wounds_an_orc(db):
    table = Table("omnirole")
    sheet = armed(mercenary(), "sword", armor=["chain-mail"])
    sheet.name, sheet.scores["reaction"] = "Jorinde", 60
    table.write(table.hero, **sheet.dump())
    referee, player = table.referee.client, table.player.client
    referee.post(table.url("conflict-open"), {"name": "Toll bridge"})
    foes = Scene.running(table.campaign).conflict.foes(table.rules)
    orc = next(each.value for each in foes if each.label == "Orc")
    referee.post(table.url("conflict-muster"), {"foe": orc, "count": "1"})
    referee.post(table.url("conflict-begin"))
    move = table.url("conflict-move", HERO) + "?move="

    assert "Heavy hit" in player.get(move + "attack:1:sword").text

    referee.post(move + "attack:1:sword", {"go": "1", "faces": "50", f"meets-{ORC}": "none"})
    ((key, pending),) = Scene.running(table.campaign).battle.pending.items()
    assert "LF and ED from Jorinde (Sword)" in player.get(table.url("conflict")).text
    referee.post(table.url("conflict-answer", key), {"go": "1"})

    battle = Scene.running(table.campaign).battle
    assert battle.fighters[str(ORC)].sheet.combat.lf_lost == pending.amount > 0
    assert battle.fighters[str(HERO)].actions == 0
    assert "A heavy hit." in table.log_of(table.player)
