import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Puts each file's hash in its address, so browsers can cache it with no collectstatic step."""

    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={_digest(name)}" if name else super().url(name)


@cache
def _digest(name: str) -> str:
    path = finders.find(name)
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10] if path else ""
