from fractions import Fraction

import pytest

from campaigns.company import hiring, treasury, wages
from campaigns.conflict import mustering
from campaigns.conflict.scene import Scene
from rules.engine.conflict import HEROES, Deed
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.hirelings import Hirelings, Recruiting, split_share
from rules.games.classic.combat import morale as fight_morale
from rules.games.classic.company.kinds import SpecialistWage, Troops
from rules.games.classic.gear.kit import holdings
from rules.games.classic.sheet import ClassicSheet
from tests.company.arranging import found, hire, money, npc, send, set_money, sheet


def trial_of(table, slug):
    return next(t for t in hiring.hirelings_in(table.campaign).trials if t.slug == slug)


def throw(table, hireling, slug, *faces, **typed):
    trial = trial_of(table, slug)
    situation = read_answer(trial.situation(table.rules), typed)
    card = hiring.put_to_trial(hireling, table.player.user, trial, situation, ScriptedDice(faces))
    return card.data["rolled"]["result"]["outcome"]["name"]


def test_classic_retainer_limits_are_the_books_examples(classic_table):
    hirelings = hiring.hirelings_in(classic_table.campaign)
    for standing, skills, limit in [(9, {"leadership": 2}, 5), (4, {}, 1), (2, {}, 1)]:
        employer = ClassicSheet(scores={"social-standing": standing}, skills=skills)
        assert hirelings.retainer_limit(classic_table.rules, employer) == limit


@pytest.mark.parametrize(("social", "leadership", "limit"), [(1, 1, 2), (-2, 0, 1)])
def test_a_hero_keeps_social_plus_leadership_retainers(table, social, leadership, limit):
    company = found(table)
    table.write(table.hero, aspects={"social": social}, skills={"leadership": leadership})
    kept = [hire(table, company) for _ in range(limit)]
    with pytest.raises(RuleError, match=f"at most {limit} retainer"):
        hire(table, company)
    hiring.dismiss(kept[0], None)
    hire(table, company)
    with pytest.raises(RuleError, match="at most"):
        hiring.take_on(kept[0], None)


def test_classic_wages_are_the_books(classic_table):
    table, company = classic_table, found(classic_table)
    table.write(table.hero, skills={"leadership": 3})
    assert [troops.wage for troops in table.rules.all(Troops)] == [3, 6, 12, 9, 18, 30, 60, 45]
    assert [each.wage for each in table.rules.all(SpecialistWage)] == [
        1,
        12,
        25,
        75,
        300,
        500,
        1000,
    ]
    veteran = npc(table, service={"careers": {"1": {"career": "navy", "terms": 3}}})
    assert hire(table, company, who=veteran).wage == 75_00
    assert hire(table, company, who=npc(table, service={})).wage == 12_00
    thugs = hire(table, company, "mercenary", {"troops": "thugs"}, band=10)
    assert (thugs.wage, thugs.morale) == (30_00, -2)
    medic = hire(table, company, "specialist", {"skill": "medicine", "grade": "skill-2"})
    assert (medic.wage, medic.seat.character.sheet().skills) == (75_00, {"medicine": 2})


def test_every_troop_carries_gear_that_the_catalogue_knows(classic_table):
    table, company = classic_table, found(classic_table)
    for troops in table.rules.all(Troops):
        band = hire(table, company, "mercenary", {"troops": troops.slug}).seat.character.sheet()
        assert [held.name for held in holdings(table.rules, band) if not held.article] == []


@pytest.mark.needs(feature=Hirelings)
def test_a_new_retainer_is_a_full_npc(any_table):
    table, company = any_table, found(any_table)
    send(table.referee, table.url("company-hire", company.pk, "retainer"), employer=table.hero.pk)
    retainer = company.hirelings.get().seat
    assert retainer.is_npc
    assert not retainer.hidden
    assert retainer.character.sheet().skills


