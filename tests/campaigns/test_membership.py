from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.membership import joining
from campaigns.models import Member, Role
from characters.drafts import wizard
from marchen.accounts.models import User
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from tests.support.races import race
from tests.support.tables import Table

NEWCOMER = {"name": "Gretel", "password": "seven-league boots"}


def test_a_link_a_name_and_a_password_are_enough_to_join(table):
    link = joining.invite(table.campaign, Role.SPECTATOR).get_absolute_url()
    assert "The Salt Road" in Client().post(link, NEWCOMER, follow=True).text
    assert table.campaign.members.get(user__name="Gretel").role == Role.SPECTATOR


@pytest.mark.parametrize("spoilt", [{"revoked": True}, {"expires": timezone.now() - timedelta(1)}])
def test_a_revoked_or_expired_link_makes_no_account(table, spoilt):
    invite = joining.invite(table.campaign)
    table.campaign.invites.update(**spoilt)
    assert "expired or was revoked" in Client().post(invite.get_absolute_url(), NEWCOMER).text
    assert not User.objects.filter(name="Gretel").exists()


def test_a_link_does_not_change_the_role_of_a_member(table):
    table.referee.client.post(joining.invite(table.campaign, Role.SPECTATOR).get_absolute_url())
    assert Member.objects.get(pk=table.referee.pk).is_referee


def test_an_invite_that_points_at_localhost_says_so(table, settings):
    path = joining.invite(table.campaign).get_absolute_url()
    people = table.url("people")
    assert "point at localhost" in table.referee.client.get(people, HTTP_HOST="127.0.0.1:8000").text
    settings.PUBLIC_URL = "https://games.example.org"
    page = table.referee.client.get(people, HTTP_HOST="127.0.0.1:8000").text
    assert f"https://games.example.org{path}" in page
    assert "point at localhost" not in page
    assert path not in table.player.client.get(people).text


def test_one_person_may_referee_here_and_play_there(table):
    theirs = joining.start_campaign(table.player.user, table.game, "Piet’s Own").campaign
    assert table.player.client.get(f"/campaigns/{theirs.pk}/settings/").status_code == 200
    assert table.player.client.get(table.url("settings")).status_code == 403


def test_a_removed_player_keeps_their_hero_and_draft_and_loses_the_table(table):
    table.set_options(dice="2d6")
    draft = wizard.begin(table.player.user, table.campaign.ruleset, "create", RandomDice(1))
    table.referee.client.post(table.url("remove", table.player.pk))
    mine, theirs = table.player.client, table.referee.client
    assert mine.get(table.url("table")).status_code == 404
    assert mine.get(table.campaign.ruleset.get_absolute_url()).status_code == 404
    assert mine.get(table.other_hero.get_absolute_url()).status_code == 404
    assert mine.get(draft.get_absolute_url()).status_code == 200
    assert "Jorinde" in mine.get(table.hero.get_absolute_url()).text
    assert theirs.get(table.hero.get_absolute_url()).status_code == 404
    table.hero.refresh_from_db()
    assert table.hero.rules.options.dice == "2d6"


def test_the_last_referee_can_neither_leave_nor_step_down(table):
    with pytest.raises(RuleError, match="needs a referee"):
        joining.leave(table.referee)
    with pytest.raises(RuleError, match="needs a referee"):
        joining.change_role(table.referee, Role.PLAYER)


def test_two_referees_leaving_together_leave_one_behind(committed):
    table = Table()
    joining.change_role(table.other, Role.REFEREE)
    race(lambda: joining.leave(table.referee), lambda: joining.leave(table.other))
    assert table.campaign.members.filter(role=Role.REFEREE).count() == 1


def test_bad_settings_are_refused_and_keep_what_was_typed(table):
    typed = {"campaign-name": "The Long Road", "dice": "3d6", "tech_level": "99"}
    response = table.referee.client.post(table.url("settings"), typed)
    assert response.status_code == 422
    assert "Tech level must be a whole number from 0 to" in response.text
    assert "The Long Road" in response.text
    table.campaign.refresh_from_db()
    assert (table.campaign.name, table.campaign.ruleset.options) == ("The Salt Road", {})


def test_changed_options_are_logged_and_warned_about(table):
    typed = {"campaign-name": "The Salt Road", "dice": "2d6"}
    page = table.referee.client.post(table.url("settings"), typed, follow=True).text
    assert 'class="advice"' in page
    assert "Changed the rules" in table.log_of(table.player)
