import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.journal import notes
from campaigns.journal.markup import Markup
from campaigns.journal.models import Note
from campaigns.journal.notes import Writing, write_note
from campaigns.log.audience import EVERYONE, REFEREES, Audience
from campaigns.seats.seating import seat_npc
from tests.support.files import picture
from tests.support.races import race
from tests.support.tables import HTMX, Table, sheet_of


def save(table, member, note, **fields):
    note.refresh_from_db()
    typed = {"title": note.title, "text": note.text, "base": note.version, **fields}
    response = member.client.post(table.url("note-edit", note.number), typed)
    note.refresh_from_db()
    return response


def read(member, note):
    return member.client.get(note.get_absolute_url(), headers=HTMX)


def text_of(member, note):
    return re.search(r'class="journal-text">(.*?)</div>', read(member, note).text, re.S)[1].strip()


def test_a_hidden_note_is_in_no_page_search_or_link_of_a_player(table):
    table.referee.client.post(table.url("session-start"))
    public = write_note(table.referee, "Notice", "See [[the other one]].", EVERYONE)
    text = "Zugzwang knows [[Notice]] and [[Jorinde]]."
    secret = write_note(table.referee, "Zugzwang", text, REFEREES)
    write_note(table.referee, "The Other One", text, Audience.of([table.other.user_id], "Oona"))
    deleted = write_note(table.referee, "Zugzwang deleted", text, EVERYONE)
    notes.set_removed(table.referee, deleted, True)
    pages = [table.url(route) for route in ("table", "chronicle", "journal", "log", "note-write")]
    pages += [table.url("recap", 1), table.url("note-history", public.number)]
    pages += [public.get_absolute_url(), table.hero.get_absolute_url()]
    pages += [table.url("journal") + "?q=knows", table.url("log") + "?q=other"]
    pages += [table.url("stream") + "?after=0"]
    for url in pages:
        response = table.player.client.get(url)
        assert response.status_code == 200
        assert not re.search("Zugzwang|The Other One|/journal/[234]/", response.text), url
    assert read(table.player, secret).status_code == 404
    for url in (pages[7], pages[8], pages[9]):
        assert "Zugzwang" in table.referee.client.get(url).text
        assert "The Other One" in table.other.client.get(url).text


def test_a_link_to_what_is_hidden_reads_like_a_link_to_nothing(table):
    note = write_note(table.referee, "Notice", "[[Rumpel]], [[plot|a plot]]", EVERYONE)
    to_nothing = text_of(table.player, note)
    seat = seat_npc(table.campaign, sheet_of("aspects", "Rumpel"), "Made")
    plot = write_note(table.referee, "Plot", "", REFEREES)
    assert text_of(table.player, note) == to_nothing == "<p>Rumpel, a plot</p>"
    npc = table.url("npc", seat.character_id)
    assert re.findall('href="(.*?)"', text_of(table.referee, note)) == [
        npc,
        plot.get_absolute_url(),
    ]
    seat.hidden = False
    seat.save()
    assert re.findall('href="(.*?)"', text_of(table.player, note)) == [npc]


def test_a_link_finds_a_hero_whatever_its_case_but_not_in_code(table):
    hero = table.add_hero(table.other, sheet_of("aspects", "Änne Weiß"))
    note = write_note(table.player, "Clues", "[[änne  WEISS]] `[[Jorinde]]`", EVERYONE)
    assert re.findall('href="(.*?)"', text_of(table.player, note)) == [hero.get_absolute_url()]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](data:text/html,x)",
        "![a](https://example.invalid/a.png) ![<img src=x>](picture:9)",
        "[[<img src=x>]] [[a|<script>]]",
    ],
)
def test_markdown_lets_no_script_or_outside_picture_through(text):
    assert not re.search("<script|<img|href=", Markup.read(text).html({}, {}))


def test_markdown_is_drawn_below_the_title():
    html = Markup.read("# Fares\n\n- **one** penny").html({}, {})
    assert html.split() == [
        "<h2>Fares</h2>",
        "<ul>",
        "<li><strong>one</strong>",
        "penny</li>",
        "</ul>",
    ]


def test_a_handouts_card_follows_its_readers(table):
    note = write_note(table.referee, "The spy's letter", "", REFEREES)
    assert "Handout:" not in table.log_of(table.referee)
    save(table, table.referee, note, audience="some", **{f"to:{table.player.user_id}": "1"})
    assert "letter" in table.log_of(table.player)
    assert "letter" not in table.log_of(table.other)
    save(table, table.referee, note, audience="everyone", title="A letter")
    save(table, table.referee, note, audience="everyone", text="Dear all")
    assert table.log_of(table.player).count("Handout:") == 1
    assert "A letter" in table.log_of(table.spectator)
    save(table, table.referee, note, audience="own")
    assert "letter" not in table.log_of(table.player)


def test_revealing_a_handouts_card_shares_its_note(table):
    note = write_note(table.referee, "Map", "", Audience.of([table.player.user_id], "Piet"))
    table.referee.client.post(table.url("reveal", note.card.number))
    assert read(table.other, note).status_code == 200
    assert table.log_of(table.other).count("Handout:") == 1


def test_a_players_note_for_the_referee_stays_theirs_when_the_referee_edits_it(table):
    table.player.client.post(table.url("note-write"), {"title": "My plan", "audience": "own"})
    note = Note.objects.get()
    save(table, table.referee, note, text="Approved", audience="own")
    assert "Approved" in read(table.player, note).text
    assert read(table.other, note).status_code == 404


