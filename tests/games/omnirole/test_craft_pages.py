import pytest

from campaigns.conflict import acting
from campaigns.conflict.scene import Scene
from rules.engine.dice import RandomDice
from tests.games.omnirole.test_craft import EXAMPLES
from tests.house.desk import copying, refusals
from tests.support.tables import Table

WEAPONS = {
    "vehicles": "fire:cannon",
    "air": "fire:wing-cannon",
    "naval": "fire:twin-turret",
    "space": "fire:plasma-lance",
    "mass": "attack:bows",
}


@pytest.fixture
def table(db):
    return Table("omnirole")


@pytest.mark.parametrize("form", EXAMPLES)
def test_each_example_is_fought_to_a_finish_in_the_tracker(table, form):
    referee = table.referee.client

    def battle():
        return Scene.running(table.campaign).battle

    referee.post(table.url("conflict-open"), {"sort": form})
    assert EXAMPLES[form] in referee.get(table.url("conflict-muster")).text
    for side in ("heroes", "foes"):
        referee.post(table.url("conflict-muster"), {"foe": EXAMPLES[form], "side": side})
    referee.post(table.url("conflict-begin"))
    ours, theirs = (key for key, each in battle().fighters.items() if each.craft)
    odds = referee.get(table.url("conflict-move", ours), {"move": WEAPONS[form]}).text
    assert "%" in odds
    assert "d100" in odds

    dice, confirmed = RandomDice(3), 0
    while not battle().fighters[theirs].state.fate:
        assert battle().round < 40
        wish = acting.Wish(ours, WEAPONS[form], typed={"modifier": "600"})
        if not acting.Plan(table.referee, Scene.running(table.campaign), wish).error:
            acting.perform(table.referee, wish, dice)
        while waiting := list(battle().pending):
            url = table.url("conflict-answer", waiting[0])
            assert referee.post(url, {"go": "1"}).status_code == 302
            confirmed += 1
        now = battle().round
        while battle().round == now:
            acting.end_turn(table.referee, acting.moment_of(Scene.running(table.campaign)), dice)

    assert confirmed
    assert (
        battle().fighters[theirs].state.fate in table.player.client.get(table.url("conflict")).text
    )
    referee.post(table.url("conflict-end"))
    assert not table.campaign.fights.filter(status="running")


def test_a_crafts_record_shows_its_hit_table(table):
    url = table.url("generate", "craft-record")
    page = table.referee.client.post(url, {"craft": EXAMPLES["space"]}, follow=True).text
    assert "40,000 HP" in page
    assert "Sublight drive" in page


def test_a_referees_own_craft_is_entered_in_a_form_and_offered_in_the_fight(table):
    form = copying(table, "vehicle", "armoured-car")
    assert "more than its volume" in str(refusals(form.send(name="Tankette", volume="2")))
    form.save(name="Tankette", volume="20")
    table.referee.client.post(table.url("conflict-open"), {"sort": "vehicles"})
    listed = table.referee.client.get(table.url("conflict-muster")).text
    assert "Tankette" in listed
    assert "2,000 HP" in listed
