"""On 4d7, 15 is a Fail in Style, 16 a Tie, 17 the success number and 28 Serendipitous."""

import pytest

from campaigns.calls import answering, gifts
from rules.engine.errors import RuleError
from tests.calls.arranging import call, npc, result, roll, shown, standing, train


@pytest.fixture
def table(table):
    train(table, table.hero)
    train(table, table.other_hero)
    return table


@pytest.mark.parametrize(
    ("first", "second", "verdict", "reason"),
    [
        (28, 16, "Jorinde wins.", "The higher σ."),
        (4, 14, "Joringel wins.", "The higher σ."),
        (17, 18, "Joringel wins.", "The higher total."),
        (16, 15, "Jorinde wins.", "The higher σ."),
        (16, 16, "Nobody prevails.", "Tie against Tie is a Fail in Style for each."),
    ],
)
def test_a_contest_goes_to_sigma_and_then_the_total(table, first, second, verdict, reason):
    made = call(table, "opposed")
    roll(table, made, 0, first)
    roll(table, made, 1, second)
    card = shown(table, made)
    assert (card["verdict"], card["reason"], card["open"]) == (verdict, reason, False)


def test_equal_totals_go_to_the_higher_characteristic(table):
    train(table, table.hero, characteristics={"stamina": 2})
    made = call(table, "opposed", skill="characteristic:stamina")
    roll(table, made, 0, 15)
    roll(table, made, 1, 17)
    assert shown(table, made)["verdict"] == "Jorinde wins."
    assert shown(table, made)["reason"] == "The higher characteristic."


def test_only_those_dead_even_roll_again_on_the_same_card(table):
    third = npc(table, hidden=False)
    train(table, third)
    made = call(table, "opposed", table.hero, third, table.other_hero)
    for place, total in enumerate([17, 5, 17]):
        roll(table, made, place, total)
    assert standing(table, made).progress().awaited == [0, 2]
    roll(table, made, 0, 8)
    roll(table, made, 2, 20)
    assert shown(table, made)["verdict"] == "Joringel wins."
    assert table.campaign.log.filter(kind="call").count() == 1


def test_nobody_opposes_themselves(table):
    with pytest.raises(RuleError, match="two sides"):
        call(table, "opposed", table.hero, table.hero)


@pytest.mark.parametrize(("helper", "aid"), [(26, 2), (14, 1), (13, -1), (4, -2)])
def test_a_helper_rolls_first_and_moves_the_leaders_total(table, helper, aid):
    train(table, table.hero, 2)
    made = call(table, "aided")
    with pytest.raises(RuleError, match="not waiting"):
        roll(table, made, 1, 16)
    roll(table, made, 0, helper, hampering="2" if helper == 4 else "0")
    roll(table, made, 1, 16)
    assert result(table, made, 1).total == 16 + aid


@pytest.mark.parametrize(("way", "level"), [("aided", 2), ("chain", 3), ("pool", 4)])
def test_working_together_needs_its_level_unless_waived(table, way, level):
    train(table, table.hero, level - 1)
    with pytest.raises(RuleError, match=f"level {level}"):
        call(table, way)
    assert call(table, way, waived=1)
    train(table, table.hero, level)
    assert call(table, way)
    train(table, table.hero, 0)
    table.set_options(level_limits=False)
    assert call(table, way)


def test_a_player_leads_a_chain_only_by_their_own_level(table):
    train(table, table.hero, 3)
    with pytest.raises(RuleError, match="level 3"):
        call(table, "chain", by=table.other, waived=1)
    assert call(table, "chain", by=table.player).by_player


@pytest.mark.parametrize(
    ("totals", "success"), [((16, 8), True), ((15, 8), False), ((16, 8, 8), False)]
)
def test_a_group_succeeds_when_half_of_it_does(table, totals, success):
    third = npc(table, hidden=False)
    train(table, third)
    made = call(table, "group", *[table.hero, table.other_hero, third][: len(totals)])
    for place, total in enumerate(totals):
        roll(table, made, place, total)
    assert shown(table, made)["success"] is success


def test_each_link_adds_its_sigma_to_the_next_and_an_amendment_runs_down_the_chain(table):
    made = call(table, "chain", table.hero, table.other_hero, table.hero, waived=1)
    for place, total in enumerate([28, 12, 16]):
        roll(table, made, place, total)
    assert [result(table, made, place).total for place in range(3)] == [28, 16, 16]
    assert shown(table, made)["verdict"] == "The chain succeeds."
    answering.amend(table.referee, made.pk, 0, 0, {"modifier": "-24"})
    assert [result(table, made, place).total for place in range(2)] == [4, 8]
    assert [die.face for die in result(table, made, 0).dice] == [7, 7, 7, 7]
    assert shown(table, made)["verdict"] == "The chain fails."
    assert sum(len(entry.data.get("rolls", ())) for entry in table.campaign.log.all()) == 3


