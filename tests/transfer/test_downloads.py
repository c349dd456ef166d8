import csv
import re
from io import StringIO

import pytest
from django.urls import reverse
from django.utils.html import escape
from markdown_it import MarkdownIt

from campaigns.journal import sessions
from campaigns.log import talk
from campaigns.roster.npcs import add_npc
from rules.engine.dice import ScriptedDice
from rules.formats import own, reading
from rules.formats.writing import markdown_text, spreadsheet
from tests.support.tables import sheet_of


def rows_of(response):
    return list(csv.DictReader(StringIO(response.content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx", "077777", "777E05"])
def test_a_cell_that_a_spreadsheet_would_run_or_round_stays_text(text):
    assert spreadsheet([[text, -1, "77A777"]]).decode("utf-8-sig") == f'"\'{text}",-1,"77A777"\r\n'


@pytest.mark.parametrize(
    "text",
    ["# Loud", "1. One", "- a", "===", "<b>x</b>", "![a](http://b.c)", "*a* `b` ~~c~~ &amp; \\*"],
)
def test_what_a_person_wrote_stays_text_in_markdown(text):
    drawn = MarkdownIt().enable("strikethrough").render(f"Said\n{markdown_text(text)}")
    assert drawn == f"<p>Said\n{escape(text)}</p>\n"


def test_a_character_downloads_as_json_that_reads_back_and_as_text(any_table):
    hero, client = any_table.hero, any_table.player.client
    file = client.get(reverse("export-character", args=[hero.pk]))
    assert file["Content-Disposition"] == 'attachment; filename="jorinde.json"'
    assert own.from_record(*own.records_in(file.json())).sheet == hero.sheet()
    text = client.get(reverse("character-text", args=[hero.pk])).text
    assert text.startswith(f"Jorinde\n{hero.tagline}\n")
    for skill in hero.game.layout.digest(hero.rules, hero.sheet())["skills"]:
        assert skill in text
    assert "Untrained:" not in text


def test_a_player_cannot_download_an_npcs_sheet(table):
    npc = add_npc(table.campaign, sheet_of("aspects", "Hulda"), "Typed in", hidden=False).character
    for route in ("export-character", "character-text"):
        assert table.player.client.get(reverse(route, args=[npc.pk])).status_code == 404


def test_the_log_holds_what_its_reader_may_see(table):
    table.say(table.player, "=HYPERLINK(1)\n# Hello", **{"as": table.hero.pk})
    table.say(table.other, "I pocket the key", audience="me-and-referee")
    talk.say(table.referee, {"text": "2d6+1 The fog"}, ScriptedDice.from_text("3 4"))
    *_, said, rolled = rows_of(table.player.client.get(table.url("export-log"), {"as": "csv"}))
    assert (said["person"], said["character"]) == ("Piet", "Jorinde")
    assert said["text"] == "'=HYPERLINK(1)\n# Hello"
    assert rolled["text"].startswith("The fog\n(3) (4) Total 8\n")
    markdown = table.player.client.get(table.url("export-log")).text
    assert re.search(r"\*\*Jorinde\*\* · Piet · .* UTC  \n\\=HYPERLINK\(1\)  \n\\# Hello", markdown)
    assert "pocket" not in markdown
    assert (
        "*Oona and the referee*  \nI pocket" in table.other.client.get(table.url("export-log")).text
    )


def test_a_session_holds_only_its_own_entries(table):
    table.say(table.player, "Before")
    session = sessions.start(table.referee)
    table.say(table.player, "During")
    sessions.end(table.referee, session)
    table.say(table.player, "After")
    for form in ("csv", "markdown"):
        text = table.player.client.get(table.url("export-session", 1), {"as": form}).text
        assert re.findall("Before|During|After", text) == ["During"]


def test_a_players_roster_has_only_the_faces_that_they_know(table):
    sheet = sheet_of("aspects", "Hulda")
    add_npc(table.campaign, sheet, "Typed in", hidden=False, face="Floury", secret="A witch")
    add_npc(table.campaign, sheet_of("aspects", "The wolf"), "Typed in")
    url = table.url("export-roster")
    assert rows_of(table.player.client.get(url)) == [{"name": "Hulda", "face": "Floury"}]
    assert [row["secret"] for row in rows_of(table.referee.client.get(url))] == ["A witch", ""]
    assert len(rows_of(table.referee.client.get(url, {"q": "wolf"}))) == 1


def test_a_referees_roster_reads_back(any_table):
    game, rules = any_table.game, any_table.rules
    sheets = [sheet_of(game.slug, name, seed) for seed, name in enumerate(("=Ada", "Björn"), 1)]
    for sheet in sheets:
        add_npc(any_table.campaign, sheet, "Typed in", tags=["river", "folk"])
    file = any_table.referee.client.get(any_table.url("export-roster")).content
    read = reading.read_file(file, lambda _: rules, game)
    assert read.problems == []
    for sheet, arrival in zip(sheets, read.characters, strict=True):
        written = game.layout.digest(rules, sheet)
        for part in ("name", "age", "scores", "skills"):
            assert arrival.digest[part] == written[part]
