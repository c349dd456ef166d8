"""Who may use a ruleset. Apps that own one grant these through an authentication backend."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from marchen.accounts.models import User
from rules.models import Ruleset

READ = "rules.read"
PLAY = "rules.play"
AMEND = "rules.amend"


def may(user: User, permission: str, ruleset: Ruleset) -> bool:
    if ruleset.is_default:
        return permission == READ or (permission == PLAY and not ruleset.turned_off)
    return user.has_perm(permission, ruleset)


def ruleset_for(user: User, slug: str, permission: str = READ) -> Ruleset:
    ruleset = get_object_or_404(Ruleset, slug=slug)
    if may(user, permission, ruleset):
        return ruleset
    if ruleset.is_default and permission == PLAY:
        raise PermissionDenied(f"The host has turned {ruleset} off.")
    if may(user, READ, ruleset):
        raise PermissionDenied("Your role at this table does not allow that.")
    raise Http404
