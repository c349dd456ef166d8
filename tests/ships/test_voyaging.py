import re
from html import unescape

import pytest

from campaigns.atlas import whereabouts
from campaigns.ships import carrying, flying, owning
from rules.engine import hexes
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.time import DAY, HOUR
from tests.ships.arranging import (
    CR,
    do,
    jump,
    now,
    plotted,
    purse,
    send,
    sign_on,
    stocked,
    waiting,
    world,
)


def test_the_bridge_opens_the_map_at_the_ships_own_range(afloat):
    bridge = afloat.player.client.get(afloat.ship.get_absolute_url()).text
    link = unescape(re.search(r'href="([^"]+)">Look at the map', bridge)[1])
    course = afloat.player.client.get(link).context["picture"].course
    assert (course.start.name, course.jump, len(course.reach)) == ("Halvard", 1, 7)


def test_a_jump_burns_fuel_moves_the_clock_and_the_company_and_delivers(afloat):
    sign_on(afloat, "medic", "steward")
    do(afloat, carrying.book, waiting(afloat).pk, {"freight": 40, "high": 1, "middle-shared": 2})
    plotted(afloat)
    money, moment = purse(afloat), now(afloat).now
    jump(afloat)
    aboard = now(afloat)
    assert whereabouts.here(afloat.campaign) == aboard.world == world(afloat, "Tarn")
    assert (aboard.ship.fuel, aboard.bookings) == (24 - 20 - 1, [])
    assert purse(afloat) - money == (40_000 + 10_000 + 13_000) * CR
    out_and_in = (6 * 60 + 17 + 5 * 60 + 53) * 60
    assert aboard.now - moment == pytest.approx(184 * HOUR + out_and_in, abs=60)
    assert "Accurate jump" in afloat.log_of(afloat.spectator)


def test_bookings_for_another_world_stay_aboard_unpaid(afloat):
    do(afloat, carrying.book, waiting(afloat).pk, {"freight": 5})
    plotted(afloat, "Dustbowl")
    money = purse(afloat)
    jump(afloat)
    assert (purse(afloat), now(afloat).room("hold").used) == (money, 5)


def misjump(table, parsecs, heading):
    plotted(table, faces=(1, 1))
    jump(table, [6, 6, 6, 6, *[1] * 6, 1, parsecs, heading, 1, 1, 6, 6])


def test_a_bad_plot_flings_the_ship_into_empty_space(afloat):
    misjump(afloat, 2, 4)
    aboard = now(afloat)
    assert (aboard.world, aboard.ship.adrift, aboard.ship.damage) == (
        None,
        "0305",
        {"structure": 1},
    )
    assert whereabouts.here(afloat.campaign) is None
    assert [each.name for _, each in aboard.in_range] == ["Tarn"]
    assert "Adrift in hex 0305" in afloat.player.client.get(afloat.ship.get_absolute_url()).text


def test_a_misjump_onto_an_unknown_world_reveals_it(afloat):
    misjump(afloat, 1, 1)
    assert now(afloat).world.name == "Nightjar"


@pytest.mark.parametrize("start", ["1520", "1620"])
def test_a_misjump_goes_its_whole_distance_in_six_different_ways(start):
    ends = {flying.flung(start, heading, 9, 32, 40) for heading in range(1, 7)}
    assert [hexes.distance(start, end) for end in ends] == [9] * 6
    assert flying.flung(start, 1, 36, 32, 40) == start[:2] + "01"


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"fuel": 19}, "burns 20 tons"),
        ({"plotted": None}, "Plot the jump"),
        ({"damage": {"hits": {"j-drive": 2}}}, "too badly damaged"),
    ],
)
def test_a_ship_that_is_not_ready_does_not_jump(afloat, changes, refusal):
    plotted(afloat)
    do(afloat, owning.correct, changes)
    with pytest.raises(RuleError, match=refusal):
        jump(afloat)


