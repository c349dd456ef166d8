"""An imported person is an account that nobody can sign in to, until they claim their place."""

import re
from datetime import timedelta
from itertools import count

from django.utils import timezone

from campaigns.models import Member
from campaigns.models.campaign import new_invite_token
from campaigns.transfer.models import Claim
from marchen.accounts.models import User
from marchen.accounts.names import NAME_LIMIT, name_key

CLAIM_DAYS = 30

_AWAY = re.compile(r" \(away( [0-9]+)?\)$")


def stand_in(name: str) -> User:
    """Its name is marked, which also leaves the person's own free for them to sign up with."""
    name = " ".join("".join(filter(str.isprintable, name)).split()) or "Someone"
    marks = (" (away)" if number == 1 else f" (away {number})" for number in count(1))
    names = (name[: NAME_LIMIT - len(mark)] + mark for mark in marks)
    free = next(each for each in names if not User.objects.filter(key=name_key(each)).exists())
    return User.objects.create_user(free, is_active=False)


def own_name(person: User) -> str:
    return person.name if person.is_active else _AWAY.sub("", person.name)


def issue_claim(member: Member) -> None:
    """Any earlier link stops working."""
    fresh = {"token": new_invite_token(), "expires": timezone.now() + timedelta(days=CLAIM_DAYS)}
    Claim.objects.update_or_create(member=member, defaults=fresh)
