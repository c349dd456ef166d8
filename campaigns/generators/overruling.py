"""The referee's last word on a result."""

from dataclasses import replace

from django.db import transaction

from campaigns.generators import showing
from campaigns.generators.models import TITLE_LIMIT, Result
from campaigns.generators.reading import Line, lines_of
from campaigns.models import Member
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, Number, Text, read_answer
from rules.engine.generators import Finding

MOST_ADDED = 50
MOST_OF_ONE = 9999
WORDS_LIMIT = 2000
NAME_LIMIT = 120
NOTE_LIMIT = 300
"""Goods take their name and detail with them, onto a sheet."""

TITLE = Text("title", "Title", TITLE_LIMIT, required=True)
LABEL = Text("label", "Label", 60)
TEXT = Text("text", "Result", WORDS_LIMIT, help="Leave it blank to keep the line from the table.")
DETAIL = Text("detail", "Detail", WORDS_LIMIT, long=True)
SECRET = Text("secret", "For your eyes only", WORDS_LIMIT, long=True)
NEW_LINE = (LABEL, TEXT, DETAIL, SECRET)


def fields_of(result: Result, line: Line) -> list[Field]:
    found, purse = line.finding, result.campaign.game.purse
    if found.money is not None and purse:
        return [TEXT, replace(purse.field, name="money", label="Worth"), DETAIL, SECRET]
    if found.quantity is None:
        return [TEXT, DETAIL, SECRET]
    name = replace(TEXT, label="Name", limit=NAME_LIMIT)
    detail = replace(DETAIL, limit=NOTE_LIMIT) if line.is_treasure else DETAIL
    return [name, Number("quantity", "How many", 1, MOST_OF_ONE), detail, SECRET]


@transaction.atomic
def overrule(referee: Member, result: Result, index: int, typed: Answer) -> None:
    """A field left out keeps its value."""
    result.hold()
    line = lines_of(result)[index]
    fields = [replace(f, default=getattr(line.finding, f.name)) for f in fields_of(result, line)]
    values = read_answer(fields, typed)
    changed = line.finding.model_copy(update=values)
    if (
        line.is_treasure
        and result.handed_over
        and _what_is_had(changed) != _what_is_had(line.finding)
    ):
        raise RuleError("The company has this already. Undo that in its ledger first.")
    result.current[index] = changed.model_dump(mode="json", exclude_none=True)
    _save(referee, result)


def _what_is_had(found: Finding) -> tuple[str, int | None, int | None]:
    return found.text, found.quantity, found.money


@transaction.atomic
def add_line(referee: Member, result: Result, typed: Answer) -> None:
    values = read_answer(NEW_LINE, typed)
    if not (values["text"] or values["secret"]):
        raise RuleError("Write a result, or something for your eyes only.")
    result.hold()
    added = Finding(heading=result.findings[-1].heading if result.current else "", **values)
    if added in result.findings[len(result.rolled) :]:
        return
    if len(result.current) - len(result.rolled) >= MOST_ADDED:
        raise RuleError(f"At most {MOST_ADDED} lines can be added to a result.")
    result.current.append(added.model_dump(mode="json", exclude_none=True))
    _save(referee, result)


@transaction.atomic
def retitle(referee: Member, result: Result, typed: Answer) -> None:
    title = TITLE.read(typed.get("title", ""))
    result.hold()
    result.title = title
    _save(referee, result)


def _save(referee: Member, result: Result) -> None:
    result.save(update_fields=["title", "current"])
    showing.keep_in_step(referee, result, "overruling")
