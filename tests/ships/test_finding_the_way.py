"""The pages say what to do next, and offer what is most likely wanted."""

import re

import pytest

from campaigns.calendar import clock
from campaigns.ships import aboard, flying, owning
from campaigns.shipyard.models import Blueprint
from rules.engine.time import DAY
from tests.company.arranging import hire
from tests.ships.arranging import (
    CR,
    ashore,
    do,
    launch,
    now,
    plotted,
    send,
    sign_on,
    trader,
    waiting,
    world,
)


def text(member, url):
    response = member.client.get(url)
    assert response.status_code == 200
    return response.content.decode()


def deck(table, route="ship", *args, member=None):
    return text(member or table.player, table.url(route, table.ship.pk, *args))


def selected(page):
    return re.search(r'<option value="([^"]*)" selected', page).group(1)


@pytest.fixture
def nowhere(afloat):
    """The map is made, but the players know none of it."""
    afloat.campaign.worlds.update(known=False, here=False)
    afloat.campaign.ships.update(world=None)
    return afloat


def test_a_trader_is_offered_first_with_what_it_costs_to_keep(classic_table):
    ashore(classic_table)
    page = text(classic_table.player, classic_table.url("ship-acquire"))
    assert selected(page) == "merchant-trader"
    # Ten staterooms at Cr2,000, twenty berths at Cr100, and 0.1% of Cr34,929,000 a year.
    assert "Keeping her costs Cr24,910.75 a month" in page


def test_a_vessels_page_leads_to_buying_it(classic_table):
    table = classic_table
    ashore(table)
    own = Blueprint.objects.create(campaign=table.campaign, name="Gull", plan=trader(table))
    for url, key in (
        (table.url("vessel-template", "yacht"), "yacht"),
        (own.get_absolute_url(), f"blueprint-{own.pk}"),
    ):
        link = re.search(r'href="([^"]*)">Get this ship', text(table.player, url)).group(1)
        assert selected(text(table.player, link)) == key


def test_no_vessel_is_for_sale_to_someone_without_a_company(classic_table):
    url = classic_table.url("vessel-template", "yacht")
    assert "Get this ship" not in text(classic_table.player, url)


def test_the_books_say_how_short_the_purse_is_in_place_of_pay(classic_table):
    launch(classic_table, purse=100_000 * CR)
    clock.advance(classic_table.campaign, 31 * DAY, None, "Waiting")
    page = deck(classic_table, "ship-books")
    assert "The purse is Cr45,537.50 short." in page
    assert ("Pay: Mortgage" in page, "Pay: Life support" in page) == (False, True)


def test_the_referee_starts_a_ship_at_an_unknown_world_and_reveals_its_neighbours(nowhere):
    assert 'name="reveal" value="1" checked' in deck(nowhere, "ship-place", member=nowhere.referee)
    url = nowhere.url("ship-place", nowhere.ship.pk)
    send(nowhere.referee, url, world=world(nowhere, "Halvard").pk, reveal="1")
    known = {each.name for each in nowhere.campaign.worlds.known()}
    assert known == {"Halvard", "Tarn", "Nightjar", "Dustbowl"}


def test_moving_a_ship_reveals_no_neighbours_unless_asked(afloat):
    url = afloat.url("ship-place", afloat.ship.pk)
    send(afloat.referee, url, world=world(afloat, "Halvard").pk)
    assert not world(afloat, "Nightjar").known


def test_a_player_neither_sees_nor_reveals_unknown_worlds_by_choosing_a_port(nowhere):
    assert "Choose her port" not in deck(nowhere)
    assert "The referee chooses it" in deck(nowhere)
    nowhere.campaign.worlds.filter(name="Halvard").update(known=True)
    assert "Nightjar" not in deck(nowhere, "ship-place")
    url = nowhere.url("ship-place", nowhere.ship.pk)
    send(nowhere.player, url, world=world(nowhere, "Nightjar").pk)
    assert now(nowhere).world is None
    send(nowhere.player, url, world=world(nowhere, "Halvard").pk, reveal="1")
    assert [each.name for each in nowhere.campaign.worlds.known()] == ["Halvard"]


def test_a_referee_with_no_map_is_sent_to_make_one(nowhere):
    nowhere.campaign.charts.all().delete()
    assert "First make a map" in deck(nowhere, member=nowhere.referee)


def test_signing_on_starts_at_the_ablest_who_does_not_hold_the_position(afloat):
    hire(afloat, afloat.company)
    afloat.company.hirelings.update(standing="serving")
    other = afloat.company.hirelings.get().seat.character
    afloat.write(other, skills={"medicine": 3})
    assert selected(deck(afloat, "ship-sign-on", "medic")) == str(other.pk)
    assert selected(deck(afloat, "ship-sign-on", "navigator")) == str(afloat.hero.pk)
    sign_on(afloat, "navigator")
    assert selected(deck(afloat, "ship-sign-on", "navigator")) == str(other.pk)


def test_a_gunner_is_shown_by_the_weapons_that_they_know(classic_table):
    launch(classic_table, **{"bay-weapons": 0})
    assert "(Bay Weapons-0)" in deck(classic_table, "ship-sign-on", "gunner")


def test_fares_that_the_crew_cannot_carry_are_folded_away_and_explained_once(afloat):
    page = deck(afloat, "ship-book", waiting(afloat).pk)
    shown, folded = page.split("What she cannot take")
    assert 'name="freight"' in shown
    assert 'name="high"' in folded
    assert page.count("Passengers need a medic") == 1
    assert "Sign on more crew" in shown


def test_the_bridge_says_where_repairs_can_be_had(afloat):
    do(afloat, owning.correct, {"damage": {"hull": 1}})
    assert "Repair and rearm" in deck(afloat)
    do(afloat, owning.place, world(afloat, "Dustbowl"))
    page = deck(afloat)
    assert "Repair and rearm" not in page
    assert "Make for a port of class A, B or C." in page


def test_no_tape_is_offered_over_a_fresh_sound_plot(afloat):
    do(afloat, flying.set_course, world(afloat, "Tarn").pk)
    assert "Buy a course tape" in deck(afloat)
    plotted(afloat)
    assert "Buy a course tape" not in deck(afloat)
    clock.advance(afloat.campaign, 31 * DAY, None, "Waiting")
    page = deck(afloat)
    assert "Buy a course tape" in page
    assert "but 1 month old" in page


def test_dry_tanks_offer_fuel_in_place_of_the_jump(afloat):
    plotted(afloat)
    do(afloat, owning.correct, {"fuel": 3})
    page = deck(afloat)
    assert "Fuel for the jump" in page
    assert afloat.url("ship-jump", afloat.ship.pk) not in page


def test_the_bridge_says_when_she_is_in_a_fight(afloat, monkeypatch):
    assert "a fight</a>" not in deck(afloat)
    monkeypatch.setattr(aboard, "FIGHTS", [lambda ship: True])
    assert "a fight</a>" in deck(afloat)


def test_a_ships_check_tells_the_referee_that_it_cannot_be_amended(afloat):
    plotted(afloat)
    url = afloat.url("card", afloat.last_card().number)
    assert "cannot be amended" in text(afloat.referee, url)
    assert "cannot be amended" not in text(afloat.player, url)


def test_a_mortgage_with_nothing_down_leaves_no_bare_sign_in_the_ledger(classic_table):
    launch(classic_table, purse=0)
    page = text(classic_table.player, classic_table.company.get_absolute_url())
    assert "bought on a mortgage" in page
    assert not re.search(r"<b>[+−] </b>", page)
