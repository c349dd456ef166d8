from campaigns.conflict.scene import Scene
from tests.house.desk import url
from tests.support.tables import Table


def test_a_pack_of_individuals_joins_a_fight_and_bites(db):
    table = Table("omnirole")
    referee = table.referee.client

    def battle():
        return Scene.running(table.campaign).battle

    referee.post(table.url("conflict-open"))
    listed = referee.get(table.url("conflict-muster")).text
    assert listed.count('value="creature:') == 111
    assert "Werebear, mixed form" in listed
    referee.post(table.url("conflict-muster"), {"foe": "creature:bear", "count": 8, "rolled": "1"})
    bears = [each for each in battle().fighters.values() if each.name.startswith("Bear")]
    assert len({(each.sheet.combat.block.lf, each.sheet.combat.block.ed) for each in bears}) > 1

    bear, hero = bears[0].key, next(iter(battle().fighters))
    referee.post(table.url("conflict-begin"))
    referee.post(table.url("conflict-adjust", bear), {"position": "0"})
    assert "Hug" in referee.get(table.url("conflict-moves", bear)).text
    scene = Scene.running(table.campaign)
    moves = scene.conflict.moves(scene.battle, scene.battle.fighters[bear])
    bite = next(move.key for move in moves if move.label.startswith("Bite"))
    address = f"{table.url('conflict-move', bear)}?move={bite}"
    typed = {"go": "1", "at": hero, "modifier": "900", "faces": "50"}
    assert referee.post(address, typed).status_code == 302
    assert any(each.fighter == hero for each in battle().pending.values())


def test_a_creature_has_a_page_and_a_generator(db):
    table = Table("omnirole")
    referee = table.referee.client
    assert "Fire breath" in referee.get(url(table, "entry", "creature", "green-dragon")).text
    for generator, found in (("creature", "LF "), ("demon", "Demon of order 2")):
        assert found in referee.post(table.url("generate", generator), follow=True).text
