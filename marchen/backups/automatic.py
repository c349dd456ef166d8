"""The backups that a server makes for itself, in the data folder.

They leave out uploads, which lie beside them and are never changed.
"""

import logging
import time
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import connection
from django.utils import timezone

from marchen.backups.archive import write_backup

KEPT = {"daily": 7, "before-upgrade": 3, "before-restore": 3}
SECONDS_BETWEEN_LOOKS = 600

logger = logging.getLogger(__name__)


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def back_up(occasion: str) -> Path:
    path = _folder() / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
    write_backup(path, with_uploads=False)
    return path


def prune(occasion: str) -> None:
    for old in sorted(_folder().glob(f"{occasion}-*.zip"))[: -KEPT[occasion]]:
        old.unlink()


def back_up_once_today() -> None:
    if not any(_folder().glob(f"daily-{timezone.now():%Y-%m-%d}-*.zip")):
        back_up("daily")
        prune("daily")


def back_up_daily() -> NoReturn:
    """Runs on a thread of its own for as long as the server does."""
    while True:
        try:
            back_up_once_today()
        except Exception:
            logger.exception("The daily backup failed, and will be tried again.")
        connection.close()
        time.sleep(SECONDS_BETWEEN_LOOKS)
