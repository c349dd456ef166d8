"""Who may do what with a character. Owners may do everything; a campaign's backend adds more."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from characters.models import Character, Draft
from marchen.accounts.models import User
from marchen.web.prepared import Prepared
from rules import access
from rules.models import Ruleset

VIEW = "characters.view"
PLAY = "characters.play"
"""Roll for a character and change its sheet, or answer a draft."""
KEEP = "characters.keep"
"""Archive, duplicate or move a character."""
REWIND = "characters.rewind"
"""Take a draft back past dice that it has shown."""


class OwnerBackend(BaseBackend):
    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        if isinstance(obj, Character | Draft):
            return obj.owner_id is not None and obj.owner_id == user_obj.pk
        if isinstance(obj, Ruleset) and perm == access.READ:
            mine = {"owner": user_obj.pk}
            return obj.characters.filter(**mine).exists() or obj.drafts.filter(**mine).exists()
        return False


def require(user: User, permission: str, thing: Character | Draft) -> None:
    """What someone may not see does not exist for them."""
    if user.has_perm(permission, thing):
        return
    if permission != VIEW and user.has_perm(VIEW, thing):
        raise PermissionDenied("You can look at this, but not change it.")
    raise Http404


@Prepared
def _character(character_id: int) -> QuerySet[Character]:
    return Character.objects.select_related("ruleset").filter(pk=character_id)


@Prepared
def _draft(draft_id: int) -> QuerySet[Draft]:
    return Draft.objects.select_related("ruleset", "character").filter(pk=draft_id)


def character_for(user: User, character_id: int, permission: str = VIEW) -> Character:
    character = _character.or_404(character_id)
    require(user, permission, character)
    return character


def draft_for(user: User, draft_id: int, permission: str = VIEW) -> Draft:
    draft = _draft.or_404(draft_id)
    require(user, permission, draft)
    return draft
