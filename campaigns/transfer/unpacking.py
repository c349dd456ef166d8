"""An archive's rows as unsaved models, with every field checked. Nothing here writes."""

from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.models import Field, Model
from django.utils import timezone

from campaigns.journal.forms import LONGEST_SIDE
from campaigns.transfer.register import PEOPLE
from campaigns.transfer.schema import Table, tables
from marchen.web import images
from rules.engine.errors import RuleError
from rules.formats.archive import (
    LATER_RELEASE,
    Archive,
    Limits,
    Row,
    damaged,
    reading,
    require_within,
)

YEARS = range(1970, 9000)
LARGEST_FLOAT = 1e18

_JSON_TYPES: tuple[tuple[type, tuple[type, ...]], ...] = (
    (models.BooleanField, (bool,)),
    (models.IntegerField, (int,)),
    (models.ForeignKey, (int,)),
    (models.FloatField, (int, float)),
    (models.JSONField, (dict, list)),
    (Field, (str,)),
)


@dataclass(frozen=True)
class Unpacked:
    """`rows` go by table and then by their id in the archive, which their foreign keys hold too.

    `referee` is the id of the person who exported it.
    """

    archive: Archive
    rows: dict[str, dict[int, Any]]
    pictures: "dict[str, ContentFile[bytes]]"
    referee: int

    def all(self, table: str) -> list[Any]:
        return list(self.rows[table].values())


def unpack(archive: Archive, limits: Limits) -> Unpacked:
    if not archive.tables.keys() <= tables().keys():
        raise RuleError(LATER_RELEASE)
    for single in ("campaigns.campaign", "rules.ruleset", "rules.pack"):
        archive.only(single)
    require_within(len(archive.tables.get(PEOPLE, [])), limits.people, "people")
    rows = {name: _rows(table, archive.tables.get(name, [])) for name, table in tables().items()}
    for table in tables().values():
        _link(table, rows)
    referee = archive.manifest.get("referee")
    members = {member.user_id for member in rows["campaigns.member"].values()}
    if type(referee) is not int or referee not in members:
        raise damaged("its manifest names no referee")
    return Unpacked(archive, rows, _pictures(archive, rows, limits), referee)


def _rows(table: Table, stored: list[Row]) -> dict[int, Any]:
    ids: list[Any] = [row.get("id") for row in stored]
    if any(type(pk) is not int or not 0 < pk < 2**31 for pk in ids) or len(set(ids)) < len(ids):
        raise damaged(f"each row of {table.name} needs an id of its own")
    return {row["id"]: _row(table, row) for row in sorted(stored, key=lambda row: row["id"])}


def _row(table: Table, row: Row) -> Model:
    if not row.keys() <= {"id", *table.fields}:
        raise RuleError(LATER_RELEASE)
    values = {}
    for name, field in table.fields.items():
        try:
            values[field.attname] = _value(field, row[name]) if name in row else _default(field)
        except (ValidationError, ValueError, OverflowError):
            raise damaged(f"{table.name} {row['id']} has no usable {name}") from None
    return table.model(pk=row["id"], **values)


def is_automatic(field: "Field[Any, Any]") -> bool:
    """A date that saving a row would set to now."""
    return getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)


def _default(field: "Field[Any, Any]") -> Any:
    """For a field that is newer than the archive."""
    if is_automatic(field):
        return timezone.now()
    if field.has_default() or field.null or field.blank:
        return field.get_default()
    raise ValueError


def _value(field: "Field[Any, Any]", raw: Any) -> Any:
    if raw is None and field.null:
        return None
    if type(raw) not in next(types for kind, types in _JSON_TYPES if isinstance(field, kind)):
        raise ValueError
    if isinstance(field, models.ForeignKey | models.JSONField | models.FileField):
        return raw
    if raw == "" and field.empty_strings_allowed and not field.choices:
        return raw
    value = field.clean(raw, None)
    if not _fits(field, value):
        raise ValueError
    return value


def _fits(field: "Field[Any, Any]", value: Any) -> bool:
    """On either database, and with room for the arithmetic that pages do."""
    if isinstance(value, datetime):
        return timezone.is_aware(value) and value.year in YEARS
    if isinstance(value, float):
        return abs(value) < LARGEST_FLOAT
    if bounds := BaseDatabaseOperations.integer_field_ranges.get(field.get_internal_type()):
        return bool(bounds[0] <= value <= bounds[1])
    return True


def _link(table: Table, rows: dict[str, dict[int, Any]]) -> None:
    for key in table.foreign_keys:
        for pk, row in rows[table.name].items():
            wanted = getattr(row, key.field.attname)
            if wanted is not None and wanted not in rows[key.target]:
                raise damaged(f"the {key.field.name} of {table.name} {pk} is not in it")
            setattr(row, key.field.name, rows[key.target].get(wanted))


def _pictures(
    archive: Archive, rows: dict[str, dict[int, Any]], limits: Limits
) -> "dict[str, ContentFile[bytes]]":
    used = {
        getattr(row, upload).name
        for table in tables().values()
        for upload in table.uploads
        for row in rows[table.name].values()
    } - {"", None}
    if not used <= archive.pictures.keys():
        raise damaged("a picture is missing from it")
    with reading("a picture"):
        total = sum(megapixels(archive.pictures[name]) for name in used)
    require_within(total, limits.megapixels, "megapixels of pictures")
    with reading("a picture"):
        uploads = {name: SimpleUploadedFile("picture", archive.pictures[name]) for name in used}
        return {name: images.checked_image(file, LONGEST_SIDE) for name, file in uploads.items()}


def megapixels(picture: bytes) -> float:
    from PIL import Image  # Slow to import, and seldom needed.

    with Image.open(BytesIO(picture), formats=images.FORMATS) as image:
        return image.width * image.height / 10**6
