from html import escape

import pytest
from django.core.management import call_command
from django.template.loader import render_to_string
from django.urls import reverse

from rules.compendium.display import details
from rules.engine.entries import Ruling
from rules.games.registry import GAMES
from rules.loading import load_rules
from rules.models import Entry, Pack
from rules.rulebooks import rulebook_of
from rules.rulesets import default_ruleset, new_ruleset


def test_every_entry_is_on_a_shelf_and_can_be_drawn(any_table):
    ruleset, rules = any_table.campaign.ruleset, any_table.rules
    for kind in any_table.game.kinds:
        shelf = any_table.player.client.get(reverse("shelf", args=[ruleset.slug, kind.kind])).text
        assert all(f"/{kind.kind}/{entry.slug}/" in shelf for entry in rules.all(kind))
        drawn = [(list(details(rules, entry)), entry) for entry in rules.all(kind)]
        for shown, entry in drawn[:1]:
            context = {"entry": entry, "details": shown, "ruleset": ruleset}
            assert escape(entry.name) in render_to_string("rules/entry.html#content", context)


def test_each_ruling_is_listed_with_its_reason(any_table):
    page = any_table.player.client.get(reverse("shelf", args=[any_table.game.slug, "ruling"])).text
    assert all(escape(ruling.reason) in page for ruling in any_table.rules.all(Ruling))


def test_search_finds_a_skill_by_one_of_its_competencies(table):
    page = table.player.client.get(reverse("compendium", args=["aspects"]), {"q": "BLOWPIPE"}).text
    assert "Ranged Combat" in page
    assert "Stealth" not in page


def test_an_entry_shows_its_table_and_links_to_what_it_names(classic_table):
    url = reverse("entry", args=["classic", "career", "navy"])
    assert "/rules/classic/skill/piloting/" in classic_table.player.client.get(url).text


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_database_holds_exactly_what_the_fixtures_do(db, game):
    assert list(rulebook_of(default_ruleset(game))) == list(game.read_book())


def test_changed_fixtures_are_loaded_again_and_leave_no_removed_row(db):
    book = Pack.objects.get(slug="aspects")
    book.entries.create(kind="ruling", slug="withdrawn", name="Withdrawn", source="", data={})
    load_rules()
    assert Entry.objects.filter(slug="withdrawn").exists()
    Pack.objects.filter(pk=book.pk).update(revision="an older release")
    load_rules()
    assert not Entry.objects.filter(slug="withdrawn").exists()


def test_a_fixture_is_also_one_that_django_can_load(db):
    smallest = min(GAMES["aspects"].fixture_files, key=lambda path: path.stat().st_size)
    Entry.objects.filter(pack__slug="aspects").delete()
    call_command("loaddata", smallest, verbosity=0)
    assert Entry.objects.filter(pack__slug="aspects").exists()


def test_campaigns_share_one_parsed_book(db):
    first, second = (rulebook_of(new_ruleset(GAMES["aspects"])) for _ in range(2))
    assert first.packs[0] is second.packs[0]


def searched(table, query):
    return table.player.client.get(reverse("compendium", args=[table.game.slug]), {"q": query})


@pytest.mark.parametrize(
    ("query", "name"),
    [("broadswords", "Broadsword"), ("healer’s bag", "Healer's Bag"), ("stealth skill", "Stealth")],
)
def test_search_takes_a_plural_a_curled_apostrophe_and_the_shelfs_name(table, query, name):
    assert searched(table, query).context["entries"][0].name == name


def test_a_misspelt_search_offers_one_that_finds_something(table):
    assert '/rules/aspects/?q=stealth">stealth</a>?' in searched(table, "stelth").text
    hopeless = searched(table, "qqqq").text
    assert "Did you mean" not in hopeless
    assert "Try fewer" not in hopeless
