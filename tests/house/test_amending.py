import pytest
from django.urls import reverse

from rules import rulebooks
from rules.engine import rehearsal
from rules.engine.fields import read_answer
from rules.engine.shapes import shape_of, written
from rules.engine.writing import manuscript_of
from rules.house import saving
from rules.models import Ruleset
from tests.house.desk import copying, editing, offered, press, refusals, rules_at, url
from tests.support.races import race
from tests.support.tables import Table, UserFactory, client_of


def dagger(table):
    return rules_at(table).lookup("weapon", "dagger")


def test_a_change_is_in_force_at_once_at_that_table_alone(classic_table):
    elsewhere, shop, sheet = Table("classic"), classic_table.game.shop, classic_table.hero.sheet()
    editing(classic_table, "weapon", "dagger").save(name="Dirk")
    # Another process shares nothing with this one but the database.
    rulebooks._house.cache_clear()
    rules = rulebooks.rulebook_of(Ruleset.objects.get(pk=classic_table.campaign.ruleset_id))
    wares = shop.wares(rules, sheet, read_answer(shop.place(rules, sheet), {}))
    assert "Dirk" in [ware.name for ware in wares]
    assert dagger(elsewhere).name == "Dagger"
    assert "Changed the weapon Dirk." in classic_table.log_of(classic_table.player)


def test_players_see_the_difference_from_the_book_but_no_tools(classic_table):
    editing(classic_table, "career", "navy").save({"survival.target": "11", "cash.0.credits": "7"})
    page = classic_table.player.client.get(url(classic_table, "entry", "career", "navy"))
    assert [(each.label, each.before, each.after) for each in page.context["changes"]] == [
        ("Survival: Target", "5", "11"),
        ("Cash benefits", "1: Credits 1,000", "1: Credits 7"),
    ]
    assert "Go back to the book" not in page.text
    assert "Credits 7" in classic_table.player.client.get(url(classic_table, "house-rules")).text


def test_going_back_to_the_book_can_itself_be_undone(classic_table):
    original = dagger(classic_table)
    editing(classic_table, "weapon", "dagger").save(damage="9d6")
    press(classic_table, "delete", "weapon", "dagger")
    assert dagger(classic_table) == original
    assert "dagger" in offered(classic_table, "weapon")
    press(classic_table, "hide", "weapon", "dagger")
    press(classic_table, "offer", "weapon", "dagger")
    press(classic_table, "restore", "weapon", "dagger")
    assert dagger(classic_table).damage == "9d6"


def test_hiding_and_offering_again_leaves_no_trace(classic_table):
    press(classic_table, "hide", "career", "navy")
    assert "navy" not in offered(classic_table, "career")
    press(classic_table, "offer", "career", "navy")
    assert "navy" in offered(classic_table, "career")
    assert not classic_table.campaign.ruleset.house_rows().exists()


def test_a_deleted_entry_stays_on_sheets_and_can_be_restored(classic_table):
    copying(classic_table, "skill", "admin").save(name="Bell-Ringing (Tower)")
    classic_table.write(classic_table.hero, skills={"bell-ringing-tower": 2})
    press(classic_table, "delete", "skill", "bell-ringing-tower")
    assert "bell-ringing-tower" not in offered(classic_table, "skill")
    sheet = classic_table.player.client.get(classic_table.hero.get_absolute_url())
    assert "Bell-Ringing (Tower)" in sheet.text
    press(classic_table, "restore", "skill", "bell-ringing-tower")
    assert "bell-ringing-tower" in offered(classic_table, "skill")


def test_what_another_house_rule_uses_cannot_be_deleted(classic_table):
    copying(classic_table, "skill", "admin").save(name="Knots")
    editing(classic_table, "career", "navy").save({"ranks.0.skill": "knots"})
    assert press(classic_table, "delete", "skill", "knots").startswith("Navy uses Knots.")
    press(classic_table, "delete", "career", "navy")
    press(classic_table, "delete", "skill", "knots")
    assert "Restore it first" in press(classic_table, "restore", "career", "navy")