def test_a_serendipitous_success_adds_two_to_a_pool(table):
    made = call(table, "pool", waived=1, needed=3, tries=2)
    roll(table, made, 0, 28)
    roll(table, made, 1, 8)
    assert shown(table, made)["verdict"] == "2 of 3 so far."
    roll(table, made, 0, 16)
    assert shown(table, made)["verdict"] == "The pool is filled: 3 of 3."
    assert not any(part.awaited for part in standing(table, made).parts)


def test_a_pool_fails_when_its_tries_are_spent(table):
    made = call(table, "pool", waived=1, needed=2, tries=1)
    roll(table, made, 0, 16)
    roll(table, made, 1, 8)
    assert shown(table, made)["verdict"] == "The pool falls short: 1 of 2."


def test_only_a_demigod_burns_a_point_in_place_of_the_roll(table):
    train(table, table.hero, 5)
    made = call(table, "group", difficulty="godly")
    fuel = {"fuel": "aspect:social", "key": "once"}
    for _ in range(2):
        answering.burn(table.player, made.pk, 0, fuel)
    table.hero.refresh_from_db()
    assert table.hero.sheet().aspects == {"social": -1}
    assert result(table, made, 0).outcome.success
    with pytest.raises(RuleError, match="needs level 5"):
        answering.burn(table.other, made.pk, 1, fuel)


def test_apotheosis_changes_both_sheets_and_is_undone_whole(table):
    deity = npc(table)
    train(table, deity, 6)
    train(table, table.hero, 4)
    gift = {"taker": str(table.hero.pk), "step": "1", "fuel": "aspect:mental", "key": "once"}

    def scores():
        for character in (deity, table.hero):
            character.refresh_from_db()
        return deity.sheet().aspect("mental"), table.hero.sheet().skills["stealth"]

    for _ in range(2):
        gifts.bestow(table.referee, deity, gift)
    assert scores() == (-1, 5)
    assert "rises to level 5" in table.log_of(table.player)
    assert "Rumpelstilz" not in table.log_of(table.player)
    assert "Apotheosis: change" in table.referee.client.get(deity.get_absolute_url()).text
    gifts.undo(table.referee, table.campaign.gifts.get())
    assert scores() == (0, 4)
    with pytest.raises(RuleError, match="no lower"):
        gifts.bestow(
            table.referee,
            deity,
            gift | {"taker": str(table.other_hero.pk), "step": "-1", "key": ""},
        )
    assert scores() == (0, 4)


def classic_call(table, way, *strengths):
    """Strengths of 6 to 8 all give DM 0."""
    for character, strength in zip((table.hero, table.other_hero), strengths, strict=True):
        blank = table.game.sheet(name=character.name).dump()
        table.write(character, **blank | {"scores": blank["scores"] | {"strength": strength}})
    return call(table, way, skill="characteristic:strength")


@pytest.mark.parametrize(
    ("strengths", "faces", "verdict"),
    [
        ((8, 6), (3, 5), "Joringel wins."),
        ((8, 6), (3, 4), "Jorinde wins."),
        ((7, 7), (3, 4), "Dead even: roll again."),
    ],
)
def test_a_classic_contest_goes_to_effect_then_score(classic_table, strengths, faces, verdict):
    made = classic_call(classic_table, "opposed", *strengths)
    roll(classic_table, made, 0, (3, 4))
    roll(classic_table, made, 1, faces)
    assert shown(classic_table, made)["verdict"] == verdict


@pytest.mark.parametrize("way", ["aided", "chain"])
@pytest.mark.parametrize(
    ("faces", "other_dm", "aid"), [((6, 6), 2, 2), ((4, 4), 0, 1), ((3, 4), 0, -1), ((1, 1), 0, -2)]
)
def test_classic_helpers_and_links_give_the_books_dm(classic_table, way, faces, other_dm, aid):
    made = classic_call(classic_table, way, 7, 7)
    roll(classic_table, made, 0, faces, modifier=str(other_dm))
    roll(classic_table, made, 1, (4, 4))
    assert result(classic_table, made, 1).total == 8 + aid


@pytest.mark.parametrize(("way", "seconds"), [("group", 90), ("chain", 60 + 90)])
def test_links_take_their_time_in_turn_and_a_group_that_of_its_slowest(table, way, seconds):
    made = call(table, way, time_frame="minute", hidden=1, waived=1)
    roll(table, made, 0, 16)
    roll(table, made, 1, 10)
    assert shown(table, made)["seconds"] == seconds
    assert shown(table, made, table.player)["seconds"] == 0
