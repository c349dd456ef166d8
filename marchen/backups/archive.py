"""The backup file: a zip of `manifest.json`, `marchen.sqlite3` and `uploads/`."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from marchen.backups.copying import replace_rows, sqlite_file
from rules.engine.errors import RuleError

FORMAT = "marchen-backup"
VERSION = 1
MANIFEST = "manifest.json"
DATABASE = "marchen.sqlite3"
UPLOADS = "uploads"


def write_backup(path: Path, *, with_uploads: bool = True) -> None:
    """One moment's state of a running server. The file appears whole or not at all."""
    manifest = {"format": FORMAT, "version": VERSION, "made": timezone.now().isoformat()}
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        database, draft = Path(folder, DATABASE), Path(folder, "draft.zip")
        _snapshot(database)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            archive.write(database, DATABASE)
            # Uploads are written before their rows and never changed, so these cover the snapshot.
            uploads = Path(settings.MEDIA_ROOT)
            for upload in uploads.rglob("*") if with_uploads else ():
                archive.write(upload, UPLOADS / upload.relative_to(uploads), zipfile.ZIP_STORED)
        draft.chmod(0o600)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def _snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        return
    with sqlite_file(path) as alias:
        call_command("migrate", database=alias, interactive=False, verbosity=0)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            replace_rows(DEFAULT_DB_ALIAS, alias)


def read_backup(path: Path) -> None:
    """Replace everything in the database with a backup's, and add its uploads."""
    try:
        with (
            zipfile.ZipFile(path) as archive,
            tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder,
        ):
            _check_manifest(json.loads(archive.read(MANIFEST)))
            archive.getinfo(DATABASE)
            archive.extractall(folder)
            with sqlite_file(Path(folder, DATABASE)) as alias:
                _bring_up_to_date(alias)
                if Path(folder, UPLOADS).is_dir():
                    shutil.copytree(Path(folder, UPLOADS), settings.MEDIA_ROOT, dirs_exist_ok=True)
                replace_rows(alias, DEFAULT_DB_ALIAS)
    except (zipfile.BadZipFile, zlib.error, KeyError, json.JSONDecodeError, UnicodeDecodeError):
        raise RuleError(f"{path} is not a Märchen backup, or is damaged.") from None


def _check_manifest(manifest: object) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise RuleError("That file is not a server's backup. Import a campaign from the home page.")
    if manifest.get("version") != VERSION:
        raise RuleError("That backup is from a newer release. Upgrade Märchen first.")


def _bring_up_to_date(alias: str) -> None:
    try:
        loader = MigrationLoader(connections[alias])
    except DatabaseError:
        raise RuleError("The database in that backup is damaged.") from None
    if not loader.applied_migrations:
        raise RuleError("The database in that backup is empty.")
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise RuleError("That backup is from a newer release. Upgrade Märchen first.")
    call_command("migrate", database=alias, interactive=False, verbosity=0)