@pytest.mark.parametrize(
    ("kind", "slug", "reason"),
    [
        ("life-path", "the-life-path", "at least one life path"),
        ("morale-table", "morale", "at least one morale table"),
    ],
)
def test_what_the_game_cannot_do_without_cannot_be_hidden(classic_table, kind, slug, reason):
    assert reason in press(classic_table, "hide", kind, slug)
    assert slug in offered(classic_table, kind)


def test_a_rule_under_which_nobody_can_be_made_is_refused(classic_table):
    rolls = {f"rank_bonuses.{row}.rolls": "100000" for row in range(2)}
    response = editing(classic_table, "life-path", "the-life-path").send(rolls)
    assert "could no longer make a character" in refusals(response)[""]


def test_a_rule_that_breaks_a_sheet_in_play_is_refused(classic_table, monkeypatch):
    def draw(game, sheet, rules):
        if sheet.name == "Jorinde" and rules.lookup("weapon", "dagger").name == "Dirk":
            raise KeyError

    monkeypatch.setattr(rehearsal, "_draw", draw)
    response = editing(classic_table, "weapon", "dagger").send(name="Dirk")
    assert "could no longer draw the sheet of Jorinde" in refusals(response)[""]


def test_two_referees_who_change_different_fields_both_keep_theirs(classic_table):
    first, second = (editing(classic_table, "weapon", "dagger") for _ in range(2))
    first.save(damage="2d6")
    second.save(price="12.5")
    assert (dagger(classic_table).damage, dagger(classic_table).price) == ("2d6", 12.5)


def test_on_the_same_field_the_later_referee_is_shown_the_other_and_may_insist(classic_table):
    first, second = (editing(classic_table, "weapon", "dagger") for _ in range(2))
    first.save(damage="2d6", name="Dirk")
    assert "“2d6”" in refusals(second.send(damage="3d6"))["damage"]
    assert dagger(classic_table).damage == "2d6"
    second.save()
    assert (dagger(classic_table).damage, dagger(classic_table).name) == ("3d6", "Dirk")


def test_saves_at_the_same_moment_lose_nothing(committed):
    table = Table("aspects")
    entry = next(each for each in table.rules if each.kind == "goal")
    manuscript = manuscript_of(shape_of(type(entry)), written(entry))

    def save(**typed):
        ruleset = Ruleset.objects.get(pk=table.campaign.ruleset_id)
        marks = saving.marks_of(entry)
        return lambda: saving.change(ruleset, table.referee.user, entry, manuscript | typed, marks)

    race(save(name="Go Home"), save(description="Find the way back."))
    saved = rules_at(table).lookup("goal", entry.slug)
    assert (saved.name, saved.description) == ("Go Home", "Find the way back.")


def test_a_house_rule_that_cannot_be_read_does_not_stop_the_campaign(classic_table):
    editing(classic_table, "weapon", "dagger").save(name="Dirk")
    ruleset = classic_table.campaign.ruleset
    ruleset.house_rows().update(data={"edge": "keen"})
    ruleset.packs.get(is_book=False).mark_changed()
    assert dagger(classic_table).name == "Dagger"
    page = classic_table.referee.client.get(url(classic_table, "house-rules"))
    assert "cannot read Dirk" in page.text


def test_a_game_that_is_off_takes_nothing_new_and_its_campaigns_carry_on(classic_table):
    host, piet = client_of(UserFactory(is_host=True)), classic_table.player.client
    switch, new = reverse("switch-game", args=["classic"]), {"name": "Later", "game": "classic"}
    host.post(switch, {"off": ""})
    for route in ("new-campaign", "new-character", "games"):
        assert "Märchen Classic" not in piet.get(reverse(route)).text
    assert "not offered" in piet.post(reverse("new-campaign"), new).text
    assert piet.post(reverse("begin", args=["classic", "create"])).status_code == 403
    assert piet.get(reverse("from-paper", args=["classic"])).status_code == 403
    assert piet.post(url(classic_table, "begin", "create")).status_code == 302
    assert piet.get(classic_table.hero.get_absolute_url()).status_code == 200
    host.post(switch)
    assert piet.post(reverse("new-campaign"), new).status_code == 302
