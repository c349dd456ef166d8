"""The book's example: a chance of 60, failed with an 80, takes 20 from the next to try."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules.games.universe.game import GAME
from rules.games.universe.tasks.kinds import Task
from rules.games.universe.tasks.retrying import RULE, is_task
from tests.games.universe.people import book, person
from tests.support.tables import Table

SUBJECT = "?subject=skill:streetwise"
BARRED = "has failed at this"


@pytest.fixture
def table(db):
    table = Table("universe")
    table.set(allows_table_dice=True)
    for hero in (table.hero, table.other_hero):
        table.write(hero, **person().dump() | {"name": hero.name})
    return table


def roll(table, member, hero, face, **more):
    typed = {"roll": "1", "audience": "everyone", "base": "60", "faces": str(face), **more}
    member.client.post(table.url("table-check", hero.pk) + SUBJECT, typed)


def form(table, member, hero):
    return member.client.get(table.url("table-check", hero.pk) + SUBJECT).text


def test_a_failure_warns_its_roller_and_offers_the_penalty_to_the_next(table):
    assert RULE in form(table, table.player, table.hero)
    roll(table, table.player, table.hero, 80)
    own, other = form(table, table.player, table.hero), form(table, table.other, table.other_hero)
    assert f"Jorinde {BARRED}" in own
    assert "The same task" not in own
    assert BARRED not in other
    assert 'name="earlier" value="20"> The same task that Jorinde failed (−20)' in other


def test_failures_add_up_until_someone_succeeds(table):
    third = table.add_hero(table.player, person())
    roll(table, table.player, table.hero, 80)
    roll(table, table.other, table.other_hero, 45, earlier="20")
    assert "Jorinde and Joringel failed (−25)" in form(table, table.player, third)
    roll(table, table.player, third, 35, earlier="25")
    assert BARRED not in form(table, table.player, table.hero)


def test_a_secret_failure_is_not_given_away(table):
    roll(table, table.player, table.hero, 80, audience="referee")
    assert BARRED not in form(table, table.player, table.hero)
    assert BARRED in form(table, table.referee, table.hero)


def test_yesterday_s_failure_is_forgotten(table):
    roll(table, table.player, table.hero, 80)
    table.campaign.log.update(created=timezone.now() - timedelta(days=1))
    assert BARRED not in form(table, table.player, table.hero)


def test_bets_and_weapons_may_be_tried_again():
    bet = next(task for task in book().all(Task) if task.formula == "gambling")
    for key in (f"task:{bet.slug}", "skill:handguns"):
        assert not is_task(book(), GAME.checks.subject(book(), person(), key))
