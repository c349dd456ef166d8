import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from characters import revisions
from characters.models import Character
from characters.sheets.shop import buy
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.quick import QuickSheets
from tests.support.files import picture
from tests.support.races import race
from tests.support.tables import HTMX, Table


def edit(member, hero, section, typed):
    url = reverse("edit-section", args=[hero.pk, section])
    response = member.client.post(url, typed, headers=HTMX)
    hero.refresh_from_db()
    return response


def form(**fields):
    """A form drawn when the hero was 20 and from Bremen, with some fields since changed."""
    return {"was:age": "20", "was:home": "Bremen", "age": "20", "home": "Bremen", **fields}


@pytest.fixture
def hero(table):
    table.write(table.hero, age=20, home="Bremen", treasure=5, gear={})
    return table.hero


def test_two_people_changing_different_fields_both_keep_their_change(committed):
    table = Table()
    table.write(table.hero, age=20, home="Bremen")
    url = reverse("edit-section", args=[table.hero.pk, "identity"])
    race(
        lambda: table.player.client.post(url, form(age="21")),
        lambda: table.referee.client.post(url, form(home="Hamelin")),
    )
    table.hero.refresh_from_db()
    assert (table.hero.data["age"], table.hero.data["home"]) == (21, "Hamelin")


def test_the_later_of_two_changes_to_one_field_is_shown_the_conflict(table, hero):
    edit(table.referee, hero, "identity", form(home="Hamelin"))
    refused = edit(table.player, hero, "identity", form(home="Kassel", age="21"))
    assert "Someone changed Home to “Hamelin”" in refused.text
    assert 'value="Kassel"' in refused.text
    assert (hero.data["home"], hero.data["age"]) == ("Hamelin", 20)
    edit(table.player, hero, "identity", form(home="Kassel", **{"was:home": "Hamelin"}))
    assert hero.data["home"] == "Kassel"


def test_a_bad_value_saves_nothing_and_keeps_the_rest_of_the_form(table, hero):
    refused = edit(table.player, hero, "identity", form(age="old", home="Kassel"))
    assert refused.status_code == 422
    assert 'value="Kassel"' in refused.text
    assert hero.data["home"] == "Bremen"


def test_rows_are_added_once_and_can_be_removed(table, hero):
    for _ in range(2):
        edit(table.player, hero, "gear", {"gear.new0.name": "Golden goose", "key": "k"})
    assert [row["name"] for row in hero.data["gear"].values()] == ["Golden goose"]
    edit(table.player, hero, "gear", {"remove:gear.1": "on"})
    assert hero.data["gear"] == {}


def test_an_edit_to_a_row_that_was_removed_meanwhile_is_not_lost(table, hero):
    typed = {"gear.1.name": "Goose", "was:gear.1.name": "Goose", "gear.1.notes": "Golden"}
    edit(table.player, hero, "gear", typed)
    assert hero.data["gear"] == {"1": {"name": "Goose", "quantity": 1, "notes": "Golden"}}


def test_undo_reverses_one_change_and_leaves_later_ones(table, hero):
    edit(table.player, hero, "gear", {"treasure": "9"})
    gained = hero.revisions.first()
    table.write(hero, treasure=7, home="Kassel")
    history = table.player.client.get(reverse("history", args=[hero.pk])).text
    assert "Treasure: <del>5</del> → <ins>9</ins>" in history
    for _ in range(2):
        table.player.client.post(reverse("undo", args=[hero.pk, gained.pk]))
    hero.refresh_from_db()
    assert (hero.data["treasure"], hero.data["home"]) == (3, "Kassel")


def test_undo_is_refused_when_the_field_has_changed_since(table, hero):
    table.write(hero, home="Kassel")
    moved = hero.revisions.first()
    table.write(hero, home="Hamelin")
    with pytest.raises(RuleError, match="changed since"):
        revisions.undo(moved, table.player.user)


def test_a_paper_character_is_typed_straight_in(table):
    typed = {"name": "Jeremiah", "aspects.physical": "3", "skills.unarmed-combat": "1"}
    table.player.client.post(reverse("from-paper", args=[table.campaign.ruleset.slug]), typed)
    sheet = table.campaign.heroes().last().character.sheet()
    assert (sheet.name, sheet.aspect("physical")) == ("Jeremiah", 3)
    assert sheet.skills == {"unarmed-combat": 1}


def test_a_paper_character_without_a_name_is_refused_and_kept_on_the_page(any_table):
    url = reverse("from-paper", args=[any_table.game.slug])
    refused = any_table.player.client.post(url, {"story": "Raised by ravens."})
    assert refused.status_code == 422
    assert "Raised by ravens." in refused.text


def test_the_paper_form_folds_its_later_parts_until_they_are_used(table):
    url = reverse("from-paper", args=["aspects"])

    def opened(response):
        return [title for title, _, is_open in response.context["parts"] if is_open]

    client = table.player.client
    assert opened(client.get(url)) == ["Identity", "Aspects"]
    more = client.post(url, {"story": "Raised by ravens.", "more": "gear"})
    assert opened(more) == ["Identity", "Aspects", "Gear and means", "Life story"]
    refused = client.post(url, {"name": "Jo", "skills.stealth": "many"})
    assert opened(refused) == ["Identity", "Aspects", "Skills"]
    assert '<a href="#part-3">Skills</a>' in refused.text
    assert client.post(url, {"age": "9"}).text.count("Give the character a name.") == 1


