import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.log.cards import Card
from characters import revisions
from characters.checks.attempts import Rolled
from rules.rulesets import default_ruleset
from tests.support.tables import HTMX

JEREMIAH = {
    "aspects": {"physical": 3},
    "characteristics": {"stamina": 3},
    "skills": {"unarmed-combat": 1},
    "competencies": {"1": {"name": "Greco-Roman Wrestling", "area": "unarmed-combat", "level": 1}},
}


@pytest.fixture
def wrestle(table):
    table.write(table.hero, **JEREMIAH)
    table.set(allows_table_dice=True)
    url = f"{table.url('table-check', table.hero.pk)}?subject=competency:1"
    return lambda **typed: table.player.client.post(url, typed, headers=HTMX)


def test_the_books_wrestler_succeeds_in_style_and_the_card_says_why(table, wrestle):
    wrestle(roll="1", difficulty="difficult", faces="3 4 4 6")
    card = table.log_of(table.other, kind="check")
    for shown in ("Total 21", "Succeed in Style", "Physical <b>+3", "Difficult <b>−4", "75%"):
        assert shown in card
    assert card.count('data-sides="7"') == 4
    assert "Real dice" in card


def test_the_odds_show_before_the_roll_and_log_nothing(table, wrestle):
    # +8 −4 needs 12 on 4d7, and 326 of its 2,401 throws are 11 or less.
    assert "exactly 2075/2401" in wrestle(difficulty="difficult").text
    assert table.last_card().kind == "news"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"faces": "3 4 4"}, "needs more dice"),
        ({"faces": "3 4 4 6 1"}, "takes 4 of the 5"),
        ({"faces": "3 4 4 8"}, "cannot show 8"),
        ({"difficulty": "absurd"}, "choose one of those offered"),
        ({"audience": "nobody"}, "Choose who sees it"),
    ],
)
def test_a_bad_check_is_explained_and_not_rolled(table, wrestle, typed, reason):
    response = wrestle(roll="1", **typed)
    assert response.status_code == 422
    assert reason in response.text
    assert table.last_card().kind == "news"


def test_real_dice_need_the_referees_leave(table, wrestle):
    table.set(allows_table_dice=False)
    assert "the server rolls" in wrestle(roll="1", faces="7 7 7 7").text
    assert table.say(table.player, "1d6", faces="6").status_code == 422


def test_a_retry_shows_the_first_roll_again(table, wrestle):
    wrestle(roll="1", key="k", faces="1 1 1 1")
    assert "Total 12" in wrestle(roll="1", key="k", faces="7 7 7 7").text
    assert table.campaign.log.filter(kind="check").count() == 1


def test_a_check_for_the_referee_alone_is_not_shown_to_its_roller(table, wrestle):
    for _ in range(2):
        assert "Total" not in wrestle(roll="1", key="k", audience="referee").text
    assert "Wrestling" in table.log_of(table.referee)
    assert "Wrestling" not in table.log_of(table.player)


def test_an_amendment_keeps_the_dice_and_the_sheet_and_options_of_the_roll(table, wrestle):
    wrestle(roll="1", difficulty="difficult", faces="3 4 4 6")
    card = table.last_card()
    table.write(table.hero, aspects={"physical": -2})
    table.set_options(dice="d20")
    typed = {"difficulty": "formidable", "modifier": "1", "advantage": "advantage"}
    table.referee.client.post(table.url("amend", card.number), typed)
    card.refresh_from_db()
    result = Rolled.load(Card.of(card).data["rolled"]).result
    assert [die.face for die in result.dice] == [3, 4, 4, 6]
    assert (result.total, result.outcome.slug) == (17 + 8 - 10 + 1, "tie")
    assert card.data["rolled"]["result"]["total"] == 21
    assert "As rolled: 21, Succeed in Style" in table.log_of(table.other)


def test_a_check_makes_no_rules_queries(table, wrestle):
    wrestle(roll="1")
    with CaptureQueriesContext(connection) as queries:
        wrestle(roll="1")
    assert not [q for q in queries if "rules_entry" in q["sql"] or "rules_pack" in q["sql"]]


def test_a_check_away_from_a_table_is_shown_and_not_logged(table):
    sheet = table.game.sheet.load({"name": "Jeremiah", **JEREMIAH})
    hero = revisions.make_character(table.player.user, default_ruleset(table.game), sheet, "Made")
    url = f"{reverse('check', args=[hero.pk])}?subject=competency:1"
    assert "Total 25" in table.player.client.post(url, {"roll": "1", "faces": "3,4,4,6"}).text
    assert table.last_card().kind == "news"


def test_every_check_that_a_sheet_offers_can_be_rolled_from_its_page(any_table):
    table, hero = any_table, any_table.hero
    subjects = table.game.checks.subjects(table.rules, hero.sheet())
    one_of_each = {subject.value.partition(":")[0]: subject.value for subject in subjects}
    for key in one_of_each.values():
        url = f"{table.url('table-check', hero.pk)}?subject={key}"
        assert "to succeed" in table.player.client.get(url, headers=HTMX).text
        assert "Total" in table.player.client.post(url, {"roll": "1"}, headers=HTMX).text
