"""Ids that are kept outside foreign keys, and how to renumber them on the way out and in.

An id that has no new number is dropped, so that nothing can point outside its campaign.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import CharField, Field

from campaigns.transfer.register import PEOPLE

Ids = Mapping[int, int]
Renumber = Callable[[Any, Ids], Any]

_READER = re.compile(r"\|(all|referee|[0-9]{1,18})\|")
_TALE = re.compile(r"draft-([0-9]{1,18})")
_PAGE = re.compile(r"/campaigns/([0-9]{1,18})/([a-z/-]{0,100})")


def one(value: Any, ids: Ids) -> int | None:
    return ids.get(value) if type(value) is int else None


def _readers(readers: str, ids: Ids) -> str:
    tokens = (ids.get(int(t)) if t.isdigit() else t for t in _READER.findall(readers))
    return "".join(f"|{token}|" for token in tokens if token)


def _key(key: str, ids: Ids) -> str:
    """A submission's key only guards against a retry. A tale's ties it to its draft."""
    tale = _TALE.fullmatch(key)
    return f"draft-{ids[int(tale[1])]}" if tale and int(tale[1]) in ids else ""


def _joint_url(url: str, ids: Ids) -> str:
    """A change made at another table stays joint, and leads to this table's front."""
    ((old, new),) = ids.items()
    page = _PAGE.fullmatch(url)
    return url and f"/campaigns/{new}/{page[2] if page and int(page[1]) == old else ''}"


def _connections(rows: Any, ids: Ids) -> Any:
    """One connection, or a dict of them."""
    if not isinstance(rows, dict):
        return rows
    renumbered = {name: _connections(value, ids) for name, value in rows.items()}
    if "npc" in rows and not isinstance(rows["npc"], dict):
        renumbered["npc"] = one(rows["npc"], ids)
        if renumbered["npc"] is None:
            del renumbered["npc"]
    return renumbered


def _sheets(data: Any, ids: Ids) -> Any:
    """A sheet, or anything that holds some."""
    if isinstance(data, list):
        return [_sheets(each, ids) for each in data]
    if not isinstance(data, dict):
        return data
    return {
        name: (_connections if name == "connections" else _sheets)(value, ids)
        for name, value in data.items()
    }


def _changes(changes: list[Any], ids: Ids) -> list[Any]:
    def side(path: list[str], value: Any) -> Any:
        if path[0] != "connections":
            return value
        return one(value, ids) if path[2:] == ["npc"] else _connections(value, ids)

    return [[path, side(path, before), side(path, after)] for path, before, after in changes]


_CHARACTERS = "characters.character"
_IN_ANY_MODEL: dict[str, tuple[str, Renumber]] = {
    "readers": (PEOPLE, _readers),
    "joint_url": ("campaigns.campaign", _joint_url),
}
_IN_ONE_MODEL: dict[str, tuple[str, Renumber]] = {
    "campaigns.logentry.key": ("characters.draft", _key),
    "characters.character.data": (_CHARACTERS, _sheets),
    "characters.revision.data": (_CHARACTERS, _changes),
    "characters.draft.start": (_CHARACTERS, _sheets),
    "generators.result.rolled": (_CHARACTERS, _sheets),
    "generators.result.current": (_CHARACTERS, _sheets),
}


def reference_in(field: "Field[Any, Any]") -> tuple[str, Renumber] | None:
    """The table whose ids a field holds, and how to renumber them."""
    if isinstance(field.related_model, type):
        return field.related_model._meta.label_lower, one
    named = f"{field.model._meta.label_lower}.{field.name}"
    return _IN_ONE_MODEL.get(named) or _IN_ANY_MODEL.get(field.name)


def is_submission_key(field: "Field[Any, Any]") -> bool:
    is_key = isinstance(field, CharField) and field.name == "key" and field.blank
    return is_key and reference_in(field) is None