def test_history_names_rows_as_their_form_does(db):
    table = Table("omnirole")
    hero = table.hero
    table.write(hero, skills={})
    edit(table.player, hero, "skills", {"skills.new0.skill": "sword", "skills.new0.level": "12"})
    edit(table.player, hero, "skills", {"skills.1.level": "13"})
    rows = table.player.client.get(reverse("history", args=[hero.pk])).context["rows"]
    raised, added = ([(c.label, c.before, c.after) for c in changes] for _, changes in rows[:2])
    assert added == [("Skills", "", "Sword · Level: 12")]
    assert raised == [("Skills › Sword › Level", "12", "13")]


def test_every_section_opens_for_editing_and_saves_unchanged(any_table):
    table, hero = any_table, any_table.hero
    for section in table.game.editors(table.rules, hero.sheet()):
        url = reverse("edit-section", args=[hero.pk, section])
        sheet_form = table.player.client.get(url, headers=HTMX).context["form"]
        controls = [c for t in sheet_form.tables for row in t.forms for c in row.controls]
        typed = {c.field.name: c.value for c in [*sheet_form.controls, *controls]}
        assert edit(table.player, hero, section, typed).status_code == 200
    assert hero.revisions.count() == 1


def test_private_notes_are_for_their_writer_alone(table, hero):
    url = reverse("private-notes", args=[hero.pk])
    table.player.client.post(url, {"text": "I am the miller’s heir."})
    assert "miller" in table.player.client.get(url).text
    for page in (url, hero.get_absolute_url(), reverse("history", args=[hero.pk])):
        assert "miller’s heir" not in table.referee.client.get(page).text


def test_a_portrait_is_shrunk_and_anything_else_is_refused(table, hero):
    url = reverse("change-portrait", args=[hero.pk])
    svg = SimpleUploadedFile("me.png", b"<svg onload='alert(1)'/>")
    assert "not a JPEG" in table.player.client.post(url, {"picture": svg}).text
    table.player.client.post(url, {"picture": picture((2000, 1000), "JPEG")})
    hero.refresh_from_db()
    with Image.open(hero.portrait.path) as image:
        assert (image.format, image.size) == ("WEBP", (640, 320))


def test_a_duplicate_is_whole_and_sits_at_no_table(table, hero):
    table.player.client.post(reverse("duplicate", args=[hero.pk]))
    copy = Character.objects.get(name="Jorinde (copy)")
    assert copy.data == {**hero.data, "name": "Jorinde (copy)"}
    assert not hasattr(copy, "seat")


def test_an_archived_hero_is_out_of_play_until_restored(table, hero):
    url = reverse("archive", args=[hero.pk])
    table.player.client.post(url)
    assert table.campaign.heroes().count() == 1
    table.player.client.post(url, {"restore": ""})
    assert table.campaign.heroes().count() == 2


def test_a_sheet_with_slugs_that_the_rules_do_not_know_still_opens(any_table):
    data, quick = any_table.hero.sheet().dump(), any_table.game.feature(QuickSheets)
    known = quick.skills(any_table.rules)[0].value
    quick.set_level(data, "".join(known.rpartition(".")[:2]) + "basket-weaving", 2)
    any_table.write(any_table.hero, **data)
    assert "Basket weaving" in any_table.player.client.get(any_table.hero.get_absolute_url()).text


def sword_for(table, cash):
    table.write(table.hero, cash=cash)
    shop, sheet = table.game.shop, table.hero.sheet()
    place = read_answer(shop.place(table.rules, sheet), {})
    return place, next(w for w in shop.wares(table.rules, sheet, place) if w.name == "Sword")


def test_a_purchase_is_paid_once_logged_and_entered_in_the_ledger(classic_table):
    table, hero = classic_table, classic_table.hero
    _, sword = sword_for(table, 400_00)
    for _ in range(2):
        order = {"ware": sword.key, "quantity": "2", "key": "k"}
        table.player.client.post(reverse("shop", args=[hero.pk]), order)
    hero.refresh_from_db()
    assert hero.data["cash"] == 100_00
    assert "Bought Sword × 2 for Cr300." in table.log_of(table.other)
    assert "−Cr300" in table.player.client.get(reverse("ledger", args=[hero.pk])).text


def test_the_last_credits_are_spent_exactly_once(committed):
    table = Table("classic")
    place, sword = sword_for(table, 150_00)

    def purchase():
        hero = Character.objects.get(pk=table.hero.pk)
        return buy(hero, table.player.user, place, {"ware": sword.key})

    results = race(purchase, purchase)
    assert sorted(isinstance(result, RuleError) for result in results) == [False, True]
    assert Character.objects.get(pk=table.hero.pk).data["cash"] == 0
