"""What the pages tell a referee who does not know the game's entries by heart."""

from tests.house.desk import press, url
from tests.support.tables import Table


def test_a_form_shows_what_other_entries_hold(db):
    table = Table("omnirole")
    skills = [entry for entry in table.rules if entry.kind == "skill"]
    page = table.referee.client.get(url(table, "house-new", "skill")).text
    difficulties = sorted(skill.difficulty for skill in skills)
    assert f"Others: {difficulties[0]} to {difficulties[-1]}." in page
    assert f'<option value="{skills[0].group}">' in page
    assert "A skill with none cannot be rolled." in page
    assert "press Copy" in page


def test_what_cannot_be_counted_is_called_an_entry(table):
    get = table.referee.client.get
    assert "<h1>A new gear entry</h1>" in get(url(table, "house-new", "gear")).text
    assert "<h1>A new career</h1>" in get(url(table, "house-new", "career")).text


def test_a_referee_finds_a_hidden_entry_at_the_foot_of_its_shelf(table):
    press(table, "hide", "gear", "sling")
    shelf, sling = url(table, "shelf", "gear"), url(table, "entry", "gear", "sling")
    assert sling in table.referee.client.get(shelf).text
    assert sling not in table.player.client.get(shelf).text
