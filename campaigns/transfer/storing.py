"""Writing a checked archive to the database under new ids. Call it in a transaction."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import connection
from django.db.models import Field

from campaigns.models import Campaign, Role
from campaigns.transfer import stand_ins
from campaigns.transfer.register import PEOPLE
from campaigns.transfer.schema import Table, tables
from campaigns.transfer.unpacking import Unpacked, is_automatic
from marchen.accounts.models import User
from rules.formats.archive import reading
from rules.models import Pack

BATCH = 500

Ids = dict[str, dict[int, int]]
"""By table, the new id of each id in the archive."""


def store(unpacked: Unpacked, importer: User, files: Mapping[str, str]) -> Campaign:
    """The importer takes the exporting referee's place. `files` names each picture's upload."""
    ids: Ids = {
        PEOPLE: {
            pk: (importer if pk == unpacked.referee else stand_ins.stand_in(person.name)).pk
            for pk, person in unpacked.rows[PEOPLE].items()
        }
    }
    late = {}
    for name, table in tables().items():
        if name != PEOPLE:
            late[table] = [r.field for r in table.references if r.target not in ids]
            ids[name] = _insert(table, unpacked.rows[name], ids, files)
    for table, fields in late.items():
        dates = [field for field in table.fields.values() if is_automatic(field)]
        _complete(table, unpacked.rows[table.name], [*fields, *dates], ids)
    return _open_table(ids, importer)


def _values(
    table: Table, row: Any, fields: "Iterable[Field[Any, Any]]", ids: Ids
) -> dict[str, Any]:
    """A foreign key to a table that is not stored yet is empty for now."""
    values = {field.attname: getattr(row, field.attname) for field in fields}
    with reading(f"{table.name} {row.pk}"):
        for reference in table.references:
            if (name := reference.field.attname) in values:
                values[name] = reference.renumber(values[name], ids.get(reference.target, {}))
    return values


def _insert(
    table: Table, rows: dict[int, Any], ids: Ids, files: Mapping[str, str]
) -> dict[int, int]:
    made = []
    for row in rows.values():
        uploads = {name: files.get(getattr(row, name).name, "") for name in table.uploads}
        made.append(table.model(**_values(table, row, table.fields.values(), ids) | uploads))
    table.model._base_manager.bulk_create(made, BATCH)
    return {pk: new.pk for pk, new in zip(rows, made, strict=True)}


def _complete(
    table: Table, rows: dict[int, Any], fields: "list[Field[Any, Any]]", ids: Ids
) -> None:
    if not (fields and rows):
        return
    # Plain SQL, because `bulk_update` takes minutes over a long log.
    quote = connection.ops.quote_name
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    prepared = []
    for pk, row in rows.items():
        values = _values(table, row, fields, ids)
        cells = [field.get_db_prep_save(values[field.attname], connection) for field in fields]
        prepared.append([*cells, ids[table.name][pk]])
    with connection.cursor() as cursor:
        update = f"UPDATE {quote(table.model._meta.db_table)} SET {columns} WHERE id = %s"
        cursor.executemany(update, prepared)


def _open_table(ids: Ids, importer: User) -> Campaign:
    campaigns = Campaign.objects.select_related("ruleset")
    campaign = campaigns.get(pk__in=ids["campaigns.campaign"].values())
    book = Pack.objects.get(slug=campaign.ruleset.game_slug)
    campaign.ruleset.packs.add(book, *ids["rules.pack"].values())
    # Were a stand-in a referee, the only real one could leave, and nobody could let anyone in.
    campaign.members.filter(role=Role.REFEREE).update(role=Role.PLAYER)
    campaign.members.filter(user=importer).update(role=Role.REFEREE)
    for member in campaign.members.exclude(user=importer):
        stand_ins.issue_claim(member)
    return campaign
