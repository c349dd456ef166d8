from playwright.sync_api import expect

from tests.browser.test_conflict import Battlefield
from tests.support.browsing import press
from tests.support.tables import Table


def test_coda_heroes_fight_a_round(visit):
    table = Table("coda")
    for hero in (table.hero, table.other_hero):
        table.write(hero, gear={"1": {"name": "Longsword"}})
    field = Battlefield(visit, table)
    field.gather("Cave Bear", 2, "The ford: 0")
    while (battle := field.scene.battle).round == 1:
        fighter = battle.fighters[battle.turn]
        page = field.page_of(fighter)
        expect(page.get_by_label("This turn")).to_contain_text(f"{fighter.name}’s turn")
        if fighter.player:
            field.attack(page, hits=True)
            for key in field.scene.battle.pending:
                field.confirm(key)
        press(page, "End turn")
    assert sum(each.sheet.wounds for each in battle.side("foes")) > 0
