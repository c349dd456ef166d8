import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.calendar import annals, clock, committing, demo, periods, undoing
from campaigns.checks import amending
from campaigns.company import boons
from campaigns.extensions import errands_of
from campaigns.log import posting
from campaigns.log.cards import Card
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.downtime import Downtime
from rules.engine.errors import RuleError
from rules.engine.time import DAY
from tests.calendar.helpers import BEST, PLAIN, WORST, begin, choose, found, sheet, spend
from tests.company.arranging import hire
from tests.support.races import race
from tests.support.tables import HTMX, Table, sheet_of

START = "Day 1 of Spring, year 1, 08:00"


def test_a_player_has_an_errand_until_they_choose(table):
    period = begin(table)
    (errand,) = errands_of(table.player)
    assert errand.text == "Jorinde has a season to spend"
    assert "Forge a Bond" in table.player.client.get(errand.url).text
    table.player.client.post(f"{errand.url}dwell/", {"choose": "1"})
    assert (errands_of(table.player), len(errands_of(table.other))) == ([], 1)
    committing.commit(period, table.referee)
    assert errands_of(table.other) == []


def test_a_season_to_spend_has_a_button_on_every_page(table):
    begin(table)
    assert "calls-ready" in table.player.client.get(table.url("bell")).text


def test_the_referee_is_told_when_all_have_chosen_and_when_a_years_event_is_due(table):
    def waiting():
        return [errand.text for errand in errands_of(table.referee)]

    period = begin(table)
    choose(table, period, "dwell")
    assert waiting() == []
    choose(table, period, "dwell", hero=table.other_hero)
    assert waiting() == ["Everyone has chosen: commit the season"]
    committing.commit(period, table.referee)
    clock.advance(table.campaign, 270 * DAY, None, "Years")
    assert waiting() == ["The heroes: the event of year 1 is due"]
    table.referee.client.post(table.url("time-annual", 0, 1), {"event": "under-attack"})
    assert waiting() == []


def test_the_preview_tells_of_wages_that_an_empty_purse_leaves_owed(table):
    hire(table, found(table), "specialist")
    wages = committing.preview(begin(table), table.referee)["wages"]
    assert wages == ["Specialist is left owed 3 Treasure."]


def test_odds_come_before_the_roll_and_a_roll_cannot_be_taken_back(table):
    period = begin(table)
    url = table.url("time-activity", period.pk, table.hero.pk, "resupply")
    assert "to succeed" in table.player.client.post(url, {}, headers=HTMX).text
    for _ in range(2):
        assert table.player.client.post(url, {"choose": "1", "key": "a"}).status_code == 200
    again = table.player.client.post(url, {"choose": "1", "key": "b"})
    assert "has rolled already" in again.text
    with pytest.raises(RuleError, match="rolled already"):
        choose(table, period, "dwell")
    assert table.campaign.log.filter(kind="check").count() == 1


def test_a_refused_choice_keeps_what_was_typed(table):
    table.write(table.hero, treasure=0)
    url = table.url("time-activity", begin(table, "month").pk, table.hero.pk, "go-to-market")
    page = table.player.client.post(url, {"choose": "1", "ware": "Golden goose", "price": "9"})
    assert (page.status_code, "Golden goose" in page.text) == (422, True)
    assert "costs 9 Treasure" in page.text


def test_the_preview_changes_nothing_and_is_what_gets_committed(table):
    table.write(table.hero, **PLAIN)
    period = begin(table)
    choose(table, period, "resupply", BEST)
    entries = table.campaign.log.count()
    previewed = committing.preview(period, table.referee)["parts"]
    assert (sheet(table.hero).supply, clock.now(table.campaign)) == (0, START)
    assert table.campaign.log.count() == entries
    assert committing.commit(period, table.referee).card.data["parts"] == previewed
    assert [part["title"] for part in previewed] == ["Resupply", "Dwell"]
    assert sheet(table.hero).supply == 4
    assert clock.now(table.campaign) == "Day 1 of Summer, year 1, 08:00"


