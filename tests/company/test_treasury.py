import pytest

from campaigns.company import fellows, treasury
from campaigns.seats import seating
from rules.engine.errors import RuleError
from rules.engine.goods import Lot
from tests.company.arranging import found, money, seat, send, set_money, sheet
from tests.support.races import race
from tests.support.tables import Table


def give(table, giver, taker, amount=0, *goods):
    return treasury.move(table.campaign, table.player.user, giver, taker, amount, goods)


def test_money_moves_and_comes_back_whole(any_table):
    table, company = any_table, found(any_table)
    set_money(table, table.hero, 10)
    transfer = give(table, seat(table.hero), company, 7)
    assert (money(table, table.hero), money(table, company)) == (3, 7)
    treasury.undo(transfer, table.player.user)
    assert (money(table, table.hero), money(table, company)) == (10, 0)
    with pytest.raises(RuleError, match="undone already"):
        treasury.undo(transfer, table.player.user)


def test_a_transfer_that_fails_in_part_moves_nothing(any_table):
    table, company = any_table, found(any_table, purse=5)
    with pytest.raises(RuleError, match="Goose from The Bremen Band, who has none"):
        give(table, company, seat(table.hero), 5, Lot("Goose"))
    assert money(table, company) == 5
    assert table.campaign.transfers.count() == 1


def test_undo_is_refused_once_the_money_is_spent(any_table):
    table, company = any_table, found(any_table, purse=9)
    set_money(table, table.hero, 0)
    transfer = give(table, company, seat(table.hero), 9)
    give(table, seat(table.hero), None, 1)
    with pytest.raises(RuleError, match="from Jorinde, who has"):
        treasury.undo(transfer, table.referee.user)
    transfer.refresh_from_db()
    assert (money(table, table.hero), money(table, company), transfer.undone) == (8, 0, False)


def test_undo_does_not_mistake_other_goods_in_the_same_row(table):
    company = found(table)
    table.write(table.hero, gear={"1": {"name": "Arrow", "quantity": 5}})
    treasury.receive(company, None, 0, [Lot("Arrow", 2)], "")
    transfer = give(table, company, seat(table.hero), 0, Lot("Arrow", 2))
    table.write(table.hero, gear={"1": {"name": "Pebble", "quantity": 7}})
    with pytest.raises(RuleError, match="Arrow ×2 from Jorinde"):
        treasury.undo(transfer, table.referee.user)
    company.refresh_from_db()
    assert company.lots == []


def test_undo_is_refused_when_a_party_has_gone(table):
    company = found(table, purse=4)
    transfer = give(table, company, seat(table.hero), 4)
    seating.unseat(seat(table.hero))
    with pytest.raises(RuleError, match="Jorinde has left the table"):
        treasury.undo(transfer, table.referee.user)


def test_half_a_transfer_cannot_be_undone_from_the_sheet(table):
    set_money(table, table.hero, 3)
    give(table, seat(table.hero), found(table), 3)
    url = f"{table.hero.get_absolute_url()}history/"
    assert table.url("company-ledger") in table.player.client.get(url).text
    send(table.player, f"{url}{table.hero.revisions.first().pk}/undo/")
    assert money(table, table.hero) == 0


def test_loaded_rounds_travel_with_one_weapon(classic_table):
    table = classic_table
    rifles = {"name": "Rifle", "quantity": 2, "loaded": 6, "note": "Old", "grams": 900}
    table.write(table.hero, kit={"rows": {"1": rifles}})
    table.write(table.other_hero, kit={"rows": {"1": {**rifles, "quantity": 1, "loaded": 2}}})
    _, loaded = treasury.goods_of(table.campaign, seat(table.hero))
    transfer = give(table, seat(table.hero), seat(table.other_hero), 0, loaded)

    def kit(hero):
        return [(i.quantity, i.loaded, i.note, i.grams) for i in sheet(hero).kit.rows.values()]

    assert kit(table.hero) == [(1, 0, "Old", 900)]
    assert kit(table.other_hero) == [(1, 2, "Old", 900), (1, 6, "Old", 900)]
    treasury.undo(transfer, table.referee.user)
    assert kit(table.hero) == [(1, 0, "Old", 900), (1, 6, "Old", 900)]
    assert kit(table.other_hero) == [(1, 2, "Old", 900)]


