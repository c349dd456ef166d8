import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.generators import Scribe
from rules.engine.tables import RandomTable
from rules.games.classic.shipyard.vessel import vessel_of
from rules.games.classic.space.damage import Damage
from rules.games.classic.space.encounters import GENERATOR
from rules.games.classic.space.wear import internal_hit
from tests.space.duel import SPACE, refit


def meet(book, dice, **typed):
    asked = read_answer(GENERATOR.fields(book), typed)
    return {each.label: each for each in GENERATOR.make(book, asked, Scribe(dice)).findings}


def test_there_are_eleven_types_and_ten_tables_of_six_beneath_them(book):
    rows = book.get(RandomTable, "starship-encounters").rows
    beneath = [book.get(RandomTable, slug) for row in rows for slug in row.then]
    assert (len(rows), [table.dice for table in beneath]) == (11, ["1d6"] * 10)


def test_a_raider_that_is_noticed_late_is_a_band_nearer(book):
    found = meet(book, ScriptedDice([4, 5, 4, 1, 3, 4]), crew="2")
    assert found["Range"].text == "Short"
    assert (found["Contact"].foe.value, found["Contact"].foe.how) == (
        "raider",
        {"crew": "2", "range": "short"},
    )


@pytest.mark.parametrize(
    ("faces", "vessel", "band"),
    [([3, 4, 5], "merchant-trader", "Very Long"), ([5, 5, 6, 2], "heavy-cruiser", "Long")],
)
def test_a_transponder_gives_a_ship_away_unless_it_is_stealthy(book, faces, vessel, band):
    found = meet(book, ScriptedDice([*faces, 1, 2, 2]), where="deep")
    assert (found["Contact"].foe.value, found["Range"].text) == (vessel, band)


def test_false_distress_is_kept_from_the_table(book):
    found = meet(book, ScriptedDice([5, 1, 4, 4]), sort="space-hostiles")
    assert "false" in found["Hostile vessels"].secret
    assert not any("false" in each.text + each.detail for each in found.values())


def test_nothing_is_met_below_a_six(book):
    assert list(meet(book, ScriptedDice([5]), chance="1")) == ["Encounter"]


def test_every_vessel_that_is_met_can_join_a_fight(book):
    offered = {each.value for each in SPACE.foes(book)}
    contacts = [meet(book, RandomDice(seed)).get("Contact") for seed in range(150)]
    foes = [each.foe for each in contacts if each and each.foe]
    assert len(offered) == 24
    assert len({foe.value for foe in foes} & offered) > 12
    assert all(read_answer(SPACE.joining(book), foe.how) == foe.how for foe in foes)


@pytest.mark.parametrize(
    ("faces", "after", "told"),
    [
        ([2, 2], Damage(hits={"j-drive": 1}), "J-drive damaged."),
        ([3, 3], Damage(structure=1), "The ship buckles."),
    ],
)
def test_wear_makes_one_internal_hit(book, faces, after, told):
    damage, vessel = Damage(), vessel_of(book, refit(book, "merchant-trader"))
    assert internal_hit(book, vessel, damage, ScriptedDice(faces)) == told
    assert damage == after
