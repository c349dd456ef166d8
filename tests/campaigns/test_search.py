from campaigns.atlas.models import Chart, World
from campaigns.journal.notes import write_note
from campaigns.log.audience import EVERYONE, REFEREES
from campaigns.roster.npcs import add_npc
from campaigns.search.finding import everything
from rules.formats import sectors
from tests.support.tables import Table, sheet_of


def found(member, query):
    return {sort.title: [each.name for each in sort.found] for sort in everything(member, query)}


def add_world(table, name, hex, **fields):
    chart, _ = Chart.objects.get_or_create(campaign=table.campaign, name="Reach")
    columns = World.columns_for(sectors.World(hex=hex, name=name, uwp="A788899-C"))
    return World.objects.create(campaign=table.campaign, chart=chart, **columns, **fields)


def test_one_search_finds_each_sort_and_only_what_the_asker_may_see(classic_table):
    table = classic_table
    table.add_hero(table.other, sheet_of("classic", "Ëowa Zugzwang"))
    add_npc(table.campaign, sheet_of("classic", "Lurking Zugzwang"), "Made")
    write_note(table.referee, "Rumours", "They say zugzwang.", EVERYONE)
    write_note(table.referee, "The Zugzwang Plot", "", REFEREES)
    add_world(table, "Zugzwang Prime", "0101", known=True)
    add_world(table, "Zugzwang Minor", "0102")
    add_world(table, "Dull", "0103", known=True, secret="zugzwang")

    assert found(table.player, "ZUGZWANG") == {
        "Heroes": ["Ëowa Zugzwang"],
        "Notes": ["Rumours"],
        "Worlds": ["Zugzwang Prime"],
    }
    assert found(table.referee, "zugzwang") == {
        "Heroes": ["Ëowa Zugzwang"],
        "NPCs": ["Lurking Zugzwang"],
        "Notes": ["The Zugzwang Plot", "Rumours"],
        "Worlds": ["Zugzwang Minor", "Zugzwang Prime"],
    }
    assert found(table.player, "zugzwang ëowa") == {"Heroes": ["Ëowa Zugzwang"]}
    assert found(Table("classic").referee, "zugzwang") == {}


def test_a_rule_is_found_by_its_name_and_leads_to_its_page(classic_table):
    (rules,) = everything(classic_table.player, "vacc suit")
    assert rules.found[0].name == "Vacc Suit"
    assert "Vacc Suit" in classic_table.player.client.get(rules.found[0].url).text


def test_patterns_are_searched_for_as_text(table):
    page = table.player.client.get(table.url("search"), {"q": ".* (\0 <b>"})
    assert "Nothing holds all of those words" in page.text


def test_a_misspelt_rule_is_offered_and_a_secret_name_is_not(table):
    write_note(table.referee, "Zugzwang", "", REFEREES)
    ask = table.player.client.get
    assert "?q=broadsword" in ask(table.url("search"), {"q": "brodsword"}).text
    assert "Did you mean" not in ask(table.url("search"), {"q": "zugzwing"}).text


def test_a_note_is_found_with_its_opening_words(table):
    write_note(table.referee, "Rumours", "They say **zugzwang**.", EVERYONE)
    (notes,) = everything(table.player, "zugzwang")
    assert notes.found[0].hint == "They say zugzwang."
