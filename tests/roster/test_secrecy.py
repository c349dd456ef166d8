import pytest
from django.urls import reverse

from campaigns.extensions import TABS
from campaigns.live.feed import card_events
from campaigns.log.audience import may_read, tokens_of
from campaigns.roster import npcs, tying
from tests.roster.cast import act, know, listed, npc

NAME = "Rumpelstiltskin"


def everything_seen_by(table, member):
    urls = [tab.url(member) for tab in TABS if tab.shows(member)]
    urls += [table.url("connections"), f"{table.url('connections')}?of={table.hero.pk}"]
    urls += [reverse(route, args=[table.hero.pk]) for route in ("character", "history")]
    if member == table.player:
        urls += [
            table.url("connect", table.hero.pk),
            table.url("link-connection", table.hero.pk, 1),
        ]
        urls += [reverse("edit-section", args=[table.hero.pk, "connections"])]
    pages = [member.client.get(url, follow=True) for url in urls]
    assert {page.status_code for page in pages} == {200}
    tokens = tokens_of(member.user_id, member.role)
    stream = [e.payload for e in card_events(table.campaign.pk, 0) if may_read(tokens, e.readers)]
    return "".join(page.text for page in pages) + b"".join(stream).decode()


@pytest.mark.slow
def test_a_hidden_npc_is_in_no_players_page_search_link_map_history_or_stream(any_table):
    table = any_table
    seat = npc(table, NAME, tags=["straw-gold"], face="A manikin.", faction="Underhill")
    pk = seat.character_id
    know(table, "A stranger", npc=pk)
    tying.connect(table.referee, table.hero.seat, {"who": str(pk), "history": "The firstborn."})
    table.write(seat.character, story="Dances by a fire.")
    npcs.duplicate(seat)
    subject = table.game.checks.subjects(table.rules, seat.character.sheet())[0].value
    table.referee.client.post(f"{table.url('table-check', pk)}?subject={subject}", {"roll": "1"})
    marks = (NAME, "The firstborn.", table.url("npc", pk))
    assert all(mark in everything_seen_by(table, table.referee) for mark in marks)
    for member in (table.player, table.spectator):
        seen = everything_seen_by(table, member)
        for mark in (*marks, "straw-gold", "manikin", "Underhill", f'of={pk}"', "Npc"):
            assert mark not in seen
        assert listed(table, member, q=NAME) == listed(table, member, show="hidden") == []
        assert member.client.get(table.url("connections"), {"of": pk}).status_code == 404
        assert NAME not in member.client.get(table.url("table"), {"sheet": pk}).text


def test_a_revealed_npc_shows_a_face_and_nothing_of_the_sheet_or_the_notes(table):
    seat = npc(
        table, face="A manikin.", secret="Spins straw.", faction="Underhill", tags=["imp-ish"]
    )
    act(table, "reveal", seat)
    client, pk = table.player.client, seat.character_id
    for url in (table.url("roster"), table.url("npc", pk)):
        text = client.get(url).text
        assert "A manikin." in text
        for secret in ("Spins straw.", "Underhill", "imp-ish", seat.character.tagline):
            assert secret not in text
    assert client.get(seat.character.get_absolute_url()).status_code == 404
    assert listed(table, table.player, q="manikin", faction="Another") == [NAME]
    assert listed(table, table.player, q="straw") == listed(table, table.player, q="under") == []


def test_speaking_aloud_reveals_an_npc(table):
    url = table.url("npc-speak", npc(table).character_id)
    table.referee.client.post(url, {"text": "Guess my name."})
    assert listed(table, table.player) == [NAME]
    assert (table.last_card().speaker, table.last_card().kind) == (NAME, "talk")


@pytest.mark.parametrize("text", ["", "/gmroll 2d6"])
def test_a_refused_speech_reveals_nobody(table, text):
    url = table.url("npc-speak", npc(table).character_id)
    assert table.referee.client.post(url, {"text": text}).status_code == 422
    assert NAME not in table.log_of(table.player)
    assert listed(table, table.player) == []
