"""An imported person is an account that nobody can sign in to, until they claim their place."""

import re
from datetime import timedelta
from itertools import count

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils import timezone

from campaigns.models import Member
from campaigns.models.campaign import new_invite_token
from campaigns.transfer.models import Claim
from campaigns.transfer.register import PEOPLE
from campaigns.transfer.schema import tables
from characters.models import Character, Draft, PrivateNote, Revision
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


def forgotten() -> list[User]:
    """Stand-ins whom nothing names but the characters and drafts that left a table with them.

    Only a member has a link, so nobody can ever open those.
    """
    closed = User.objects.filter(is_active=False, password__startswith=UNUSABLE_PASSWORD_PREFIX)
    away = [u for u in closed.filter(last_login=None, memberships=None) if _AWAY.search(u.name)]
    named: set[int] = set()
    for table in tables().values():
        rows = table.model._base_manager.order_by()
        if table.model in (Revision, PrivateNote):
            rows = rows.exclude(character__owner__in=away)
        if table.model not in (Character, Draft):
            for name in (key.field.name for key in table.foreign_keys if key.target == PEOPLE):
                named.update(rows.filter(**{f"{name}__in": away}).values_list(name, flat=True))
    return [person for person in away if person.pk not in named]


def issue_claim(member: Member) -> None:
    """Any earlier link stops working."""
    fresh = {"token": new_invite_token(), "expires": timezone.now() + timedelta(days=CLAIM_DAYS)}
    Claim.objects.update_or_create(member=member, defaults=fresh)
