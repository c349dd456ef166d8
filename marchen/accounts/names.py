import unicodedata
from typing import Any

from django.http import HttpRequest

from rules.engine.fields import plain_text

NAME_LIMIT = 40


def name_key(name: str) -> str:
    """Names that differ only in case or spacing are one name: phones capitalise as they please."""
    return " ".join(unicodedata.normalize("NFKC", plain_text(name)).casefold().split())[:200]


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that a login is throttled under, so that changing case gains no extra tries."""
    return name_key((credentials or {}).get("username") or request.POST.get("username", ""))
