"""An OMNIROLE fight through the tracker's own pages."""

import pytest

from campaigns.conflict import second_chances
from campaigns.conflict.scene import Scene
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from tests.games.omnirole.tracking import HERO, ORC, a_miss, face_an_orc
from tests.support.tables import Table


@pytest.mark.parametrize(("offer", "total", "spent"), [("new", 43, 1), ("better", 53, 2)])
def test_luck_repeats_a_missed_attack_once(db, offer, total, spent):
    table = Table("omnirole")
    miss = a_miss(table)
    assert "luck: roll again" in table.player.client.get(table.url("conflict")).text
    assert "luck: roll again" not in table.other.client.get(table.url("conflict")).text
    again = second_chances.take(table.player, miss, offer, ScriptedDice([30]))
    hero = Scene.running(table.campaign).battle.fighters[str(HERO)]
    assert again.deed["thrown"]["result"]["total"] == total
    assert (hero.sheet.luck_spent, hero.actions) == (spent, 0)
    for step in (miss, again):
        with pytest.raises(RuleError, match="no longer open"):
            second_chances.take(table.player, step, "new", ScriptedDice([30]))


def test_the_mercenary_wounds_an_orc(db):
    table = Table("omnirole")
    face_an_orc(table)
    referee, player = table.referee.client, table.player.client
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
