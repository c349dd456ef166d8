import pytest

from campaigns.conflict import acting, second_chances
from campaigns.conflict.scene import Scene
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from tests.games.coda.duelling import CONFLICT, Duel, swordsman
from tests.support.tables import Table


@pytest.mark.parametrize(
    ("trait", "faces", "offered"),
    [
        ("favor-of-fortune", (1, 2), ["Roll again with Favor of Fortune"]),
        ("favor-of-fortune", (5, 5, 1, 2), []),
        ("businessman-astute", (1, 2), []),
    ],
)
def test_a_reroll_is_offered_after_a_failure_that_it_covers(trait, faces, offered):
    duel = Duel(swordsman(traits=[trait]))
    duel.do("attack:longsword", *faces)
    assert [each.label for each in CONFLICT.second_chances(duel.battle, duel.hero, None)] == offered


def test_favor_of_fortune_turns_a_miss_into_a_hit_once_a_session(db):
    table = Table("coda")
    sheet = swordsman(traits=["favor-of-fortune"], raised={"swiftness": 60})
    table.write(table.hero, **sheet.dump())
    referee = table.referee.client
    referee.post(table.url("conflict-open"), {"name": "Ford"})
    referee.post(table.url("conflict-ground"), {"apart": "0", "zones": "The ford: 0"})
    foe = Scene.running(table.campaign).conflict.foes(table.rules)[0].value
    referee.post(table.url("conflict-muster"), {"foe": foe, "count": "1"})
    referee.post(table.url("conflict-begin"))
    swing = acting.Wish("1", "attack:longsword", typed={"modifier": "-2"})

    miss = acting.perform(table.player, swing, ScriptedDice([1, 2]))
    assert "Roll again with Favor" in table.player.client.get(table.url("conflict")).text
    (offer,) = second_chances.offers(table.player, Scene.running(table.campaign), miss)
    second_chances.take(table.player, miss, offer.value, ScriptedDice([6, 5, 5, 5]))
    battle = Scene.running(table.campaign).battle
    assert (len(battle.pending), battle.fighters["1"].actions) == (1, 1)

    miss = acting.perform(table.player, swing, ScriptedDice([1, 2]))
    with pytest.raises(RuleError, match="no longer open"):
        second_chances.take(table.player, miss, offer.value, ScriptedDice([6, 5]))
