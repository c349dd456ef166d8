"""Courage, rerolls and linked tests, at a table."""

import pytest

from campaigns.checks import amending
from campaigns.extensions import game_session_started
from campaigns.log.audience import REFEREES
from campaigns.log.cards import Card
from rules.engine.errors import RuleError
from tests.calls.arranging import call, result, roll, standing
from tests.games.coda.playing import STRENGTH, become, plain_table, rolled, sheet_of, take
from tests.support.tables import HTMX


@pytest.fixture
def table(db):
    return plain_table()


def test_courage_turns_a_failure_into_the_books_marginal_success(table):
    entry = rolled(table, [4, 4], target=17, modifier=6)
    url = table.url("second-chance", entry.number)
    assert "Spend 1 Courage for +3" in table.player.client.get(Card.of(entry).url).text
    assert "Spend 1 Courage" not in table.other.client.get(Card.of(entry).url).text
    for _ in range(2):
        table.player.client.post(url, {"offer": "courage", "key": "once"}, headers=HTMX)
    assert "Marginal Success" in table.log_of(table.other)
    assert sheet_of(table.hero).courage_spent == 1


@pytest.mark.parametrize(("traits", "most"), [([], 4), (["courageous"], 6), (["craven"], 2)])
def test_a_test_takes_only_so_much_courage(table, traits, most):
    become(table, table.hero, traits=traits, raised={"courage": 9})
    entry = rolled(table, [1, 2])
    assert [take(table, entry).total for _ in range(most)][-1] == 3 + 3 * most
    with pytest.raises(RuleError, match="no longer open"):
        take(table, entry)


def test_courage_runs_out_and_an_ability_adds_to_each_point(table):
    become(table, table.hero, {"Stealth": 1}, ["rogue-lurker"], courage_spent=1)
    entry = rolled(table, [1, 2], "skill:stealth")
    assert [take(table, entry).total for _ in range(2)] == [9, 14]
    with pytest.raises(RuleError, match="no longer open"):
        take(table, entry)


def test_an_old_roll_or_an_unseen_one_cannot_be_changed(table):
    old, _ = rolled(table, [1, 2]), rolled(table, [1, 2])
    with pytest.raises(RuleError, match="has rolled again since"):
        take(table, old)
    url = table.url("second-chance", rolled(table, [1, 2], to=REFEREES).number)
    assert table.player.client.post(url, {"offer": "courage"}).status_code == 404
    assert sheet_of(table.hero).courage_spent == 0


def test_a_reroll_keeps_the_better_throw_survives_amendment_and_returns_next_session(table):
    become(table, table.hero, {"Stealth": 1}, ["rogue-guile", "favor-of-fortune"], "rogue")
    entry = rolled(table, [2, 3], "skill:stealth")
    assert take(table, entry, "ability-rogue-guile--0", [6, 6, 1]).total == 13 + 1 + 2
    assert take(table, entry, "edge-favor-of-fortune--0", [1, 1]).total == 16
    amending.amend(table.referee, Card.of(entry), {"modifier": "1"})
    assert take(table, entry).total == 20
    with pytest.raises(RuleError, match="no longer open"):
        take(table, rolled(table, [2, 3], "skill:stealth"), "ability-rogue-guile--0")
    game_session_started.send(None, campaign=table.campaign)
    assert sheet_of(table.hero).abilities["1"].used == 0


def test_an_opposed_tie_goes_to_the_first_named_until_courage_is_spent(table):
    made = call(table, "opposed", skill=STRENGTH)
    for place in (0, 1):
        roll(table, made, place, [3, 4])
    progress = standing(table, made).progress()
    assert (progress.verdict, progress.reason) == ("Jorinde wins.", "Marginal Success: 7 to 7.")
    url = table.url("call-second-chance", made.pk, 1)
    assert url in table.other.client.get(Card.of(made.card).url).text
    table.other.client.post(url, {"offer": "courage"})
    assert standing(table, made).progress().verdict == "Joringel wins."
    assert sheet_of(table.other_hero).courage_spent == 1


@pytest.mark.parametrize(("faces", "aid"), [([1, 3], 0), ([2, 3], 1), ([5, 6], 2), ([6, 6, 4], 3)])
def test_helpers_roll_five_easier_and_add_to_the_leader(table, faces, aid):
    made = call(table, "aided", skill=STRENGTH)
    roll(table, made, 0, faces)
    roll(table, made, 1, [4, 4])
    assert result(table, made, 1).total == 8 + aid


def test_an_extended_test_gathers_successes_stage_by_stage(table):
    made = call(table, "extended", skill=STRENGTH, difficulty="routine", tests=2, failures=1)
    for faces, awaited in [([2, 3], [0]), ([1, 2], [0]), ([4, 4], [1])]:
        roll(table, made, 0, faces)
        assert standing(table, made).progress().awaited == awaited
    roll(table, made, 1, [3, 4])
    progress = standing(table, made).progress()
    assert (progress.success, progress.reason) == (True, "20 of 20.")


def test_an_extended_test_is_ruined_by_too_many_failures(table):
    made = call(table, "extended", table.hero, skill=STRENGTH, failures=0)
    roll(table, made, 0, [1, 2])
    assert standing(table, made).progress().success is False
