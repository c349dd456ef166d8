from campaigns.models import Seat
from characters import revisions
from rules.engine.entries import Ruling
from rules.games.classic.species.kinds import Species
from rules.rulebooks import rulebook_of
from rules.rulesets import default_ruleset, save_house_entries
from tests.support.tables import Table, sheet_of


def test_a_hero_made_elsewhere_is_previewed_and_then_brought(table):
    table.set_options(dice="3d6")
    sheet = sheet_of("aspects", "Faithful John")
    hero = revisions.make_character(table.player.user, default_ruleset(table.game), sheet, "Made")
    preview = table.player.client.get(table.url("bring", hero.pk)).text
    assert "4d7" in preview
    assert "3d6" in preview
    assert not Seat.objects.filter(character=hero).exists()
    table.player.client.post(table.url("bring", hero.pk))
    hero.refresh_from_db()
    assert (hero.seat.campaign, hero.rules.options.dice) == (table.campaign, "3d6")
    assert hero.data == sheet.dump()


def test_a_hero_of_another_game_is_turned_away(table, classic_table):
    sheet, ruleset = sheet_of("classic", "Ilse"), default_ruleset(classic_table.game)
    hero = revisions.make_character(table.player.user, ruleset, sheet, "Made")
    assert "another game" in table.player.client.post(table.url("bring", hero.pk)).text
    assert not Seat.objects.filter(character=hero).exists()


def test_a_hero_that_waits_for_approval_is_unseen_and_cannot_roll(table):
    table.set(requires_approval=True)
    hero = table.add_hero(table.player, sheet_of("aspects", "Faithful John"))
    roll = f"{table.url('table-check', hero.pk)}?subject=aspect:physical"
    assert "once a referee has approved" in table.player.client.post(roll, {"roll": "1"}).text
    assert "Faithful John" not in table.other.client.get(table.url("table")).text
    table.referee.client.post(table.url("approve", hero.pk))
    table.player.client.post(roll, {"roll": "1"})
    assert table.last_card().kind == "check"
    assert "Faithful John" in table.other.client.get(table.url("table")).text


def test_a_hero_brings_the_house_entries_that_it_uses_and_no_others(classic_table):
    old, new = classic_table, Table("classic")
    new.campaign.members.create(user=old.player.user, role="player")
    selkie = old.rules.get(Species, "merfolk").model_copy(
        update={"slug": "selkie", "name": "Selkie", "origin": "house"}
    )
    secret = Ruling(slug="secret", name="Secret", source="Ours", description="Hush.", reason="So.")
    save_house_entries(old.campaign.ruleset, [selkie, secret])
    old.write(old.hero, heritage={"species": "selkie"})
    assert "come along: Selkie" in old.player.client.get(new.url("bring", old.hero.pk)).text
    old.player.client.post(new.url("bring", old.hero.pk))
    new.campaign.ruleset.refresh_from_db()
    rules = rulebook_of(new.campaign.ruleset)
    assert rules.get(Species, "selkie") == selkie
    assert selkie not in rules.all(Species)
    assert rules.find(Ruling, "secret") is None
    assert not old.campaign.seats.filter(character=old.hero).exists()
