from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.models import Member, Role
from campaigns.transfer.importing import why_too_large
from campaigns.transfer.packing import pack
from marchen.accounts.names import name_key
from marchen.web.pages import whole_number
from rules.formats import archive


class Command(BaseCommand):
    help = "Write one campaign to an archive, as one of its referees sees it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="the number in its address")
        parser.add_argument("file", type=Path)
        parser.add_argument("--referee", metavar="NAME", help="by default, the longest there")

    def handle(self, *_: Any, **options: Any) -> None:
        file, name = options["file"], options["referee"]
        referees = Member.objects.filter(
            campaign=whole_number(options["campaign"]), role=Role.REFEREE
        )
        referee = (referees.filter(user__key=name_key(name)) if name else referees).first()
        if referee is None:
            raise CommandError("There is no such campaign, or it has no such referee.")
        content = archive.write(pack(referee))
        try:
            file.write_bytes(content)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {referee.campaign} to {file}, as {referee} sees it.")
        if why := why_too_large(content):
            self.stdout.write(f"{why} Bring this one in with: marchen import_campaign")
