import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Puts each file's hash in its address, so browsers can cache it with no collectstatic step."""

    def url(self, name: str | None) -> str:
        return f"{self.base_url}{name}?v={_digest(name)}" if name else super().url(name)


@cache
def _digest(name: str) -> str:
    path = finders.find(name)
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10] if path else ""


@cache
def feature_files(kind: str) -> list[str]:
    """The files in `css/features` or `js/features`. A feature's panel may stand on any page."""
    folder = settings.STATICFILES_DIRS[0] / kind / "features"
    return [f"{kind}/features/{path.name}" for path in sorted(folder.glob(f"*.{kind}"))]
