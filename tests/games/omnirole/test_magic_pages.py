from campaigns.conflict.scene import Scene
from tests.games.omnirole.test_magic import mage
from tests.support.tables import Table


def test_a_spell_is_cast_in_the_tracker_and_its_points_are_spent(db):
    table = Table("omnirole")
    table.write(table.hero, **mage(mana_bolt=8).dump())
    referee = table.referee.client

    def battle():
        return Scene.running(table.campaign).battle

    referee.post(table.url("conflict-open"))
    referee.post(table.url("conflict-begin"))
    lex, other = sorted(battle().fighters.values(), key=lambda each: each.name != "Lex")
    if battle().turn != lex.key:
        referee.post(table.url("conflict-next"), {"moment": f"1-{other.key}"})
    assert battle().turn == lex.key
    assert "Mana bolt +100" in referee.get(table.url("conflict-moves", lex.key)).text
    url = f"{table.url('conflict-move', lex.key)}?move=spell:mana-bolt"
    assert "staking 5 ED" in referee.get(url).text
    typed = {"go": "1", "at": other.key, "modifier": "900", "faces": "50"}
    assert referee.post(url, typed).status_code == 302

    url = table.url("conflict-answer", next(iter(battle().pending)))
    assert "Points on effect" in referee.get(url).text
    assert referee.post(url, {"go": "1", "effect": "3"}).status_code == 302
    assert [each.fighter for each in battle().pending.values()] == [other.key]
