import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import extensions
from campaigns.company import boons, demo, fellows, points, treasury, wages
from campaigns.journal import sessions
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.goods import Lot
from rules.engine.hirelings import Hirelings
from tests.company.arranging import found, hire, npc, seat, send, sheet
from tests.support.races import race
from tests.support.tables import Table

HURT = {"physical": 2, "mental": 0, "social": 3, "spiritual": 0}


def spend(table, company, **form):
    url = table.url("company-spend", company.pk, table.hero.pk)
    return send(table.player, url, **{"use": "social", **form})


def test_two_heroes_share_two_points_until_the_next_session(table):
    company = found(table)
    fellows.join(company, npc(table), None)
    table.write(table.hero, damage=HURT)
    for key in ("a", "a"):
        spend(table, company, key=key)
    assert sheet(table.hero).damage["social"] == 2
    spend(table, company, key="b")
    assert "No Company points are left" in spend(table, company, key="c").text
    assert sheet(table.hero).damage["social"] == 1
    sessions.start(table.referee)
    assert "2 of 2" in table.player.client.get(table.hero.get_absolute_url()).text


@pytest.mark.parametrize("use", ["physical", "spiritual"])
def test_a_point_is_kept_when_it_would_heal_nothing(table, use):
    company = found(table)
    table.write(table.hero, damage=HURT)
    assert spend(table, company, use=use).status_code == 422
    company.refresh_from_db()
    assert (company.points_spent, sheet(table.hero).damage) == (0, HURT)


def test_the_last_point_is_spent_exactly_once(committed):
    table = Table()
    found(table)
    table.campaign.companies.update(points_spent=1)
    heroes = (table.hero, table.other_hero)
    for hero in heroes:
        table.write(hero, damage=HURT)
    spenders = [(table.campaign.companies.get(), seat(hero)) for hero in heroes]
    results = race(*(lambda s=s: points.spend_point(*s, "social", None) for s in spenders))
    assert sorted(type(result).__name__ for result in results) == ["NoneType", "RuleError"]
    assert sorted(sheet(hero).damage["social"] for hero in heroes) == [2, 3]
    assert table.campaign.companies.get().points_spent == 2


def test_a_hero_belongs_to_one_company_and_takes_their_retainers_along(table):
    first, second = found(table, table.hero), found(table, table.other_hero, name="The Others")
    retainer = hire(table, first)
    with pytest.raises(RuleError, match="belongs to The Bremen Band already"):
        fellows.join(second, seat(table.hero), None)
    send(table.player, table.url("company-leave", first.pk, table.hero.pk))
    send(table.player, table.url("company-join", second.pk), who=table.hero.pk)
    assert (first.heroes().count(), second.heroes().count()) == (0, 2)
    assert list(second.hirelings.all()) == [retainer]


def test_founding_without_heroes_keeps_what_was_typed(table):
    nobody = {f"hero-{hero.pk}": "0" for hero in (table.hero, table.other_hero)}
    answer = send(table.player, table.url("company-found"), name="Alone", **nobody)
    assert "at least one hero" in answer.text
    assert 'value="Alone"' in answer.text
    assert not table.campaign.companies.exists()


def test_each_player_is_asked_for_their_own_focus_only(table):
    company = found(table)
    mine, theirs = company.fellows.all()

    def errands(member):
        return [errand.text for errand in extensions.errands_of(member)]

    form = {
        f"focus-{mine.pk}": f"member-{theirs.seat_id}",
        f"focus-{theirs.pk}": f"member-{mine.seat_id}",
    }
    send(table.player, table.url("company-focus", company.pk), **form)
    assert [fellow.focus for fellow in company.fellows.all()] == [theirs.seat, None]
    assert (errands(table.player), errands(table.other)) == ([], ["Choose a focus for Joringel"])


def test_a_deleted_song_can_be_restored(table):
    company = found(table)
    send(table.player, table.url("company-boon-add", company.pk, "song"), name="Hey Ho", notes="La")
    song = company.boons.get()
    send(table.player, table.url("company-boon-delete", company.pk, song.pk))
    assert not company.boons.filter(removed=None).exists()
    send(table.player, table.url("company-boon-restore", company.pk, song.pk))
    assert company.boons.get(removed=None).notes == "La"


