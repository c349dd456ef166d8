import pytest

from campaigns.experience.awarding import Proposal
from tests.calls.arranging import call, roll
from tests.games.coda.playing import STRENGTH, plain_table, rolled, sheet_of, take


@pytest.fixture
def table(db):
    return plain_table()


def award(table, **typed):
    return table.referee.client.post(table.url("experience"), {"award": 1, **typed})


def earned(table):
    return [sheet_of(hero).experience for hero in (table.hero, table.other_hero)]


def test_a_success_earns_its_target_and_companions_half(table):
    rolled(table, [1, 2])
    take(table, rolled(table, [3, 4]))
    made = call(table, "check", table.other_hero, skill=STRENGTH, target=6)
    roll(table, made, 0, [3, 4])
    award(table, **{"primary-objective": 1, "scene": 2, f"extra-{table.hero.pk}": 50})
    assert earned(table) == [10 + 3 + 600 + 50, 5 + 6 + 600]
    assert "Jorinde earns <b>663</b>" in table.log_of(table.player)
    assert not Proposal(table.campaign).deeds


def test_the_referee_leaves_out_checks_and_absent_heroes(table):
    idle = rolled(table, [5, 6])
    award(table, scene=1, **{f"check-{idle.number}": 0, f"hero-{table.other_hero.pk}": 0})
    assert earned(table) == [100, 0]


def test_two_open_pages_cannot_award_twice_and_later_checks_wait(table):
    through = rolled(table, [5, 6]).number
    rolled(table, [5, 5])
    award(table, since=0, through=through)
    assert "awarded meanwhile" in award(table, since=0, through=through).text
    assert earned(table) == [10, 5]
    assert len(Proposal(table.campaign).deeds) == 1


def test_a_game_without_experience_has_no_such_page(classic_table):
    assert classic_table.referee.client.get(classic_table.url("experience")).status_code == 404
