import pytest

from campaigns.roster import mapping, ties, tying
from campaigns.roster.models import SecretTie
from rules.engine.connections import Connections
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.sheet import Connection
from tests.roster.cast import know, listed, npc, row_of
from tests.support.tables import Table


def company_ties(table, member):
    return ties.of_company(member, ties.company_of(member))


def test_every_game_names_ranks_and_bonds_and_editing_keeps_the_link(any_table):
    table = any_table
    describe = table.game.feature(Connections).describe
    named = [describe(table.rules, Connection(rank=rank)) for rank in (-3, -2, 2, 3)]
    assert named == ["Enemy −3", "Rival −2", "Contact +2", "Ally +3"]
    know(table, npc=table.other_hero.pk)
    url = table.hero.get_absolute_url()
    table.player.client.post(f"{url}edit/connections/", {"connections.1.bond": "patron"})
    assert "Patron, Contact +2" in table.player.client.get(url).text
    assert row_of(table.hero).npc == table.other_hero.pk


def test_one_click_makes_a_name_from_a_life_path_a_full_linked_npc(any_table):
    table = any_table
    know(table, "Jacob Grimm", history="An old master.")
    made = {
        tying.flesh_out(table.referee, table.hero.seat, "1", "Jacob Grimm", RandomDice(seed))
        for seed in (1, 2)
    }
    (seat,) = made
    assert row_of(table.hero).npc == seat.character_id
    assert "Jacob" in seat.character.sheet().story
    assert listed(table, table.player, q="master") == ["Jacob Grimm"]


def test_a_row_that_changed_meanwhile_is_not_linked(table):
    know(table, "Wilhelm")
    with pytest.raises(RuleError, match="changed meanwhile"):
        tying.flesh_out(table.referee, table.hero.seat, "1", "Jacob", RandomDice(1))
    assert listed(table) == []


def test_a_player_links_only_to_those_revealed_at_this_table(table):
    know(table)
    url = table.url("link-connection", table.hero.pk, 1)
    for seat in (npc(table), npc(Table(), hidden=False)):
        typed = {"name": "Jacob", "who": seat.character_id}
        assert table.player.client.post(url, typed).status_code == 422
        assert (
            table.player.client.post(table.url("connect", table.hero.pk), typed).status_code == 422
        )
    known = npc(table, hidden=False).character_id
    table.player.client.post(url, {"name": "Jacob", "who": known})
    assert row_of(table.hero).npc == known


def test_an_id_from_another_table_is_only_a_name(table):
    know(table, npc=npc(Table(), hidden=False).character_id)
    tie = company_ties(table, table.referee)[0]
    assert (tie.name, tie.target) == ("Jacob", None)


def test_a_secret_tie_leaves_the_sheet_alone_and_can_be_deleted_and_restored(table):
    before = table.hero.revisions.count()
    typed = {"who": npc(table, hidden=False).character_id, "secret": "1", "key": "once"}
    for _ in range(2):
        table.referee.client.post(table.url("connect", table.hero.pk), typed)
    url = table.url("secret-tie", SecretTie.objects.get().pk)
    assert table.hero.revisions.count() == before
    assert not any(tie.secret for tie in company_ties(table, table.player))
    for button, shown in (("remove", False), ("restore", True)):
        table.referee.client.post(url, {button: ""})
        assert any(tie.secret for tie in company_ties(table, table.referee)) == shown


def test_the_map_draws_a_shared_acquaintance_once_between_the_heroes(table):
    shared = {"name": "", "npc": npc(table, "Witch", hidden=False).character_id}
    table.write(table.hero, connections={"1": {**shared, "rank": -4}, "2": {"name": "Fox"}})
    table.write(table.other_hero, connections={"1": {"name": "Owl"}, "2": {**shared, "rank": 2}})
    drawn = mapping.draw(company_ties(table, table.player))
    assert [node.name for node in drawn.targets] == ["Fox", "Witch", "Owl"]
    assert drawn.targets[1].caption == "Enemy −4 / Contact +2"
    assert [(e.mood, e.weight) for e in drawn.edges if e.tie.target] == [("foe", 4), ("friend", 2)]