@pytest.mark.needs(feature=Hirelings)
def test_a_hidden_npc_is_on_no_page_of_a_players(any_table):
    table, company = any_table, found(any_table, purse=1000)
    secret = npc(table, "Rumpelstiltskin", hidden=True)
    patron = boons.add(company, None, "patron", "", "Spins straw", seat=secret)
    fellows.join(company, secret, None)
    fellows.choose_focus(company.fellows.first(), patron, "Spins straw")
    fellows.choose_focus(company.fellows.all()[1], secret)
    retainer = hire(table, company, who=secret)
    wages.charge(company, None)
    treasury.receive(company, None, 1000, (), "")
    wages.divide(company, None, 1000)
    treasury.move(table.campaign, None, secret, seat(table.hero), 1)
    pages = [
        *(table.url(route) for route in ("companies", "company-ledger", "company-transfer", "log")),
        *(table.url(f"company-{page}", company.pk) for page in ("patrons", "focus", "join")),
        table.url("company-boon-add", company.pk, "patron"),
        table.url("company-boon", company.pk, patron.pk),
        table.url("hireling-check", company.pk, retainer.pk, "loyalty"),
        table.hero.get_absolute_url(),
        f"{table.hero.get_absolute_url()}history/",
    ]
    for member in (table.player, table.other, table.spectator):
        for url in pages:
            text = member.client.get(url).text
            assert "Rumpel" not in text, url
            assert "Spins straw" not in text, url
    for url in pages[:5]:
        assert "Rumpel" in table.referee.client.get(url).text, url


@pytest.mark.needs(feature=Hirelings)
def test_the_company_page_costs_the_same_however_much_it_holds(any_table):
    table = any_table
    demo.dress(table.referee, RandomDice(1))
    company = table.campaign.companies.get()

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert "The Lantern Bearers" in table.player.client.get(table.url("companies")).text
        return len(made)

    queries()
    before = queries()
    for number in range(3):
        someone = npc(table)
        fellows.join(company, someone, None)
        boons.add(company, None, "patron", "", seat=someone)
        hire(table, company, "mercenary")
        treasury.receive(company, table.player.user, 1, [Lot(f"Egg {number}")], "")
        treasury.move(table.campaign, table.player.user, company, someone, 1)
    assert queries() == before


def test_renaming_a_company_does_not_return_a_point_spent_meanwhile(table):
    company = found(table)
    url = table.url("company-edit", company.pk)
    assert 'name="was:points_spent" value="0"' in table.referee.client.get(url).text
    table.write(table.hero, damage=HURT)
    spend(table, company)
    send(table.referee, url, name="Renamed", points_spent="0", **{"was:points_spent": "0"})
    company.refresh_from_db()
    assert (company.name, company.points_spent) == ("Renamed", 1)


def test_classic_hero_points_are_earned_shared_and_refilled(classic_table):
    table = classic_table
    table.set_options(hero_points=True)
    table.set(allows_table_dice=True)
    company = found(table)
    scores = dict.fromkeys(sheet(table.hero).scores, 7)
    table.write(table.hero, scores=scores, condition={"hero_points_spent": 2})
    check = f"{table.url('table-check', table.hero.pk)}?subject=characteristic:intelligence"
    for typed in ({"modifier": "2"}, {"modifier": "1"}, {"target": "6"}):
        send(table.player, check, roll="1", faces="6 6", **typed)
    company.refresh_from_db()
    assert points.points_of(company, 2) == (3, 2)
    spend(table, company, use="take")
    assert "spend your own first" in spend(table, company, use="take").text
    assert sheet(table.hero).condition.hero_points_spent == 1
    sessions.start(table.referee)
    company.refresh_from_db()
    assert (company.points_spent, sheet(table.hero).condition.hero_points_spent) == (0, 0)
