"""Very slow and very swift beings (OMNIROLE, 3.8.2)."""

import pytest

from rules.engine.sheet import add_row
from rules.games.omnirole.combat import gear
from rules.games.omnirole.combat.state import Packed
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.sheet import QUARTERS
from tests.games.omnirole.fighting import Duel
from tests.games.omnirole.making import book, person


@pytest.mark.parametrize(
    ("level", "metres"), [(2, 0.5), (3, 1), (9, 1), (10, 2), (14, 2), (15, 3), (20, 4)]
)
def test_a_walk_is_as_long_as_the_speed_level_makes_it(level, metres):
    duel = Duel(person(speed=level * QUARTERS), metres=20)
    duel.do("walk", way="to:2")
    assert duel.hero.position == metres


@pytest.mark.parametrize(
    ("level", "speeds"),
    [(20, [20, 16, 12, 8, 4]), (10, [10, 8, 7, 6, 2]), (9, [9, 8, 7, 6, 0.5])],
)
def test_a_load_takes_a_share_of_a_high_speed(level, speeds):
    def under(kilograms):
        sheet = person(strength=10, speed=level * QUARTERS)
        add_row(sheet.combat.kit, Packed(name="Sack", grams=1000 * kilograms))
        return gear.speed(Figures(book(), sheet))

    assert [under(kilograms) for kilograms in (6, 12, 25, 37, 75)] == speeds
