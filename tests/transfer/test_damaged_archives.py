import copy
import random
import zipfile
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from django.conf import settings
from django.db import transaction
from django.urls import reverse

from campaigns.demo import build_demo
from campaigns.models import Campaign
from campaigns.transfer import importing
from campaigns.transfer.packing import pack
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.formats import archive
from rules.models import Ruleset
from tests.support.files import picture
from tests.support.tables import UserFactory
from tests.transfer.moving import arrived, exported, upload

CAMPAIGN, LOG, HEROES = "campaigns.campaign", "campaigns.logentry", "characters.character"
ROUNDS = 40
ODD = (None, True, -1, 0, 2, 2**31, 10**30, 1.5, "", "x", "x" * 300, "../x", [], [[]], {}, {"a": 1})


def changed(table, name, /, **fields):
    packed = pack(table.referee)
    packed.tables.setdefault(name, [{"id": 1}])[0].update(fields)
    return packed


def with_file(content, name, data, packing=zipfile.ZIP_DEFLATED):
    written = BytesIO(content)
    with zipfile.ZipFile(written, "a", packing) as zipped:
        zipped.writestr(name, data)
    return written.getvalue()


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        (CAMPAIGN, {"name": "x" * 81}, "no usable name"),
        (CAMPAIGN, {"name": "a\x00"}, "text that cannot be stored"),
        (CAMPAIGN, {"created": "0001-01-01T00:00:00+10:00"}, "no usable created"),
        (CAMPAIGN, {"last_number": 2**40}, "no usable last_number"),
        (CAMPAIGN, {"last_number": 1}, "out of order"),
        (CAMPAIGN, {"motto": "Onward"}, "A later release"),
        ("accounts.user", {"is_host": True}, "A later release"),
        ("campaigns.invite", {}, "A later release"),
        ("rules.ruleset", {"game_slug": "chess"}, "a game that is not here"),
        ("campaigns.member", {"role": "king"}, "no usable role"),
        ("campaigns.seat", {"character": 99}, "character of campaigns.seat 1 is not in it"),
        ("campaigns.seat", {"character": 2}, "contradict each other"),
        (HEROES, {"data": {"name": []}}, "character 1 cannot be read"),
        (HEROES, {"portrait": "../secret_key"}, "a picture is missing"),
        (LOG, {"kind": "check"}, "entry 1 of the log cannot be read"),
        (LOG, {"card": 1}, "out of order"),
    ],
)
def test_a_damaged_archive_is_refused_with_its_cause(table, name, fields, cause):
    content = archive.write(changed(table, name, **fields))
    answer = table.player.client.post(reverse("import-campaign"), upload(content))
    assert answer.status_code == 422
    assert cause in answer.text
    assert (Campaign.objects.count(), User.objects.count()) == (1, 4)


def test_a_zip_is_opened_only_within_its_limits(table):
    good, table_file = exported(table.referee), "tables/calls.scene.json"
    newer = replace(pack(table.referee), manifest={"version": 2})
    causes = {
        b"PK and no more": "not a campaign archive",
        archive.write(newer): "A later release",
        with_file(good, "../../evil.py", ""): "does not belong",
        with_file(good, table_file, bytes(65 * 2**20)): "at most 64 MB when unpacked",
        with_file(good, table_file, "[]", zipfile.ZIP_BZIP2): "unusual way",
        with_file(good, table_file, "[" * 41 + "]" * 41): "at most 40 deep",
        with_file(good, table_file, "[" * 100_000): "is not JSON",
        with_file(good, table_file, "[1e999]"): "number that cannot be stored",
        with_file(good, table_file, "," * 5_000_001): "at most 5,000,000 values",
    }
    for content, cause in causes.items():
        with pytest.raises(RuleError, match=cause):
            archive.read(content)
    with pytest.raises(RuleError, match="at most 3 rows"):
        archive.read(good, replace(archive.UPLOADED, rows=3))
    with pytest.raises(RuleError, match="at most 3 people"):
        importing.preview(good, table.player.user, replace(archive.UPLOADED, people=3))


def test_a_game_that_the_host_turned_off_cannot_be_imported(table):
    Ruleset.objects.filter(slug="aspects").update(turned_off=True)
    with pytest.raises(RuleError, match="turned off"):
        arrived(exported(table.referee))


def test_ids_hidden_in_text_cannot_name_anything_outside_the_archive(table):
    outsider = 1_000_000 + table.player.user_id
    packed = changed(table, LOG, readers=f"|{outsider}||2|", key="draft-77")
    packed.tables[HEROES][0]["data"]["connections"] = {"1": {"npc": "2"}, "2": {"npc": 77}}
    packed.tables["characters.revision"][0]["joint_url"] = "https://example.org/"
    campaign = arrived(archive.write(packed)).campaign
    hero, entry = campaign.heroes()[0].character, campaign.log.first()
    assert (entry.readers, entry.key) == (f"|{hero.owner_id}|", "")
    assert [row.npc for row in hero.sheet().connections.values()] == [None, None]
    assert hero.revisions.get().joint_url == campaign.get_absolute_url()


def test_only_a_pictures_pixels_arrive_and_a_failed_import_leaves_no_file(table):
    packed = changed(table, HEROES, portrait="pictures/1.webp")
    packed.pictures["pictures/1.webp"] = picture().read() + b"<script>"
    stored = Path(arrived(archive.write(packed)).campaign.heroes()[0].character.portrait.path)
    assert stored.read_bytes().startswith(b"RIFF")
    assert b"<script>" not in stored.read_bytes()
    with pytest.raises(RuleError, match="at most 0 megapixels"):
        importing.preview(
            archive.write(packed), table.player.user, replace(archive.UPLOADED, megapixels=0)
        )

    files = set(settings.MEDIA_ROOT.rglob("*"))
    packed.tables["campaigns.seat"][0]["character"] = 2
    with pytest.raises(RuleError, match="contradict"):
        arrived(archive.write(packed))
    assert set(settings.MEDIA_ROOT.rglob("*")) == files
    packed.pictures["pictures/1.webp"] = b"<svg/>"
    with pytest.raises(RuleError, match="a picture cannot be read"):
        arrived(archive.write(packed))


def spoil(value, chance):
    """Change or drop one thing, at any depth."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and chance.random() < 0.8:
        spoil(value[key], chance)
    elif chance.random() < 0.2:
        del value[key]
    else:
        value[key] = copy.deepcopy(chance.choice(ODD))


def test_however_an_archive_is_spoiled_it_is_imported_or_refused_in_words(db):
    importer, chance = UserFactory(), random.Random(1)
    packed, refusals = pack(build_demo(UserFactory()).members.first()), 0
    for _ in range(ROUNDS):
        spoiled = copy.deepcopy(packed)
        spoil(spoiled.tables[chance.choice(list(spoiled.tables))], chance)
        with transaction.atomic():
            try:
                importing.import_campaign(archive.write(spoiled), importer)
            except RuleError:
                refusals += 1
                assert Campaign.objects.count() == 1
            transaction.set_rollback(True)
    assert refusals > ROUNDS / 2


def test_however_its_bytes_are_spoiled_a_zip_is_read_or_refused_in_words(table):
    good, chance, read = exported(table.referee), random.Random(1), 0
    for _ in range(1000):
        spoiled = bytearray(good)
        for _ in range(chance.randint(1, 4)):
            spoiled[-1 - chance.randrange(chance.choice((700, len(good))))] = chance.randrange(256)
        with suppress(RuleError):
            read += bool(archive.characters_in(bytes(spoiled)))
    assert 0 < read < 500