def test_unpaid_wages_are_owed_and_undone_with_their_pay_day(table):
    company = found(table, purse=5)
    set_money(table, table.hero, 10)
    band = hire(table, company, "mercenary", {"wage": "3"})
    hire(table, company, order={"wage": "2"}, from_purse=False)

    def state():
        band.refresh_from_db()
        return money(table, company), money(table, table.hero), band.owed

    pay_day = wages.charge(company, None, 3)
    assert state() == (0, 4, 4)
    treasury.receive(company, None, 6, (), "")
    back_pay = wages.charge(company, None, 0)
    assert state() == (2, 4, 0)
    with pytest.raises(RuleError, match="paid since"):
        treasury.undo(pay_day, None)
    treasury.undo(back_pay, None)
    treasury.undo(pay_day, None)
    assert state() == (11, 10, 0)


@pytest.mark.needs(feature=Hirelings)
def test_a_retainer_takes_a_fifth_and_odd_coins_stay(any_table):
    table, company = any_table, found(any_table, purse=107)
    retainer = hire(table, company).seat.character
    people = (table.hero, table.other_hero, retainer)
    for person in people:
        set_money(table, person, 0)
    shares = wages.divide(company, None, 107)
    assert [money(table, each) for each in (company, *people)] == [1, 43, 53, 10]
    treasury.undo(shares, None)
    assert [money(table, each) for each in (company, *people)] == [107, 0, 0, 0]


def test_six_retainers_cannot_take_more_than_the_whole_share():
    assert split_share(100, [20] * 6) == (4, [16] * 6)


@pytest.mark.parametrize(
    ("faces", "outcome", "standing", "morale"),
    [
        ((1, 1), "Refuse and slander", "gone", 0),
        ((2, 3), "Refuse", "gone", 0),
        ((3, 4), "Try again", "offered", 0),
        ((4, 4), "Accept", "serving", 0),
        ((6, 6), "Accept in good spirit", "serving", 1),
    ],
)
def test_hiring_follows_the_reaction_table(classic_table, faces, outcome, standing, morale):
    table = classic_table
    table.write(table.hero, skills={"liaison": 0})
    offered = hire(table, found(table), settled=False)
    assert throw(table, offered, "hiring", *faces) == outcome
    assert (offered.standing, offered.morale) == (standing, morale)


def test_a_hiring_bonus_adds_one_and_costs_a_months_pay(classic_table):
    table, company = classic_table, found(classic_table, purse=10_00)
    table.write(table.hero, skills={"liaison": 0})
    bowmen = hire(table, company, "mercenary", {"troops": "bowmen"}, band=2, settled=False)
    assert throw(table, bowmen, "hiring", 3, 4, bonus="1") == "Accept"
    assert (money(table, company), bowmen.owed) == (0, 8_00)


def test_disappointment_adds_up_and_fanatic_loyalty_does_not(classic_table):
    table = classic_table
    table.write(table.hero, skills={}, connections={})
    retainer = hire(table, found(table))

    def morale():
        return hiring.hirelings_in(table.campaign).morale(table.rules, hiring.service_of(retainer))

    for _ in range(2):
        assert throw(table, retainer, "loyalty", 6, 6) == "Fanatic loyalty"
    assert morale() == 1
    for _ in range(2):
        assert throw(table, retainer, "loyalty", 3, 3) == "Disappointment"
    assert morale() == -1
    assert throw(table, retainer, "loyalty", 1, 2) == "Hostility"
    (enemy,) = sheet(table.hero).connections.values()
    assert (retainer.standing, enemy.rank, enemy.npc) == ("gone", -3, retainer.seat.character_id)
    assert "Loyalty: Hans" in table.log_of(table.other)


def amend_last(table, **typed):
    number = table.campaign.log.filter(kind="hireling").last().number
    return send(table.referee, table.url("hireling-amend", number), **typed)


