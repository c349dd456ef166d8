"""Brings Django and the database up, so that no command needs a set-up step before it."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

STARTUP_LOCK = 0x4D41524348454E


def prepare(*, database: bool = True) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "marchen.settings")
    # Importing makes a great many objects that all live on, and no garbage worth looking for.
    gc.disable()
    django.setup()
    gc.freeze()
    # At the usual pace a full collection, which stops every roll, comes several times a minute.
    gc.set_threshold(10_000, 10, 50)
    gc.enable()
    if database:
        from rules.loading import load_rules

        with _one_at_a_time():
            _migrate()
            load_rules()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Processes that start together, on one machine or on several, must not all migrate."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [STARTUP_LOCK])
            yield
            cursor.execute("SELECT pg_advisory_unlock(%s)", [STARTUP_LOCK])
    else:
        with open(settings.DATA_DIR / "startup.lock", "w") as turn:
            locks.lock(turn, locks.LOCK_EX)
            yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise ImproperlyConfigured("This database is from a newer release. Upgrade Märchen first.")
    if not executor.migration_plan(loader.graph.leaf_nodes()):
        return
    if sys.stderr.isatty():
        print("Preparing the database and the rules. This takes a moment.", file=sys.stderr)
    if loader.applied_migrations and connection.vendor == "sqlite":
        from marchen.backups import automatic

        automatic.back_up("before-upgrade")
        automatic.prune("before-upgrade")
    call_command("migrate", interactive=False, verbosity=0)
