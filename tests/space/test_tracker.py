"""A fight in space through the tracker: a company's ship, its players, and what it takes home."""

import pytest

from campaigns.conflict import acting, fleet, mustering, running, steps
from campaigns.conflict.models import Fight
from campaigns.conflict.scene import Scene
from campaigns.generators import rolling
from campaigns.roster.npcs import add_npc
from campaigns.ships.aboard import Aboard
from campaigns.shipyard.models import Blueprint
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from tests.space.duel import refit
from tests.space.voyage import commission
from tests.support.tables import Table, sheet_of

GUNNER, PILOT, SWAN, RAIDER = "1", "2", "3", "4"


@pytest.fixture
def table(classic_table):
    return classic_table


@pytest.fixture
def ship(table):
    return commission(table)


def start(table):
    table.referee.client.post(table.url("conflict-open"), {"sort": "space"})


def engage(table, **foe):
    start(table)
    table.referee.client.post(table.url("conflict-muster"), {"foe": "raider", "crew": "0", **foe})
    running.begin(table.referee, ScriptedDice([2, 2, 5, 5]))


def battle(table):
    return Scene.running(table.campaign).battle


def shoot(table, *damage):
    wish = acting.Wish(RAIDER, "attack:turret-1:beam-laser", typed={"mounts": "1"})
    return acting.perform(table.referee, wish, ScriptedDice([4, 4, *damage]))


def confirm(table, *faces):
    wish = acting.Wish(pending=next(iter(battle(table).pending)))
    return acting.perform(table.referee, wish, ScriptedDice(faces))


def test_the_ship_joins_with_its_damage_and_its_crew_at_their_stations(table, ship):
    ship.damage = {"hull": 2, "hits": {"sensors": 1}}
    ship.save()
    for name, hidden in (("Hob", False), ("Spy", True)):
        seat = add_npc(table.campaign, sheet_of("classic", name), "Hired", hidden=hidden)
        ship.crew.create(position="engineer", seat=seat)
    start(table)
    stations = {each.name: each.station for each in battle(table).fighters.values() if each.aboard}
    assert stations == {"Jorinde": "turret-gunner", "Joringel": "pilot", "Hob": "drive-engineer"}
    page = table.player.client.get(table.url("conflict")).text
    assert "Hull <b>4/6</b>" in page
    assert "Sensors damaged" in page


def test_damage_is_confirmed_can_be_undone_and_goes_home_when_the_fight_ends(table, ship):
    engage(table)
    ship.cargo.create(good="textiles", name="Textiles", tons=10, base=100)
    shoot(table, 6, 1, 1)
    steps.undo(table.referee, confirm(table, 2, 2))
    assert battle(table).fighters[SWAN].state.damage.hits == {}
    confirm(table, 3, 3)
    wish = acting.Wish(SWAN, "harm", typed={"damage": "1", "internal": "1"})
    acting.perform(table.referee, wish, ScriptedDice([]))
    confirm(table, 4, 5, 3)
    running.end(table.referee, RandomDice(1))
    ship.refresh_from_db()
    assert (ship.damage["hull"], ship.damage["hits"], ship.cargo.get().tons) == (1, {"hold": 1}, 7)
    running.resume(table.referee, Fight.objects.get(campaign=table.campaign))
    ship.refresh_from_db()
    assert (ship.damage, ship.cargo.get().tons) == ({}, 10)
    running.end(table.referee, RandomDice(1))
    assert ship.cargo.get().tons == 7


def test_players_are_offered_their_own_reactions_with_odds(table, ship):
    engage(table)
    shoot(table, 6, 6, 6)
    key = next(iter(battle(table).pending))
    page = table.other.client.get(table.url("conflict")).text
    assert "Joringel: Dodge" in page
    assert "Fire sand" not in page
    url = f"{table.url('conflict-move', PILOT)}?move=dodge:{key}"
    assert "to succeed" in table.other.client.get(url).text
    assert table.player.client.post(url, {"go": "1"}).status_code == 404
    assert (
        table.other.client.post(table.url("conflict-answer", key), {"go": "1"}).status_code == 404
    )
    table.other.client.post(url, {"go": "1", "modifier": "99"})
    assert battle(table).pending == {}


