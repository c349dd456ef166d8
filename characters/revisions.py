"""The one way to change a sheet: a named operation, in a transaction, that writes a revision."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from characters import signals
from characters.models import Character, Revision
from marchen.accounts.models import User
from marchen.web.prepared import Prepared
from rules.engine.changes import Change, applied, difference
from rules.engine.errors import RuleError
from rules.engine.fields import plain_text
from rules.models import Ruleset


@transaction.atomic
def make_character(
    owner: User | None, ruleset: Ruleset, sheet: Any, how: str, *, rewinds: int = 0
) -> Character:
    ruleset.lock()
    character = Character(owner=owner, ruleset=ruleset, rewinds=rewinds)
    character.set_sheet(sheet)
    character.save()
    character.revisions.create(author=owner, what=how)
    if owner:
        signals.character_made.send(Character, character=character)
    return character


@Prepared
def _locked_data(character_id: int) -> QuerySet[Character, Any]:
    rows = Character.objects.select_for_update(no_key=True).filter(pk=character_id)
    return rows.values_list("data", flat=True)


def lock(character: Character) -> None:
    """Hold the character until the transaction ends, and bring its sheet up to date."""
    character.ruleset.lock()
    character.data = _locked_data.or_404(character.pk)


def _stored(key: str) -> str:
    return plain_text(key)[:64]


def was_submitted(character: Character, key: str) -> bool:
    """Whether a submission has been carried out already. Ask while holding the character."""
    return bool(_stored(key)) and character.revisions.filter(key=_stored(key)).exists()


@dataclass
class Operation:
    """Change or replace `sheet`. `news`, when set, is told to the table."""

    sheet: Any
    what: str
    news: str = ""
    revision: Revision | None = None

    def apply(self, changes: Iterable[Change]) -> None:
        """Make changes that were worked out on an earlier state of the sheet."""
        try:
            self.sheet = self.sheet.load(applied(self.sheet.dump(), changes, self.sheet.counters))
        except RuleError as error:
            raise RuleError(f"That no longer fits the sheet. {error}") from None


@contextmanager
def changing(
    character: Character,
    author: User | None,
    what: str,
    *,
    key: str = "",
    undoes: Revision | None = None,
    joint_url: str = "",
) -> Iterator[Operation]:
    """An operation that changes nothing leaves no revision; one that raises changes nothing."""
    with transaction.atomic():
        lock(character)
        operation = Operation(character.sheet(), what)
        before = operation.sheet.dump()
        yield operation
        after = character.game.sheet.load(operation.sheet.dump())
        changes = list(difference(before, after.dump()))
        if not changes:
            return
        character.set_sheet(after)
        character.save(update_fields=["data", "data_version", "name", "tagline"])
        operation.revision = character.revisions.create(
            author=author,
            what=operation.what[:200],
            data=[[change.path, change.before, change.after] for change in changes],
            key=_stored(key),
            undoes=undoes,
            joint_url=joint_url,
        )
        announce(character, author, operation.news)


def announce(character: Character, author: User | None, news: str = "") -> None:
    signals.character_changed.send(Character, character=character, author=author, news=news)


def undo(revision: Revision, author: User) -> None:
    """Reverse a revision by a new one. Later changes to other fields stand."""
    what = f"Undid: {revision.what}"
    character, joint_url = revision.character, revision.joint_url
    with changing(character, author, what, undoes=revision, joint_url=joint_url) as operation:
        if Revision.objects.filter(undoes=revision).exists():
            raise RuleError("That change has been undone already.")
        if not revision.changes:
            raise RuleError("That cannot be undone. Archive the character instead.")
        operation.apply(change.reversed() for change in revision.changes)
