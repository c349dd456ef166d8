"""Moving every row between two databases of the same schema."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

BATCH = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """The alias of a connection to that file."""
    alias = f"file-{secrets.token_hex(4)}"
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[alias] = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def stored_models() -> list[type[Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def replace_rows(source: str, target: str) -> None:
    """All or nothing. Both databases check foreign keys at the commit, so order does not matter."""
    connection, models = connections[target], stored_models()
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy(model, source, target)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, because saving models would set their automatic dates to now.
    connection, fields = connections[target], model._meta.concrete_fields
    quote = connection.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(model._meta.db_table),
        ", ".join(quote(field.column) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    stored = model._base_manager.using(source).order_by("pk")
    rows = stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            prepared = [
                [
                    f.get_db_prep_save(value, connection)
                    for f, value in zip(fields, row, strict=True)
                ]
                for row in batch
            ]
            cursor.executemany(insert, prepared)