def test_players_read_an_enemy_ship_in_words(table, ship):
    engage(table)
    acting.perform(table.referee, acting.Wish(RAIDER, "harm", typed={"damage": "9"}), RandomDice(1))
    confirm(table, 3, 3)
    seen = table.player.client.get(table.url("conflict")).text + table.log_of(table.player)
    assert "Damaged" in seen
    assert not any(number in seen for number in ("11/12", "Hull 11", "8/8"))
    assert "11/12" in table.referee.client.get(table.url("conflict")).text


def test_the_referee_can_overrule_a_shot(table, ship):
    engage(table)
    acting.overrule(table.referee, shoot(table, 6, 6, 6), {"verdict": "1"}, ScriptedDice([]))
    assert battle(table).pending == {}


def test_every_move_aboard_has_a_form(table, ship):
    engage(table, range="adjacent")
    scene = Scene.running(table.campaign)
    for key in (GUNNER, PILOT, SWAN, RAIDER):
        for move in acting.moves_for(table.referee, scene, scene.battle.fighters[key]):
            plan = acting.Plan(table.referee, scene, acting.Wish(key, move.key))
            assert str(plan.error or "") == move.barred


def test_a_blueprint_joins_with_a_crew_and_another_campaigns_does_not(table, ship):
    plan = refit(table.rules, "corvette").model_dump(mode="json")
    ours = Blueprint.objects.create(campaign=table.campaign, name="Magpie", plan=plan)
    elsewhere = Table("classic")
    theirs = Blueprint.objects.create(campaign=elsewhere.campaign, name="Jay", plan=plan)
    start(table)
    url, client = table.url("conflict-muster"), table.referee.client
    assert "Magpie" in client.get(url).text
    assert client.post(url, {"blueprint": theirs.pk}).status_code == 404
    assert client.post(url, {"ship": commission(elsewhere).pk}).status_code == 404
    client.post(url, {"blueprint": ours.pk, "crew": "3", "range": "long"})
    magpie = battle(table).fighters[RAIDER]
    assert (magpie.state.hands.skill, magpie.state.hands.count, magpie.position) == (3, 18, 4)


def test_a_ship_is_in_one_fight_at_a_time_and_only_in_space(table, ship):
    start(table)
    with pytest.raises(RuleError, match="Pause or end"):
        mustering.open_fight(table.referee)
    running.pause(table.referee)
    mustering.open_fight(table.referee)
    with pytest.raises(RuleError, match="cannot join"):
        fleet.add_ship(table.referee, ship, RandomDice(1))
    running.pause(table.referee)
    start(table)
    with pytest.raises(RuleError, match="in a fight already"):
        fleet.add_ship(table.referee, ship, RandomDice(1))


def test_a_ship_can_neither_jump_nor_be_repaired_until_its_fight_ends(table, ship):
    start(table)
    with pytest.raises(RuleError, match="End that first"):
        Aboard(ship).require_peace()
    running.end(table.referee, RandomDice(1))
    Aboard(ship).require_peace()


def test_heroes_with_no_ship_of_their_own_board_one_that_joins_their_side(table):
    table.write(table.hero, skills={"piloting": 0, "comms": 3})
    start(table)
    how = {"foe": "yacht", "crew": "none", "side": "heroes"}
    table.referee.client.post(table.url("conflict-muster"), how)
    assert battle(table).fighters[GUNNER].station == "pilot"


def test_a_fantasy_campaign_has_no_space_fights(table):
    assert "Start a space fight" in table.referee.client.get(table.url("conflict")).text
    table.set_options(setting="fantasy")
    assert "Start a space fight" not in table.referee.client.get(table.url("conflict")).text
    with pytest.raises(RuleError, match="no place for"):
        mustering.open_fight(table.referee, form="space")


def test_an_encounter_is_sent_to_a_fight_at_its_range(table, ship):
    generator = rolling.offered(table.campaign)["starship"]
    result = rolling.roll(table.campaign, generator, {}, ScriptedDice([4, 5, 4, 1, 3, 4]))
    url = table.url("generated-fight", result.number, 3)
    assert url in table.referee.client.get(result.get_absolute_url()).text
    table.referee.client.post(url)
    ships = {each.name: each.position for each in battle(table).fighters.values() if each.craft}
    assert ships == {"Swan": 0, "Raider": 2}