def test_an_amended_throw_keeps_its_dice_and_replaces_its_verdict(classic_table):
    table = classic_table
    table.write(table.hero, skills={}, connections={})
    retainer = hire(table, found(table))
    assert throw(table, retainer, "loyalty", 3, 3) == "Disappointment"
    card = table.url("card", retainer.last_trial.number)
    assert "Amend it" in table.referee.client.get(card).text
    assert "Amend it" not in table.player.client.get(card).text
    states = []
    for modifier in ("2", "-4", "2"):
        amend_last(table, modifier=modifier)
        retainer.refresh_from_db()
        states.append((retainer.standing, retainer.morale))
    assert states == [("serving", 0), ("gone", 0), ("serving", 0)]
    log = table.log_of(table.other)
    assert "As rolled: 6, Disappointment" in log
    assert "The enemy stays on the sheet" in log


def test_an_amended_hiring_pays_its_bonus_once(classic_table):
    table, company = classic_table, found(classic_table, purse=30_00)
    table.write(table.hero, skills={"liaison": 0})
    bowmen = hire(table, company, "mercenary", {"troops": "bowmen"}, settled=False)
    assert throw(table, bowmen, "hiring", 2, 2, bonus="1") == "Refuse"
    for modifier in ("3", "4"):
        amend_last(table, modifier=modifier)
    bowmen.refresh_from_db()
    assert (bowmen.standing, money(table, company)) == ("serving", 21_00)


def test_an_amendment_does_not_bring_back_one_who_was_dismissed_since(classic_table):
    table = classic_table
    retainer = hire(table, found(table))
    throw(table, retainer, "loyalty", 5, 5)
    hiring.dismiss(retainer, None)
    assert "latest throw" in amend_last(table, modifier="1").text
    retainer.refresh_from_db()
    assert retainer.standing == "gone"


def test_an_aspects_mercenary_can_fight_unless_told_otherwise(table):
    band = hire(table, found(table), "mercenary")
    assert band.seat.character.sheet().skills == {"melee-combat": 1}


def test_odds_of_loyalty_and_morale_are_exact(classic_table):
    table, company = classic_table, found(classic_table)
    table.write(table.hero, skills={"leadership": 1})

    def odds(hireling, slug):
        trial = trial_of(table, slug)
        situation = read_answer(trial.situation(table.rules), {})
        return trial.check(table.rules, hiring.service_of(hireling), situation).odds()

    assert odds(hire(table, company), "loyalty").success == Fraction(26, 36)
    thugs = odds(hire(table, company, "mercenary", {"troops": "thugs"}), "morale")
    assert {outcome.name: chance * 36 for outcome, chance in thugs.chances.items()} == {
        "Retreat": 21,
        "Fighting withdrawal": 12,
        "Keep fighting": 3,
    }


def test_hirelings_take_their_morale_into_a_fight(classic_table):
    table, company = classic_table, found(classic_table)
    table.write(table.hero, skills={"leadership": 3})
    hired = [hire(table, company), hire(table, company, "mercenary", {"troops": "thugs"})]
    mustering.open_fight(table.referee)
    mustering.add_seats(table.referee, [each.seat for each in hired], side=HEROES)
    battle = Scene.running(table.campaign).battle
    retainer, thugs = (each for each in battle.fighters.values() if not each.player)
    deed = Deed(battle, retainer, values={"modifier": 0})
    fight_morale.move().resolve(deed, None, ScriptedDice([3, 3]))
    assert (retainer.state.morale, thugs.state.morale) == ("Keep fighting", "Retreat")


def test_a_check_shows_its_odds_and_a_retry_throws_once(classic_table):
    table, company = classic_table, found(classic_table)
    url = table.url("hireling-check", company.pk, hire(table, company, "mercenary").pk, "morale")
    assert "exactly 1/12" in table.referee.client.get(url).text
    for _ in range(2):
        assert "Retreat" in send(table.referee, url, roll="1", faces="1 1", key="k").text
    assert table.campaign.log.filter(kind="hireling").count() == 1


def test_a_week_in_a_village_costs_3d_and_finds_only_footmen(classic_table):
    table, company = classic_table, found(classic_table, purse=20_00)
    dice = ScriptedDice([1, 2, 3, 4, 5, 6, 2, 3])
    told = hiring.search(company, None, table.game.feature(Recruiting), "village", dice)
    assert told == "For hire this week: Thugs 9, Light infantry 6, Bowmen 1."
    assert money(table, company) == 14_00
