import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.membership import joining
from campaigns.models import Role
from campaigns.transfer.models import Claim
from characters.drafts import wizard
from characters.models import Character
from marchen.accounts.models import User
from marchen.personal.erasing import delete_account
from rules.engine.dice import RandomDice
from tests.support.tables import UserFactory, client_of
from tests.transfer.moving import arrived, claim_of, exported


@pytest.fixture
def referee(table):
    table.say(table.player, "I pocket the key", audience="me-and-referee")
    wizard.begin(table.player.user, table.campaign.ruleset, "create", RandomDice(1))
    table.campaign.seats.filter(character=table.other_hero).update(borrower=table.player)
    joining.change_role(table.other, Role.REFEREE)
    return arrived(exported(table.referee))


def log_of(client, referee):
    return client.get(reverse("log", args=[referee.campaign_id])).text


def test_a_newcomer_reclaims_their_hero_words_and_secrets_once(referee):
    link, client = claim_of(referee, "Piet").get_absolute_url(), Client()
    assert link in referee.client.get(reverse("claims", args=[referee.campaign_id])).text
    assert "Jorinde" in client.get(link).text
    client.post(link, {"name": "Pieter", "password": "a long way round"})
    piet = User.objects.get(name="Pieter")
    assert piet.memberships.get().role == Role.PLAYER
    assert piet.characters.get().seat.campaign == referee.campaign
    assert piet.drafts.count() == 1
    assert referee.campaign.log.get(kind="talk").author == piet
    assert "I pocket the key" in log_of(client, referee)
    assert not User.objects.filter(name="Piet (away)").exists()
    assert client_of(UserFactory()).post(link).status_code == 404


def test_one_persons_link_opens_nobody_elses_secrets(referee):
    client = client_of(UserFactory())
    client.post(claim_of(referee, "Silas").get_absolute_url())
    assert "Joins the company" in log_of(client, referee)
    assert "I pocket the key" not in log_of(client, referee)


def test_someone_who_joined_by_an_ordinary_invite_can_still_reclaim(referee):
    joined = joining.join(referee.campaign, UserFactory(), Role.PLAYER)
    client_of(joined.user).post(claim_of(referee, "Piet").get_absolute_url())
    assert joined.user.characters.get().name == "Jorinde"
    assert joined.borrowed.get().character.name == "Joringel"
    assert referee.campaign.members.count() == 4


def test_an_import_touches_no_account_and_makes_one_referee(table, referee):
    assert table.player.user.memberships.count() == 1
    assert list(referee.campaign.members.filter(role=Role.REFEREE)) == [referee]
    away = User.objects.filter(memberships__claim__isnull=False)
    assert [(each.name, each.is_active, each.has_usable_password()) for each in away] == [
        (f"{name} (away)", False, False) for name in ("Oona", "Piet", "Silas")
    ]


def test_a_link_ends_when_it_expires_is_renewed_or_its_member_is_removed(referee):
    piet, oona, silas = (claim_of(referee, name) for name in ("Piet", "Oona", "Silas"))
    Claim.objects.filter(pk=piet.pk).update(expires=timezone.now())
    referee.client.post(reverse("renew-claim", args=[referee.campaign_id, oona.member_id]))
    joining.leave(silas.member)
    links = [each.get_absolute_url() for each in (piet, oona, silas, claim_of(referee, "Oona"))]
    assert [Client().get(link).status_code for link in links] == [404, 404, 404, 200]


def send_away(referee):
    for member in referee.campaign.members.exclude(pk=referee.pk):
        joining.leave(member)


def test_stand_ins_stay_while_a_log_names_them_and_go_with_their_campaign(table, referee):
    away = User.objects.filter(name__endswith="(away)")
    send_away(referee)
    delete_account(UserFactory())
    assert away.count() == 3
    delete_account(referee.user)
    assert not away.exists()
    assert set(Character.objects.all()) == {table.hero, table.other_hero}


def test_a_suspended_person_is_not_taken_for_a_stand_in(db):
    suspended = User.objects.create_user("Hans (away)", "seven-league boots", is_active=False)
    delete_account(UserFactory())
    assert User.objects.filter(pk=suspended.pk).exists()
