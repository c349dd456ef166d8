"""Bringing an archive in: a rehearsal for the preview, and then all of it or nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.transfer import proving
from campaigns.transfer.models import Arrival
from campaigns.transfer.register import PEOPLE
from campaigns.transfer.storing import store
from campaigns.transfer.unpacking import Unpacked, megapixels, unpack
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.game import AnyGame
from rules.formats import archive
from rules.formats.archive import UPLOADED, Limits

UPLOAD_MEGABYTES = 12
FORM_BYTES = 10_000
"""What a browser sends around the file, which counts towards the server's limit too."""
KEPT_FOR = timedelta(days=1)
FOLDER = "imported"


@dataclass(frozen=True)
class Preview:
    name: str
    game: AnyGame
    referee: str
    others: list[str]
    heroes: list[str]
    counts: list[tuple[str, int]]


def _checked(content: bytes, limits: Limits) -> Unpacked:
    unpacked = unpack(archive.read(content, limits), limits)
    proving.prove(unpacked)
    return unpacked


def _stored(unpacked: Unpacked, importer: User, files: Mapping[str, str]) -> Campaign:
    try:
        with transaction.atomic():
            campaign = store(unpacked, importer, files)
            proving.prove_stored(campaign)
            return campaign
    except (IntegrityError, DataError):
        raise archive.damaged("some of its rows contradict each other") from None


@contextmanager
def _saved_pictures(unpacked: Unpacked) -> Iterator[dict[str, str]]:
    files: dict[str, str] = {}
    try:
        for name, picture in unpacked.pictures.items():
            files[name] = default_storage.save(f"{FOLDER}/{picture.name}", picture)
        yield files
    except BaseException:
        for saved in files.values():
            default_storage.delete(saved)
        raise


def import_campaign(content: bytes, importer: User, limits: Limits = UPLOADED) -> Campaign:
    unpacked = _checked(content, limits)
    with _saved_pictures(unpacked) as files:
        return _stored(unpacked, importer, files)


def preview(content: bytes, importer: User, limits: Limits = UPLOADED) -> Preview:
    unpacked = _checked(content, limits)
    with transaction.atomic():
        campaign = _stored(unpacked, importer, {})
        transaction.set_rollback(True)
    characters, members = unpacked.all("characters.character"), unpacked.all("campaigns.member")
    counts = {
        "NPCs": sum(each.owner_id is None for each in characters),
        "Log entries": sum(each.card_id is None for each in unpacked.all("campaigns.logentry")),
        "Sessions": len(unpacked.rows["journal.gamesession"]),
        "Notes": len(unpacked.rows["journal.note"]),
        "Pictures": len(unpacked.pictures),
        "House rules": len(unpacked.rows["rules.entry"]),
        "Changes to sheets": len(unpacked.rows["characters.revision"]),
    }
    return Preview(
        campaign.name,
        campaign.game,
        unpacked.rows[PEOPLE][unpacked.referee].name,
        [member.user.name for member in members if member.user_id != unpacked.referee],
        [each.name for each in characters if each.owner_id],
        [(label, count) for label, count in counts.items() if count],
    )


def why_too_large(content: bytes) -> str:
    """Blank for an archive of ours that can be uploaded."""
    if len(content) + FORM_BYTES > UPLOAD_MEGABYTES * 2**20:
        return f"An upload can be at most {UPLOAD_MEGABYTES} MB."
    try:
        opened = archive.read(content)
        archive.require_within(len(opened.tables[PEOPLE]), UPLOADED.people, "people")
        total = sum(map(megapixels, opened.pictures.values()))
        archive.require_within(total, UPLOADED.megapixels, "megapixels of pictures")
    except RuleError as error:
        return str(error)
    return ""


@transaction.atomic
def set_down(content: bytes, importer: User) -> Arrival:
    """Keep an upload until it is confirmed. It replaces the importer's last."""
    Arrival.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    Arrival.objects.filter(importer=importer, campaign=None).delete()
    return Arrival.objects.create(importer=importer, content=content)


def confirm(arrival: Arrival) -> Campaign:
    """However often it is confirmed, it makes one campaign."""
    if arrival.campaign:
        return arrival.campaign
    unpacked = _checked(bytes(arrival.content), UPLOADED)
    with transaction.atomic():
        held = Arrival.objects.select_for_update().defer("content").filter(pk=arrival.pk).first()
        if held is None:
            raise RuleError("That upload is no longer here. Choose the archive again.")
        if held.campaign is None:
            with _saved_pictures(unpacked) as files:
                held.campaign, held.content = _stored(unpacked, arrival.importer, files), b""
                held.save(update_fields=["campaign", "content"])
        return held.campaign
