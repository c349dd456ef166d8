from tests.space.voyage import commission
from tests.support.space_fight import fight_in_space
from tests.support.tables import Table


def test_a_gunner_on_a_phone_fights_a_raider_and_the_ship_takes_its_damage_home(visit):
    table = Table("classic")
    ship = commission(table)
    referee, phone = visit(table.referee.user), visit(table.player.user, phone=True)
    fight_in_space(table, referee, phone, ship.name)
    ship.refresh_from_db()
    assert (ship.damage["hull"], ship.damage["hits"]) == (1, {})
    assert "Fire pulse lasers → Raider" in table.log_of(table.other)
