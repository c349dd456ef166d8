"""Foundry's documents, in which any field may be absent or of another type."""

import html
import re
from collections.abc import Mapping
from typing import Any

from rules.engine.changes import read_path
from rules.engine.entries import slugify
from rules.formats.text import storable

LONGEST_PROSE = 200_000

_UNSEEN = re.compile(r"<(script|style)\b[^<>]*>[^<]*", re.IGNORECASE)
_BREAK = re.compile(r"<(?:br|hr|/p|/div|/li|/tr|/h[1-6])\b[^<>]*>", re.IGNORECASE)
_CELL = re.compile(r"</t[dh]>", re.IGNORECASE)
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}")
_ENDLESS_ENTITY = re.compile(r"&#[0-9]{9,}")


class Document:
    """An actor or an item. Old files say `data` where new ones say `system`."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        self.raw = raw
        self.system = raw.get("system") or raw.get("data")
        self.name = " ".join(str(raw.get("name") or "").split())
        self.type = slugify(str(raw.get("type"))[:40])

    def value(self, path: str) -> Any:
        """None for a blank. A number may stand bare or under `value`."""
        found = read_path(self.system, path.split("."))
        if isinstance(found, dict):
            found = found.get("value")
        if isinstance(found, float) and found.is_integer():
            return int(found)
        return None if isinstance(found, str) and not found.strip() else found

    def given(self, path: str) -> Any:
        """None for a zero too, which is how an unused field is stored."""
        found = self.value(path)
        return found if found and found != "0" else None

    def words(self, path: str) -> str:
        return " ".join(self.prose(path).split())

    def prose(self, path: str) -> str:
        """The HTML as plain text."""
        markup = _UNSEEN.sub("", str(self.given(path) or "")[:LONGEST_PROSE])
        text = _TAG.sub("", _CELL.sub(" ", _BREAK.sub("\n", _LINK.sub(r"\1", markup))))
        lines = storable(html.unescape(_ENDLESS_ENTITY.sub("", text))).split("\n")
        return "\n".join(" ".join(line.split()) for line in lines if line.strip())

    def parts(self, name: str) -> list[Any]:
        """Its items or effects."""
        found = self.raw.get(name) or []
        return found if isinstance(found, list) else [found]
