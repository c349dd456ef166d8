import pytest

from campaigns.calendar import clock, committing, undoing
from campaigns.company import treasury
from campaigns.seats.seating import seat_npc
from rules.engine.time import DAY, HOUR
from rules.games.classic.sheet import ClassicSheet
from tests.calendar.helpers import begin, found, sheet, spend


@pytest.fixture
def table(classic_table):
    """Social Standing 7 lives comfortably, at Cr75 a month."""
    classic_table.write(classic_table.hero, **ClassicSheet(name="Jorinde", cash=100_00).dump())
    return classic_table


def let_pass(table, seconds):
    return clock.advance(table.campaign, seconds, None, "Time passes")


def test_living_falls_due_as_a_month_ends_and_a_shortfall_is_debt(table):
    let_pass(table, 29 * DAY)
    assert sheet(table.hero).cash == 100_00
    let_pass(table, 31 * DAY)
    assert (sheet(table.hero).cash, sheet(table.hero).debt) == (0, 50_00)


def test_a_year_brings_a_birthday_and_a_pension(table):
    table.write(table.hero, service={"pension": 10_000_00}, upkeep={"lifestyle": "poor"})
    let_pass(table, 365 * DAY)
    assert (sheet(table.hero).age, sheet(table.hero).cash) == (19, (10_100 - 12 * 12) * 100)


def test_living_costs_can_be_turned_off(table):
    table.set_options(living_costs=False)
    let_pass(table, 60 * DAY)
    assert sheet(table.hero).cash == 100_00


def test_psi_returns_a_point_an_hour_after_the_third(table):
    table.write(table.hero, psionics={"strength": 9, "spent": 6})
    let_pass(table, 5 * HOUR)
    assert sheet(table.hero).psionics.points == 5


def test_an_active_hero_heals_a_point_a_day_and_a_resting_one_throws_the_previewed_dice(table):
    table.write(table.hero, damage={**sheet(table.hero).damage, "strength": 6})
    let_pass(table, 2 * DAY)
    assert sheet(table.hero).damage["strength"] == 4
    period = begin(table, "day")
    period.pursuits.update(activity="rest")
    previewed = committing.preview(period, table.referee)["parts"]
    assert committing.commit(period, table.referee).card.data["parts"] == previewed
    assert sheet(table.hero).damage["strength"] < 4


def test_a_month_is_four_weeks_of_training(table):
    table.write(table.hero, skills={"admin": 1})
    spend(table, "train-a-skill", unit="month", skill="admin")
    # Level 2 takes 1 + 2 weeks, which leaves one towards level 3.
    assert (sheet(table.hero).skills, sheet(table.hero).training) == ({"admin": 2}, {"admin": 1})


def test_wages_follow_the_clock_and_are_undone_with_it(table):
    company = found(table)
    treasury.receive(company, None, 100_00, [], "Loot")
    porter = seat_npc(table.campaign, ClassicSheet(name="Porter"), "Hired")
    company.hirelings.create(seat=porter, role="Porter", wage=30_00, standing="serving")
    period = begin(table, "season")
    assert "pays Cr90 in wages" in committing.preview(period, table.referee)["wages"][0]
    passage = committing.commit(period, table.referee)
    assert table.campaign.companies.get().purse == 10_00
    undoing.undo(passage, table.referee)
    assert (table.campaign.companies.get().purse, sheet(table.hero).debt) == (100_00, 0)
