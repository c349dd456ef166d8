"""Luck, duels, employees, goods and awards, at a table."""

import pytest

from campaigns.checks import second_chances
from campaigns.checks.rolling import roll_check
from campaigns.company import hiring
from campaigns.log.audience import EVERYONE
from campaigns.log.cards import Card
from characters.checks.attempts import Attempt, Rolled
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.goods import Belongings
from rules.engine.hirelings import HirelingSort
from rules.engine.sheet import add_row
from rules.games.omnirole.combat.state import Borne, Packed, Worn
from rules.games.omnirole.game import GAME
from tests.calls.arranging import call, roll, standing
from tests.company.arranging import found
from tests.games.omnirole.making import book, person
from tests.support.tables import Table

STRENGTH = "attribute:strength"


@pytest.fixture
def table(db):
    table = Table("omnirole")
    for hero in (table.hero, table.other_hero):
        table.write(hero, **person(luck=4).dump() | {"name": hero.name})
        hero.refresh_from_db()
    return table


def sheet_of(hero):
    hero.refresh_from_db()
    return hero.sheet()


@pytest.mark.parametrize(
    ("first", "offer", "second", "total", "spent"),
    [
        ([40], "better", [30], 90, 2),
        ([40], "new", [30], 80, 1),
        ([11, 5], "better", [99, 2], 151, 4),
    ],
)
def test_luck_repeats_a_roll_once(table, first, offer, second, total, spent):
    attempt = Attempt(table.hero, STRENGTH, {})
    entry = roll_check(table.player, attempt, ScriptedDice(first), EVERYONE)
    second_chances.take(table.player, entry.number, {"offer": offer}, ScriptedDice(second))
    assert Rolled.load(Card.of(entry).data["rolled"]).result.total == total
    assert sheet_of(table.hero).luck_spent == spent
    with pytest.raises(RuleError, match="no longer open"):
        second_chances.take(table.player, entry.number, {"offer": "new"}, ScriptedDice([50]))


def test_a_duel_goes_to_the_higher_total_and_equals_roll_again(table):
    made = call(table, "opposed", skill=STRENGTH)
    for place, face in [(0, 30), (1, 30), (0, 23), (1, 20)]:
        roll(table, made, place, [face])
    progress = standing(table, made).progress()
    assert (progress.verdict, progress.reason) == ("Jorinde wins.", "73 to 70, a span of 3.")


def test_an_award_is_general_experience_and_brings_luck_back(table):
    table.write(table.hero, luck_spent=3, raised={"skill:sword": True})
    assert table.referee.client.get(table.url("experience")).status_code == 200
    table.referee.client.post(table.url("experience"), {"adventure": 8, "award": 1})
    sheet = sheet_of(table.hero)
    assert (sheet.experience, sheet.luck_spent, sheet.raised) == (8, 0, {})


def test_an_employees_first_reaction_is_their_loyalty(table):
    sort = table.rules.get(HirelingSort, "ordinary-employee")
    order = {"skill": "riding:Horse", "level": 5, "wage": 100}
    seat = table.campaign.heroes().get(character=table.hero)
    groom = hiring.offer(found(table), None, sort, seat, order, ScriptedDice(()), settled=False)
    trials = {trial.slug: trial for trial in hiring.hirelings_in(table.campaign).trials}
    for slug, faces, loyalty, where in [
        ("offer", [80], 80, "serving"),
        ("loyalty", [19, 3], 77, "serving"),
        ("reward", [23, 6], 83, "serving"),
        ("loyalty", [11, 90, 1], 83, "gone"),
    ]:
        situation = read_answer(trials[slug].situation(table.rules), {})
        hiring.put_to_trial(groom, None, trials[slug], situation, ScriptedDice(faces))
        groom.refresh_from_db()
        assert (groom.morale, groom.standing) == (loyalty, where)


def test_goods_change_hands_whole():
    goods, giver, taker = GAME.feature(Belongings), person(), person()
    add_row(giver.combat.weapons, Borne(weapon="sword", broken=True))
    add_row(giver.combat.armor, Worn(armor="chain-mail", damage=3))
    add_row(giver.combat.kit, Packed(name="Torch", number=3, grams=500))
    held = giver.copied().combat
    for lot in goods.lots(giver):
        goods.take(giver, lot)
        goods.give(book(), taker, lot)
    assert (goods.lots(giver), taker.combat) == ([], held)
