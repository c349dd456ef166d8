"""`marchen backup` and `marchen restore`."""

from argparse import Namespace
from pathlib import Path

from marchen.backups import automatic
from marchen.backups.archive import read_backup, write_backup
from marchen.cli.report import Report
from marchen.startup import prepare
from rules.engine.errors import RuleError


def backup(arguments: Namespace) -> Report:
    path = Path(arguments.file)
    prepare()
    try:
        write_backup(path)
    except OSError as error:
        raise RuleError(f"Cannot write {path}: {error.strerror}.") from None
    return Report(f"Backed up to {path}.", {"file": str(path)})


def restore(arguments: Namespace) -> Report:
    path = Path(arguments.file)
    if not path.is_file():
        raise RuleError(f"There is no file called {path}.")
    prepare()
    from campaigns.live import bus
    from marchen.accounts.models import User
    from rules.loading import load_rules

    replaced = automatic.back_up("before-restore") if User.objects.exists() else None
    try:
        read_backup(path)
    except BaseException as error:
        if replaced:
            replaced.unlink()
        if isinstance(error, OSError):
            raise RuleError(f"Cannot restore {path}: {error.strerror}.") from None
        raise
    automatic.prune("before-restore")
    load_rules()
    bus.wake_all()
    kept = f" What it replaced is in {replaced}." if replaced else ""
    return Report(
        f"Restored {path}.{kept}", {"file": str(path), "replaced": replaced and str(replaced)}
    )
