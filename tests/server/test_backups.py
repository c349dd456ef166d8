import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder

from campaigns.demo import build_demo
from marchen.backups import automatic
from marchen.backups.archive import read_backup, write_backup
from marchen.backups.copying import sqlite_file, stored_models
from marchen.startup import prepare
from marchen.web.images import checked_image
from rules.engine.errors import RuleError
from tests.support.files import picture
from tests.support.server import environment
from tests.support.streams import listening
from tests.support.tables import Table, UserFactory


def every_row(alias="default"):
    """But for who is present, which a running server rewrites as it pleases."""
    return {
        model._meta.label: list(model._base_manager.using(alias).order_by("pk").values())
        for model in stored_models()
        if model._meta.label != "campaigns.Presence"
    }


def marchen(*words, **variables):
    command = [sys.executable, "-m", "marchen", *map(str, words)]
    subprocess.run(command, env=environment(**variables), check=True, timeout=300)


def test_a_running_servers_backup_is_restored_equal_to_its_source(server, tmp_path):
    """On PostgreSQL, this moves the data to SQLite and back."""
    table = Table("classic")
    build_demo(table.referee.user)
    table.hero.portrait = checked_image(picture(), 64)
    table.hero.save()
    portrait = Path(table.hero.portrait.path)
    source, pixels = every_row(), portrait.read_bytes()
    write_backup(tmp_path / "first.zip")

    elsewhere = {"MARCHEN_DATA_DIR": str(tmp_path / "elsewhere"), "DATABASE_URL": ""}
    marchen("restore", tmp_path / "first.zip", **elsewhere)
    with sqlite_file(tmp_path / "elsewhere/marchen.sqlite3") as alias:
        assert every_row(alias) == source
    marchen("backup", tmp_path / "second.zip", **elsewhere)

    table.say(table.player, "After the backup")
    portrait.unlink()
    with listening(server, table, table.other) as stream:
        stream.until("presence")
        read_backup(tmp_path / "second.zip")
        assert every_row() == source
        assert portrait.read_bytes() == pixels
        with server.client(table.referee.user) as referee:
            referee.post(table.url("change-role", table.other.pk), data={"role": "spectator"})
        assert "reload" in dict(stream)
    assert UserFactory().pk > max(row["id"] for row in source["accounts.User"])


@pytest.fixture
def rewritten(committed, tmp_path):
    """A backup whose database has been through `change`."""

    def rewrite(change):
        write_backup(tmp_path / "new.zip")
        with zipfile.ZipFile(tmp_path / "new.zip") as new:
            manifest, database = new.read("manifest.json"), new.extract("marchen.sqlite3", tmp_path)
        change(Path(database))
        with zipfile.ZipFile(tmp_path / "changed.zip", "w") as changed:
            changed.writestr("manifest.json", manifest)
            changed.write(database, "marchen.sqlite3")
        return tmp_path / "changed.zip"

    return rewrite


def test_a_backup_from_before_a_migration_is_migrated_as_it_is_restored(rewritten):
    def make_older(database):
        with sqlite_file(database) as alias:
            call_command("migrate", "journal", "zero", database=alias, verbosity=0)

    table = Table()
    older = rewritten(make_older)
    table.say(table.player, "After the backup")
    read_backup(older)
    assert table.campaign.heroes().count() == 2
    assert not table.campaign.log.filter(kind="talk").exists()


@pytest.mark.sqlite
def test_a_backup_from_a_newer_release_is_refused(rewritten):
    def make_newer(database):
        with closing(sqlite3.connect(database)) as newer, newer:
            newer.execute(
                "INSERT INTO django_migrations VALUES (9999, 'rules', '9999_x', '2099-01-01')"
            )

    with pytest.raises(RuleError, match="newer release"):
        read_backup(rewritten(make_newer))


@pytest.mark.parametrize("database", [None, b"", b"not a database" * 100])
def test_a_damaged_backup_changes_nothing(committed, tmp_path, database):
    table = Table()
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        bad.writestr("manifest.json", json.dumps({"format": "marchen-backup", "version": 1}))
        if database is not None:
            bad.writestr("marchen.sqlite3", database)
    with pytest.raises(RuleError, match=r"damaged|empty"):
        read_backup(tmp_path / "bad.zip")
    assert table.campaign.heroes().count() == 2


@pytest.mark.sqlite
def test_the_daily_backup_is_made_once_a_day_and_the_last_seven_are_kept(
    committed, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    for day in range(10, 20):
        (tmp_path / f"backups/daily-2020-01-{day}-000000.zip").touch()
    automatic.back_up_once_today()
    automatic.back_up_once_today()
    *old, today = sorted((tmp_path / "backups").iterdir())
    assert [path.name[14:16] for path in old] == ["14", "15", "16", "17", "18", "19"]
    assert zipfile.ZipFile(today).testzip() is None


@pytest.mark.sqlite
def test_an_upgrade_backs_up_before_it_migrates(committed, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    call_command("migrate", "sessions", "zero", verbosity=0)
    prepare()
    assert MigrationRecorder.Migration.objects.filter(app="sessions").exists()
    [backup] = (tmp_path / "backups").glob("before-upgrade-*")
    with closing(
        sqlite3.connect(zipfile.ZipFile(backup).extract("marchen.sqlite3", tmp_path))
    ) as old:
        assert not old.execute("SELECT 1 FROM django_migrations WHERE app = 'sessions'").fetchall()
