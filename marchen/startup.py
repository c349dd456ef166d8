"""Brings Django and the database up, so that no command needs a set-up step before it."""

import os

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare(*, database: bool = True) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "marchen.settings")
    django.setup()
    if not database:
        return
    from rules.loading import load_rules

    # Two commands that are started together on a new data folder must not both migrate.
    with open(settings.DATA_DIR / "startup.lock", "w") as turn:
        locks.lock(turn, locks.LOCK_EX)
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        load_rules()