def test_coppers_are_exact_and_a_retry_moves_them_once(classic_table):
    table, company = classic_table, found(classic_table)
    set_money(table, table.hero, 100)
    for key, amount in [("a", "0.10"), ("b", "0.2"), ("b", "0.2")]:
        form = {"to": f"company-{company.pk}", "money": amount, "key": key}
        assert send(table.player, table.url("company-transfer"), **form).status_code == 204
    assert (money(table, table.hero), money(table, company)) == (70, 30)


def test_a_hero_hands_goods_to_another_with_no_company(table):
    table.write(table.hero, gear={"1": {"name": "Bean", "quantity": 5, "notes": "Magic"}})
    table.write(table.other_hero, gear={})
    form = {"to": f"character-{table.other_hero.pk}", "goods": Lot("Bean", 1, "Magic").key}
    refused = send(table.player, table.url("company-transfer"), quantity="6", why="A cow", **form)
    assert refused.status_code == 422
    assert "who has 5" in refused.text
    assert 'value="A cow"' in refused.text
    send(table.player, table.url("company-transfer"), quantity="2", **form)
    assert sheet(table.hero).gear["1"].quantity == 3
    assert sheet(table.other_hero).dump()["gear"] == {
        "1": {"name": "Bean", "quantity": 2, "notes": "Magic"}
    }


def test_a_player_cannot_take_a_gift_back_from_another_hero(table):
    set_money(table, table.hero, 2)
    gift = give(table, seat(table.hero), seat(table.other_hero), 2)
    assert send(table.player, table.url("company-undo", gift.pk)).status_code == 403


def test_a_purchase_is_not_refunded_from_the_ledger(table):
    company = found(table, purse=8)
    paid = treasury.pay(company, table.referee.user, 8, (), "A ship", joint_url="/ships/")
    assert send(table.referee, table.url("company-undo", paid.pk)).status_code == 403
    assert money(table, company) == 0


def test_a_disbanded_company_keeps_its_purse_until_restored(table):
    company = found(table, purse=8)
    fellows.disband(company, None)
    with pytest.raises(RuleError, match="disbanded"):
        treasury.pay(company, None, 1, (), "")
    found(table, table.other_hero, name="The Others")
    fellows.restore(company, None)
    assert (money(table, company), list(company.heroes())) == (8, [seat(table.hero)])


@pytest.mark.parametrize("amount", [-1, 0, 10**12])
def test_impossible_sums_are_refused(table, amount):
    with pytest.raises(RuleError):
        treasury.receive(found(table), None, amount, (), "")


def test_the_last_coin_is_taken_exactly_once(committed):
    table = Table()
    company = found(table, purse=1)
    url = table.url("company-transfer") + f"?from=company-{company.pk}"
    heroes = {table.player: table.hero, table.other: table.other_hero}
    for hero in heroes.values():
        set_money(table, hero, 0)
    answers = race(
        *(
            lambda m=m, h=h: send(m, url, to=f"character-{h.pk}", money="1")
            for m, h in heroes.items()
        )
    )
    assert sorted(answer.status_code for answer in answers) == [204, 422]
    assert money(table, company) == 0
    assert sorted(money(table, hero) for hero in heroes.values()) == [0, 1]


def test_payments_that_know_of_the_same_last_coin_succeed_once(committed):
    table = Table()
    found(table, purse=1)
    copies = [table.campaign.companies.get() for _ in range(3)]
    results = race(*(lambda c=c: treasury.pay(c, None, 1, (), "Toll") for c in copies))
    assert sorted(type(result).__name__ for result in results) == ["RuleError"] * 2 + ["Transfer"]
