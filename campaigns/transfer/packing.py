"""A campaign as an archive, holding what one of its referees may see and nothing else."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from campaigns.log.audience import readable_by
from campaigns.models import LogEntry, Member
from campaigns.transfer.references import Ids
from campaigns.transfer.register import NOT_IN_AN_ARCHIVE, PEOPLE
from campaigns.transfer.schema import Table, tables
from campaigns.transfer.stand_ins import own_name
from characters.models import PrivateNote
from marchen.accounts.models import User
from rules.formats.archive import Archive, Row

Rows = dict[str, dict[int, Row]]
"""By table, and then by id."""


def pack(referee: Member) -> Archive:
    """Rows are numbered from 1 in each table, so no id of this server's leaves it."""
    with transaction.atomic():
        referee.campaign.ruleset.lock()
        rows = {name: _read(t, referee) for name, t in tables().items() if name != PEOPLE}
        while _cut_loose(rows):
            pass
        rows[PEOPLE] = _people(rows)
    ids = {name: {pk: n for n, pk in enumerate(found, 1)} for name, found in rows.items()}
    pictures = _gather_pictures(rows)
    written = {
        name: [_written(table, pk, row, ids) for pk, row in rows[name].items()]
        for name, table in tables().items()
        if rows[name]
    }
    manifest = {
        "name": referee.campaign.name,
        "exported": timezone.now().isoformat(timespec="seconds"),
        "referee": ids[PEOPLE][referee.user_id],
        "left_out": NOT_IN_AN_ARCHIVE,
    }
    return Archive(manifest, written, pictures)


def _visible(table: Table, referee: Member) -> Q:
    if table.model is PrivateNote:
        return Q(author=referee.user_id)
    if table.model is LogEntry:
        # An update has no readers of its own, and is cut loose with its card.
        return readable_by(referee) | Q(card__isnull=False)
    return readable_by(referee) if "readers" in table.fields else Q()


def _read(table: Table, referee: Member) -> dict[int, Row]:
    found = table.rows_of(referee.campaign).filter(_visible(table, referee))
    return {row.pop("pk"): row for row in found.values("pk", *table.fields)}


def _cut_loose(rows: Rows) -> bool:
    """Treat whatever stays behind as deleted. Say whether any row went with it."""
    before = sum(map(len, rows.values()))
    for name, found in rows.items():
        for key in tables()[name].foreign_keys:
            remote: Any = key.field.remote_field
            if key.target != PEOPLE and not (key.field.null and remote.on_delete != models.CASCADE):
                inside = {None, *rows[key.target]}
                for pk in [pk for pk, row in found.items() if row[key.field.name] not in inside]:
                    del found[pk]
    return sum(map(len, rows.values())) < before


def _people(rows: Rows) -> dict[int, Row]:
    named = {
        row[key.field.name]
        for name, found in rows.items()
        for key in tables()[name].foreign_keys
        if key.target == PEOPLE
        for row in found.values()
    }
    people = User.objects.filter(pk__in=named - {None}).order_by("pk")
    return {person.pk: {"name": own_name(person)} for person in people}


def _gather_pictures(rows: Rows) -> dict[str, bytes]:
    """Each upload once. The rows are given its name in the archive, or none if it is lost."""
    pictures: dict[str, bytes] = {}
    paths = {"": ""}
    for name, found in rows.items():
        for upload in tables()[name].uploads:
            for row in found.values():
                stored = row[upload]
                if stored not in paths and default_storage.exists(stored):
                    paths[stored] = f"pictures/{len(pictures) + 1}.webp"
                    with default_storage.open(stored) as file:
                        pictures[paths[stored]] = file.read()
                row[upload] = paths.get(stored, "")
    return pictures


def _written(table: Table, pk: int, row: Row, ids: Mapping[str, Ids]) -> Row:
    written = {"id": ids[table.name][pk]} | {name: _plain(value) for name, value in row.items()}
    for reference in table.references:
        name = reference.field.name
        written[name] = reference.renumber(row[name], ids[reference.target])
    return written


def _plain(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, Decimal) else value
