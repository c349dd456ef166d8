import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse

from marchen.accounts.models import User
from marchen.accounts.setup import setup_path
from marchen.config import read_config
from tests.support.races import race
from tests.support.tables import UserFactory, client_of

PASSWORD = "seven-league boots"


def sign_in(client, name, password=PASSWORD):
    return client.post(reverse("login"), {"username": name, "password": password})


def choose_password(client, link, password):
    form = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(form, {"new_password1": password, "new_password2": password})


def test_the_setup_link_makes_the_host_and_then_stops_working(db, client):
    link = setup_path()
    client.post(link, {"name": "Jacob", "password": PASSWORD})
    assert User.objects.get().is_host
    assert "Well met, Jacob" in client.get("/").text
    assert Client().post(link, {"name": "Wilhelm", "password": PASSWORD}).status_code == 404
    assert setup_path() is None


def test_two_people_opening_the_setup_link_together_make_one_host(committed):
    link = setup_path()
    race(*(lambda n=n: Client().post(link, {"name": n, "password": PASSWORD}) for n in "AB"))
    assert User.objects.filter(is_host=True).count() == 1


def test_open_signup_is_a_setting(db, client, settings):
    form = {"name": "Gretel", "password": PASSWORD}
    assert client.post(reverse("signup"), form).status_code == 404
    settings.OPEN_SIGNUP = True
    client.post(reverse("signup"), form)
    assert not User.objects.get(name="Gretel").is_host


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("  gRETEL ", PASSWORD, "already has that name"),
        ("Hans", "password", "too common"),
        ("Hans", "x9!", "too short"),
        ("Ha\u200bns", PASSWORD, "invisible"),
    ],
)
def test_a_bad_account_is_refused_with_the_reason(db, client, settings, name, password, reason):
    settings.OPEN_SIGNUP = True
    UserFactory(name="Gretel")
    assert reason in client.post(reverse("signup"), {"name": name, "password": password}).text
    assert User.objects.count() == 1


def test_signing_in_ignores_the_case_of_the_name(db, client):
    UserFactory(name="Rose Red", password=PASSWORD)
    assert sign_in(client, "rose  RED").url == "/"


def test_five_wrong_passwords_lock_a_name_whatever_its_case(db, client):
    UserFactory(name="Gretel", password=PASSWORD)
    UserFactory(name="Hans", password=PASSWORD)
    for name in ("Gretel", "gretel", "GRETEL", "gRetel", "greteL"):
        sign_in(client, name, "wrong")
    assert sign_in(client, "Gretel").status_code == 429
    assert sign_in(client, "Hans").status_code == 302


def test_the_hosts_reset_link_works_once_and_lifts_a_lockout(db, client):
    gretel = UserFactory(name="Gretel", password=PASSWORD)
    for _ in range(5):
        sign_in(client, "Gretel", "wrong")
    page = client_of(UserFactory(is_host=True)).post(reverse("accounts"), {"account": gretel.pk})
    link = re.search(r"/reset/[^\"]+", page.text).group()
    choose_password(client, link, "a new gingerbread")
    assert sign_in(Client(), "Gretel", "a new gingerbread").status_code == 302
    assert "has been used" in Client().get(link, follow=True).text


def test_a_mailed_reset_link_uses_the_public_address_and_not_the_host_header(
    db, client, settings, mailoutbox
):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "mail.example.org", "https://games.example.org"
    UserFactory(name="Gretel", password=PASSWORD, email="gretel@example.org")
    for _ in range(2):
        client.post(reverse("forgotten"), {"email": "gretel@example.org"}, HTTP_HOST="other.test")
    [mail] = mailoutbox
    link = re.search(r"https://games\.example\.org(/reset/\S+)", mail.body).group(1)
    choose_password(client, link, "a new gingerbread")
    assert sign_in(Client(), "Gretel", "a new gingerbread").status_code == 302


def test_without_mail_the_page_says_to_ask_the_host(db, client):
    assert "host for a reset link" in client.get(reverse("forgotten")).text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MARCHEN_PUBLIC_URL", "games.example.org"),
        ("MARCHEN_PUBLIC_URL", "https://example.org/games"),
        ("MARCHEN_OPEN_SIGNUP", "perhaps"),
        ("MARCHEN_SMTP_URL", "smtp://mail.example.org:587"),
        ("DATABASE_URL", "mysql://localhost/games"),
    ],
)
def test_bad_configuration_names_the_variable(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read_config()


def test_the_secret_key_is_made_once_and_kept_private(monkeypatch, tmp_path):
    monkeypatch.setenv("MARCHEN_DATA_DIR", str(tmp_path / "new"))
    key = read_config().secret_key()
    assert len(key) >= 50
    assert read_config().secret_key() == key
    assert (tmp_path / "new/secret-key").stat().st_mode & 0o077 == 0
