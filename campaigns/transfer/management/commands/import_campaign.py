from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from campaigns.transfer import importing
from marchen.accounts.models import User
from marchen.accounts.names import name_key
from rules.engine.errors import RuleError
from rules.formats.archive import FROM_DISK


class Command(BaseCommand):
    help = "Add a campaign from an archive, even one that is too large to upload."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--referee", metavar="NAME", required=True, help="an account here")
        parser.add_argument("--preview", action="store_true", help="check it, and add nothing")

    def handle(self, *_: Any, **options: Any) -> None:
        file, name = options["file"], options["referee"]
        referee = User.objects.filter(key=name_key(name), is_active=True).first()
        if referee is None:
            raise CommandError(f"There is no account called {name}.")
        try:
            content = file.read_bytes()
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        try:
            self.stdout.write((_preview if options["preview"] else _import)(content, referee))
        except RuleError as error:
            raise CommandError(error) from None


def _preview(content: bytes, referee: User) -> str:
    found = importing.preview(content, referee, FROM_DISK)
    counts = [("People", len(found.others) + 1), ("Heroes", len(found.heroes)), *found.counts]
    lines = (f"{label}: {count:,}" for label, count in counts)
    return "\n".join([f"{found.name} ({found.game.name})", *lines])


def _import(content: bytes, referee: User) -> str:
    campaign = importing.import_campaign(content, referee, FROM_DISK)
    links = settings.PUBLIC_URL + reverse("claims", args=[campaign.pk])
    return f"Imported {campaign}. {referee} will find the players' links at {links}"