@pytest.mark.parametrize("name", ["Farside", "Nightjar"])
def test_no_course_is_set_for_a_far_or_unknown_world(afloat, name):
    with pytest.raises(RuleError, match="beyond the range"):
        do(afloat, flying.set_course, world(afloat, name).pk)


def test_a_course_tape_is_a_sound_plot_for_one_world(afloat):
    do(afloat, flying.set_course, world(afloat, "Tarn").pk)
    money = purse(afloat)
    do(afloat, flying.buy_tape)
    assert (money - purse(afloat), now(afloat).ship.plot_is_good) == (1000 * CR, True)
    do(afloat, flying.set_course, world(afloat, "Dustbowl").pk)
    assert now(afloat).ship.plotted is None


def test_the_jump_page_shows_its_odds_and_a_repeated_click_jumps_once(afloat):
    plotted(afloat)
    url = afloat.url("ship-jump", afloat.ship.pk)
    assert "Misjump" in afloat.player.client.get(url).text
    answers = [send(afloat.player, url, key="once").status_code for _ in range(2)]
    assert (answers, now(afloat).ship.call) == ([200, 204], 2)


def test_fuel_is_paid_for_skimmed_and_refined(afloat):
    do(afloat, owning.correct, {"fuel": 0})
    money, moment = purse(afloat), now(afloat).now
    do(afloat, flying.refuel, "refined", 4, RandomDice())
    do(afloat, flying.refuel, "gas-giant", 20, ScriptedDice([5]))
    assert (money - purse(afloat), now(afloat).ship.unrefined) == (2000 * CR, 20)
    with pytest.raises(RuleError, match="room for 0 tons"):
        do(afloat, flying.refuel, "refined", 1, RandomDice())
    do(afloat, flying.refine, RandomDice())
    assert (now(afloat).ship.unrefined, now(afloat).now - moment) == (0, (5 + 12) * HOUR)


@pytest.mark.parametrize(
    ("counts", "refusal"),
    [
        ({"freight": 76}, "has 75 free"),
        ({"freight": 1, "high": 5}, "stewards can serve 4 high"),
        ({"middle": 10}, "only 9"),
        ({"high": 1, "middle": 9}, "has 8 free"),
        ({"high-shared": 1}, "2 at a time"),
        ({"low": 21}, "has 20 free"),
        ({"mail": 1}, "gunner"),
    ],
)
def test_a_booking_that_does_not_fit_is_refused_whole(afloat, counts, refusal):
    sign_on(afloat, "medic", "steward")
    stocked(afloat, 10)
    with pytest.raises(RuleError, match=refusal):
        do(afloat, carrying.book, waiting(afloat).pk, counts)
    assert now(afloat).bookings == []


def test_traffic_stands_until_the_ship_waits_three_days(afloat):
    traffic, moment = waiting(afloat), now(afloat).now
    url = afloat.url("ship-ask-around", afloat.ship.pk)
    send(afloat.player, url)
    assert traffic in afloat.ship.traffic.all()
    send(afloat.player, url, wait="1")
    assert {each.rolled - moment for each in afloat.ship.traffic.all()} == {3 * DAY}


def test_a_charter_pays_at_once_and_takes_the_whole_ship(afloat):
    money = purse(afloat)
    do(afloat, carrying.charter, 1)
    assert purse(afloat) - money == (85 * 900 + 10 * 9000 + 20 * 900) * CR
    with pytest.raises(RuleError, match="under charter"):
        do(afloat, carrying.book, waiting(afloat).pk, {"freight": 1})


def test_a_fine_becomes_a_bill(afloat):
    sentence = next(each for each in now(afloat).voyages.affairs if each.slug == "sentence")
    values = {"crime": "assault", "plea": 5}
    do(afloat, flying.conduct, sentence, None, values, ScriptedDice([1, 1, 4]))
    assert afloat.ship.bills.get(sort="fines").amount == 4000 * CR
