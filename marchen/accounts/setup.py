"""The link that makes the host's account. It works until there is a host."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from marchen.accounts.models import User


def _token() -> str:
    return salted_hmac("marchen.setup", "host", algorithm="sha256").hexdigest()[:32]


def has_host() -> bool:
    return User.objects.filter(is_host=True).exists()


def setup_path() -> str | None:
    return None if has_host() else reverse("setup", args=[_token()])


def opens_setup(token: str) -> bool:
    return constant_time_compare(token, _token()) and not has_host()
