import pytest

from rules.engine.errors import RuleError
from tests.games.omnirole.making import begun, person, say
from tests.games.omnirole.test_magic import mage, play


def test_an_alchemist_treats_dragonbane_and_a_good_roll_saves_time():
    """50 + 30 + 50 is 130, which takes three tenths off four hours."""
    sheet = person({"alchemy": 10})
    sheet.money = 10_000
    told = play("brew", sheet, [{"choice": "dragonbane"}, {}, {}], [50])
    assert "1 × Dragonbane, level 1, in 2 hours" in told


def test_a_spell_that_cannot_be_cast_is_refused_before_the_brewing_starts():
    sheet = mage(1, skills={"alchemy": 8}, **{"super-healing": 8})
    sheet.money = 50_000
    run = begun("brew", sheet)
    say(run, "potion-of-super-healing")
    with pytest.raises(RuleError, match="Someone must cast"):
        say(run)