def test_a_choice_made_after_the_preview_sends_the_referee_back_to_it(table):
    period = begin(table)
    url = table.url("time-commit", period.pk)
    seen = table.referee.client.get(url).context["period"].version
    choose(table, period, "hearten")
    page = table.referee.client.post(url, {"version": seen})
    assert ("Hearten" in page.text, clock.now(table.campaign)) == (True, START)


def test_the_referees_amendment_of_a_roll_counts(table):
    table.write(table.hero, **PLAIN)
    period = begin(table)
    card = choose(table, period, "resupply", WORST).rolls.get().card
    amending.amend(table.referee, Card.of(card), {"modifier": "24"})
    committing.commit(period, table.referee)
    assert sheet(table.hero).supply == 4


def test_an_activity_that_no_longer_fits_falls_through_whole(table):
    table.write(table.hero, treasure=6)
    period = begin(table)
    choose(table, period, "raise-standing")
    table.write(table.hero, treasure=5)
    (part, _) = committing.commit(period, table.referee).card.data["parts"]
    assert (part["title"], sheet(table.hero).standing) == ("Dwell", {})
    assert "fell through" in part["lines"][0]


def test_a_hero_who_is_elsewhere_has_other_choices(table):
    period = begin(table, **{f"apart-{table.hero.pk}": "travelling"})
    choose(table, period, "depart", name="Bremen")
    with pytest.raises(RuleError, match="Only when travelling"):
        choose(table, period, "depart", hero=table.other_hero, name="Bremen")


def test_a_sanctuary_needs_everyone_and_then_grants_a_second_roll(table):
    company = found(table)
    for heroes in ([table.hero], [table.hero, table.other_hero]):
        assert not company.boons.exists()
        period = begin(table, place="Robbers' House")
        for hero in heroes:
            choose(table, period, "open-new-sanctuary", hero=hero)
        committing.commit(period, table.referee)
    assert company.boons.get().name == "Robbers' House"
    assert choose(table, begin(table), "heal-corruption", BEST * 2).rolls.count() == 2


def test_undo_restores_sheets_company_and_clock_and_keeps_the_dice(table):
    company, before = found(table), sheet(table.hero)
    period = begin(table)
    choose(table, period, "resupply", BEST)
    choose(table, period, "write-a-song", hero=table.other_hero, name="The Ass's Lament")
    passage = committing.commit(period, table.referee)
    clock.advance(table.campaign, 360 * DAY, None, "A year")
    assert (sheet(table.hero).age, company.boons.kept().count()) == (before.age + 1, 1)
    undoing.undo(passage, table.referee)
    assert (sheet(table.hero), company.boons.kept().count()) == (before, 0)
    assert (clock.now(table.campaign), periods.open_period(table.campaign)) == (START, period)
    with pytest.raises(RuleError, match="rolled already"):
        choose(table, period, "resupply", BEST)


def test_undo_is_refused_whole_when_a_sheet_has_moved_on(table):
    passage = spend(table, "name-an-heir", name="Hans")
    table.write(table.hero, aspects={**sheet(table.hero).aspects, "spiritual": -4})
    with pytest.raises(RuleError, match="Jorinde's sheet stands in the way"):
        undoing.undo(passage, table.referee)
    assert clock.now(table.campaign) != START


def test_the_epilogue_passes_play_to_the_heir_and_undo_takes_it_back(table):
    company = found(table)
    table.set(requires_approval=True)
    spend(table, "name-an-heir", name="Hans")
    passage = spend(table, "write-your-epilogue", name="a sage")

    def cast():
        return [str(s) for s in company.heroes()], [str(s) for s in table.campaign.npcs()]

    assert cast() == (["Joringel", "Hans"], ["Jorinde"])
    heir = table.campaign.heroes().last().character
    elder = table.campaign.npcs().get().character
    assert heir.owner == table.player.user
    assert [c.bond for c in heir.sheet().connections.values() if c.npc == elder.pk] == ["patron"]
    undoing.undo(passage, table.referee)
    assert cast() == (["Jorinde", "Joringel"], [])
    committing.commit(passage.period, table.referee)
    assert table.campaign.heroes().last().character == heir


