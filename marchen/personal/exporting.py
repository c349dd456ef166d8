"""Everything that a person has made or said, as a zip."""

import json
import zipfile
from io import BytesIO
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from campaigns.journal.models import Version
from campaigns.models import LogEntry
from characters.models import Character, PrivateNote
from marchen.accounts.models import User


def _character(character: Character) -> dict[str, Any]:
    return {
        "game": character.game.slug,
        "sheet": character.data,
        "portrait": character.portrait.name,
        "archived": character.archived,
        "history": list(character.revisions.values("what", "data", "created")),
    }


def _said(user: User) -> list[Any]:
    """Words only: a roll may have been for the referee's eyes alone."""
    spoken = LogEntry.objects.filter(author=user, kind__in=["talk", "correction"])
    return list(spoken.values("campaign__name", "speaker", "created", "data__text"))


def personal_archive(user: User) -> bytes:
    characters = list(user.characters.select_related("ruleset"))
    data = {
        "format": "marchen-account",
        "version": 1,
        "account": {"name": user.name, "email": user.email, "joined": user.joined},
        "campaigns": list(user.memberships.values("campaign__name", "role", "joined")),
        "characters": [_character(character) for character in characters],
        "drafts": list(user.drafts.values("name", "procedure_name", "status", "journal")),
        "private_notes": list(PrivateNote.objects.filter(author=user).values("text")),
        "said": _said(user),
        "journal": list(Version.objects.filter(author=user).values("title", "text", "created")),
    }
    written = BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
        archive.writestr("account.json", text)
        for portrait in {each.portrait.name: each.portrait for each in characters}.values():
            if portrait and portrait.storage.exists(portrait.name):
                archive.write(portrait.path, portrait.name)
    return written.getvalue()
