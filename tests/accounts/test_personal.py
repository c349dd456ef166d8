import json
import zipfile
from io import BytesIO

import pytest
from django.core.cache import cache
from django.urls import reverse

from campaigns.demo import build_demo
from campaigns.models import Campaign
from characters.models import Character
from marchen.accounts.models import User
from marchen.personal.erasing import delete_account
from marchen.web import throttling
from rules.engine.errors import RuleError
from tests.routes.test_access import ROUTES
from tests.support.tables import UserFactory, client_of


def test_my_data_holds_my_characters_and_words_and_no_hidden_roll(table):
    table.say(table.player, "Mine")
    table.say(table.player, "/blindroll 1d20 Spindle")
    table.say(table.other, "Theirs")
    archive = zipfile.ZipFile(BytesIO(table.player.client.get(reverse("export-account")).content))
    text = archive.read("account.json").decode()
    assert [each["sheet"] for each in json.loads(text)["characters"]] == [table.hero.data]
    assert ("Mine" in text, "Theirs" in text, "Spindle" in text) == (True, False, False)


def test_deleting_an_account_needs_its_password_and_erases_its_words(table):
    user = table.player.user
    table.say(table.player, "Rumpelstiltskin")
    table.say(table.player, "2d6 for luck")
    assert "Rumpelstiltskin" in table.log_of(table.other)
    user.set_password("seven-league boots")
    user.save()
    client, url = client_of(user), reverse("delete-account")
    assert client.post(url, {"password": "wrong"}).status_code == 422
    client.post(url, {"password": "seven-league boots"})
    assert not User.objects.filter(pk=user.pk).exists()
    assert not Character.objects.filter(pk=table.hero.pk).exists()
    log = table.log_of(table.other)
    assert not any(word in log for word in ("Rumpelstiltskin", "for luck", "Piet"))
    assert 'class="die"' in log


def test_a_tables_only_referee_cannot_vanish(table):
    with pytest.raises(RuleError, match="needs a referee"):
        delete_account(table.referee.user)


def test_a_lived_in_campaign_goes_with_its_last_member(db):
    referee = UserFactory()
    build_demo(referee)
    for user in [*User.objects.exclude(pk=referee.pk), referee]:
        delete_account(user)
    assert (Campaign.objects.count(), Character.objects.count()) == (0, 0)


def test_the_host_suspends_an_account_in_the_admin_and_can_then_delete_it(table):
    host, silas = client_of(UserFactory(is_host=True)), table.spectator.user
    erase = {"action": "erase", "_selected_action": silas.pk}
    host.post(reverse("admin:accounts_user_changelist"), erase)
    host.post(reverse("admin:accounts_user_change", args=[silas.pk]), {"name": "Silas"})
    assert table.spectator.client.get(table.url("table")).url.startswith("/login/")
    host.post(reverse("admin:accounts_user_changelist"), erase)
    assert not User.objects.filter(pk=silas.pk).exists()


@pytest.fixture
def limits(settings, monkeypatch):
    settings.RATE_LIMITS = True
    cache.clear()
    for name in ("VISITORS", "ACTIONS", "HEAVY_WORK"):
        monkeypatch.setattr(throttling, name, throttling.Rate(name, 2, 10**6))


def test_rolls_are_limited_for_each_person(table, limits):
    assert [table.say(table.player, "2d6").status_code for _ in range(3)] == [204, 204, 429]
    assert table.say(table.other, "2d6").status_code == 204


def test_guessing_at_invites_is_limited(db, client, limits):
    guesses = [client.post(reverse("join", args=["guess"])) for _ in range(3)]
    assert [guess.status_code for guess in guesses] == [404, 404, 429]


def test_every_heavy_route_exists():
    assert {route.name for route in ROUTES} >= throttling.HEAVY_ROUTES | throttling.ARCHIVE_ROUTES