def test_a_timed_check_lets_its_time_pass_once(table):
    url = table.url("time-moment", table.hero.pk, "negotiate") + "?subject=aspect:social"
    table.write(table.hero, **PLAIN)
    table.referee.client.post(url, {"roll": "1", "faces": "4 4 4 4"})
    card = table.last_card()
    assert "They agree" in table.log_of(table.player)
    assert "Let 15 minutes pass" not in table.player.client.get(Card.of(card).url).text
    assert "Let 15 minutes pass" in table.referee.client.get(Card.of(card).url).text
    for _ in range(2):
        table.referee.client.post(table.url("time-accept", card.number))
    assert clock.now(table.campaign) == "Day 1 of Spring, year 1, 08:15"


def test_any_card_that_gives_its_seconds_offers_them(table):
    card = posting.post(table.campaign, "news", {"text": "They search.", "seconds": 3600})
    clock.accept(table.campaign, card, table.referee.user)
    assert clock.now(table.campaign) == "Day 1 of Spring, year 1, 09:00"


def test_setting_the_date_ages_nobody(table):
    age = sheet(table.hero).age
    table.referee.client.post(table.url("time-date"), {"year": 1812, "day": 360, "hour": 23})
    assert clock.now(table.campaign) == "Day 90 of Winter, year 1812, 23:00"
    assert (sheet(table.hero).age, annals.bands(table.campaign)[0].year) == (age, 1812)


def test_a_company_has_one_event_a_year_and_undo_gives_back_what_it_took(table):
    company = found(table)
    boons.add(company, None, "holding", "The Mill")
    event = "a-personal-tragedy/a-holding-lost"
    passage = annals.hold_event(table.referee, company.pk, 1, event, RandomDice(1))
    assert not company.boons.kept().exists()
    with pytest.raises(RuleError, match="has had its event"):
        annals.hold_event(table.referee, company.pk, 1, "", RandomDice(1))
    undoing.undo(passage, table.referee)
    assert (company.boons.kept().count(), annals.bands(table.campaign)[0].year) == (1, 1)


def test_a_famine_that_lingers_is_offered_as_next_years_event(table):
    famine = "a-natural-disaster/famine"
    annals.hold_event(table.referee, 0, 1, famine, ScriptedDice([20]))
    clock.advance(table.campaign, 360 * DAY, None, "A year")
    assert annals.choice_field(table.campaign, annals.band_of(table.campaign, 0)).default == famine


def test_the_time_page_asks_no_more_for_more_heroes(table):
    period = begin(table)
    counts = []
    for hero in (table.hero, table.add_hero(table.other, sheet_of("aspects", "Hans"))):
        choose(table, period, "resupply", BEST, hero=hero)
        table.referee.client.get(table.url("time"))
        with CaptureQueriesContext(connection) as queries:
            table.referee.client.get(table.url("time"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_demo_has_a_month_behind_it_and_a_period_open(any_table):
    demo.dress(any_table.referee, RandomDice(1))
    has_downtime = any_table.game.feature(Downtime) is not None
    assert ("Day 31" in any_table.player.client.get(any_table.url("table")).text) == has_downtime
    assert bool(periods.open_period(any_table.campaign)) == has_downtime


def test_two_commits_at_once_pass_one_season(committed):
    table = Table()
    begin(table)
    commits = [periods.open_period(table.campaign) for _ in range(2)]
    results = race(*(lambda p=p: committing.commit(p, table.referee) for p in commits))
    assert sum(isinstance(result, RuleError) for result in results) == 1
    assert clock.now(table.campaign) == "Day 1 of Summer, year 1, 08:00"
