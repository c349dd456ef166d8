from campaigns.journal.signals import game_session_ended
from campaigns.models import Campaign
from tests.roster.cast import act, listed, npc
from tests.support.tables import Table


def hand(table, member, character, taker=None, **typed):
    form = {"taker": taker.pk if taker else "", **typed}
    return member.client.post(table.url("lend", character.pk), form).status_code


def can_roll(table, member, character):
    url = table.url("table-check", character.pk)
    return member.client.get(url, {"subject": "aspect:physical"}).status_code == 200


def test_a_lent_hero_returns_when_the_game_session_ends_and_an_npc_stays(table):
    squire = npc(table).character
    hand(table, table.player, table.hero, table.other)
    hand(table, table.referee, squire, table.other)
    assert can_roll(table, table.other, table.hero)
    game_session_ended.send(Campaign, campaign=table.campaign)
    assert not can_roll(table, table.other, table.hero)
    assert can_roll(table, table.other, squire)


def test_a_borrower_can_give_back_but_neither_lend_on_nor_keep(table):
    squire = npc(table, secret="A spy.").character
    hand(table, table.referee, squire, table.other)
    for url in (squire.get_absolute_url(), table.url("npc", squire.pk)):
        assert "A spy." not in table.other.client.get(url).text
    assert hand(table, table.other, squire, table.player) == 403
    assert hand(table, table.other, squire, table.other, give="") == 403
    hand(table, table.other, squire, end="")
    assert not can_roll(table, table.other, squire)


def test_hiding_or_deleting_an_npc_takes_it_back(table):
    for action in ("hide", "delete"):
        seat = npc(table)
        hand(table, table.referee, seat.character, table.other)
        act(table, action, seat)
        assert not can_roll(table, table.other, seat.character)


def test_an_npc_given_for_good_is_the_players_hero(table):
    squire = npc(table).character
    hand(table, table.referee, squire, table.other, give="")
    assert table.campaign.heroes().get(character=squire).character.owner == table.other.user
    assert listed(table) == []


def test_only_players_at_the_table_take_a_character_and_no_hero_is_given_away(table):
    for taker in (table.spectator, table.player, Table().player):
        assert hand(table, table.referee, table.hero, taker) == 422
    assert hand(table, table.referee, table.hero, table.other, give="") == 422