def test_sharing_a_note_does_not_share_its_secret_versions(table):
    note = write_note(table.referee, "Inn", "The host is a wolf.", REFEREES)
    save(table, table.referee, note, text="The host is kind.", audience="everyone", communal="1")
    history, first = (
        table.url("note-history", note.number),
        table.url("note-revert", note.number, 1),
    )
    assert "wolf" not in table.player.client.get(history).text
    assert table.player.client.get(first).status_code == 404
    assert "wolf" in table.referee.client.get(history).text
    assert "wolf.</textarea>" in table.referee.client.get(first).text


def test_a_reader_who_may_edit_cannot_change_who_reads(table):
    note = notes.begin(table.referee, Writing("Loot", "", EVERYONE, communal=True))
    save(table, table.player, note, text="A boot", audience="own")
    assert Writing.of(note) == Writing("Loot", "A boot", EVERYONE, communal=True)
    assert save(table, table.spectator, note, text="Mine").status_code == 403


def test_a_late_save_is_shown_as_a_conflict_and_both_texts_are_kept(table):
    note = write_note(table.player, "Clues", "A boot", EVERYONE)
    save(table, table.referee, note, text="A boot\nA lantern", audience="everyone")
    late = save(table, table.player, note, text="A boot\nA rope", audience="everyone", base=1)
    assert late.status_code == 422
    assert "Only in theirs</h4><p>A lantern" in late.text
    assert "A rope</textarea>" in late.text
    assert note.text == "A boot\nA lantern"
    assert "A rope" in table.player.client.get(table.url("note-history", note.number)).text
    base = re.search(r'name="base" value="(\d+)"', late.text)[1]
    save(table, table.player, note, text="Both", audience="everyone", base=base)
    assert note.text == "Both"


def test_of_two_saves_at_once_one_clashes_and_neither_is_lost(committed):
    table = Table()
    note = write_note(table.player, "Clues", "", EVERYONE)

    def saving(member, text):
        return lambda: notes.revise(member, Note.objects.get(), Writing("Clues", text, EVERYONE), 1)

    assert sorted(race(saving(table.player, "a"), saving(table.referee, "b"))) == [False, True]
    assert {version.text for version in note.versions.all()} == {"", "a", "b"}


def test_a_deleted_note_is_restored_with_its_card(table):
    note = write_note(table.player, "Clues", "", EVERYONE)
    table.player.client.post(table.url("note-delete", note.number))
    assert read(table.other, note).status_code == 404
    assert "Restore Clues" in table.player.client.get(table.url("journal")).text
    table.player.client.post(table.url("note-restore", note.number))
    assert read(table.other, note).status_code == 200
    assert "Clues" in table.log_of(table.other)


def test_a_picture_is_served_only_while_its_note_may_be_read(table):
    note = write_note(table.referee, "Map", "![the ford](picture:1)", REFEREES)
    save(table, table.referee, note, picture=picture())
    url = table.url("note-picture", note.number, 1)
    assert table.player.client.get(url).status_code == 404
    save(table, table.referee, note, audience="everyone")
    assert table.player.client.get(url)["Content-Type"] == "image/webp"
    assert text_of(table.player, note) == f'<p><img src="{url}" alt="the ford"></p>'
    table.referee.client.post(table.url("note-picture-delete", note.number, 1))
    assert table.player.client.get(url).status_code == 404
    table.referee.client.post(table.url("note-picture-restore", note.number, 1))
    assert table.player.client.get(url).status_code == 200


def test_a_refused_note_keeps_what_was_typed(table):
    for fields, why in [
        ({"title": " "}, "cannot be blank"),
        ({"title": "x" * 121}, "can hold 120"),
        ({"audience": "some", "to:999999": "1"}, "Tick the people"),
        ({"picture": SimpleUploadedFile("map.png", b"<svg/>")}, "not a JPEG"),
    ]:
        typed = {"title": "Clues", "text": "A long tale", **fields}
        response = table.player.client.post(table.url("note-write"), typed)
        assert why in response.text
        assert "A long tale</textarea>" in response.text
    assert not Note.objects.exists()


def test_more_notes_and_links_take_no_more_queries(table):
    def queries(note):
        with CaptureQueriesContext(connection) as made:
            for url in (table.url("journal"), note.get_absolute_url()):
                table.player.client.get(url)
        return len(made)

    few = queries(write_note(table.referee, "Note 0", "[[Jorinde]]", EVERYONE))
    text = " ".join(f"[[Note {number}]]" for number in range(6))
    more = [write_note(table.other, f"Note {number}", text, EVERYONE) for number in range(1, 6)]
    assert queries(more[-1]) == few


def test_a_link_that_leads_nowhere_offers_its_writer_to_write_that_note(table):
    note = write_note(table.referee, "Notice", "[[Jorinde]] is at [[The Mill|home]].", EVERYONE)
    page = table.referee.client.get(note.get_absolute_url())
    offer = table.url("note-write") + "?title=The%20Mill"
    assert page.context["drawn"].unlinked == ["The Mill"]
    assert offer in page.text
    assert 'name="title" value="The Mill"' in table.referee.client.get(offer).text
    assert offer not in table.player.client.get(note.get_absolute_url()).text


def test_a_writer_cannot_tell_a_secret_note_from_a_missing_one(table):
    write_note(table.referee, "The Plot", "", REFEREES)
    note = write_note(table.player, "Guesses", "[[The Plot]] or [[The Ruse]]?", EVERYONE)
    page = table.player.client.get(note.get_absolute_url())
    assert page.context["drawn"].unlinked == ["The Plot", "The Ruse"]
