"""JSON files: one document, a list of them, or one to a line as in Foundry's `actors.db`."""

import re
from collections.abc import Iterator
from typing import Any

from rules.engine.changes import read_path
from rules.engine.errors import RuleError
from rules.formats import own
from rules.formats.dialects import Actors, dialects
from rules.formats.findings import Reading, RulesFor, check_count
from rules.formats.text import BrokenJson, json_at, quoted
from rules.formats.vetting import vetted

MOST_BROKEN = 50
MOST_DOCUMENTS = 20_000

_START = re.compile(r'(\[\s*+)?(\{\s*["}\'“]|\[\s*\[|\]\s*$)')
_BETWEEN = re.compile(r"(?:[\s,]+|(?://|#).*)*+")


def looks_like(text: str) -> bool:
    return bool(_START.match(text, _skip(text, 0)))


def _skip(text: str, position: int) -> int:
    """Past spaces, commas and lines of comment."""
    found = _BETWEEN.match(text, position)
    return found.end() if found else position


def read(text: str, rules_for: RulesFor) -> Reading:
    reading = Reading("Märchen characters")
    found = _latest(list(_documents(text, reading)))
    ours = [value for _, value in found if read_path(value, ["format"]) == own.FORMAT]
    if not ours:
        reading.format = f"{_first_known(found, reading).program} actors"
    check_count(len(found) - len(ours) + sum(len(own.records_in(file)) for file in ours))
    lines = _lines_with(text, '"sheet_version"')
    for line, value in found:
        if read_path(value, ["format"]) == own.FORMAT:
            for record in own.records_in(value):
                _add_own(reading, next(lines, line), record, rules_for)
        elif (actors := _recognising(value)) is None:
            reading.report(line, "This is not an actor, and is left out.")
        else:
            try:
                actors.add(reading, line, value, rules_for)
            except RuleError as refusal:
                reading.report(line, str(refusal))
    return reading


def _actors() -> list[Actors]:
    return [each for dialect in dialects() for each in dialect.actors]


def _recognising(value: Any) -> Actors | None:
    return next((each for each in _actors() if each.recognises(value)), None)


def _first_known(found: list[tuple[int, Any]], reading: Reading) -> Actors:
    for _, value in found:
        if actors := _recognising(value):
            return actors
    if reading.problems:
        raise RuleError(reading.problems[0].message)
    programs = " or ".join(each.program for each in _actors())
    raise RuleError(f"This JSON is neither a Märchen character file nor a {programs} actor.")


def _add_own(reading: Reading, line: int, record: Any, rules_for: RulesFor) -> None:
    try:
        reading.characters.append(vetted(line, own.from_record(record), rules_for))
    except RuleError as refusal:
        name = quoted(read_path(record, ["sheet", "name"]) or "Nameless")
        reading.report(line, f"{name} is left out. {refusal}")


def _lines_with(text: str, words: str) -> Iterator[int]:
    line, last = 1, 0
    for found in re.finditer(words, text):
        line, last = line + text.count("\n", last, found.start()), found.start()
        yield line


def _documents(text: str, reading: Reading) -> Iterator[tuple[int, Any]]:
    """After a broken one, the next line that opens an object starts afresh."""
    position, line, counted, count = 0, 1, 0, 0
    while (position := _skip(text, position)) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = json_at(text, position)
        except BrokenJson as broken:
            reading.report(line, str(broken))
            if len(reading.problems) > MOST_BROKEN:
                raise RuleError(f"Over {MOST_BROKEN} lines of this JSON are broken.") from None
            position = text.find("\n{", position) + 1 or len(text)
            continue
        values = value if isinstance(value, list) else [value]
        if (count := count + max(len(values), 1)) > MOST_DOCUMENTS:
            raise RuleError(f"A JSON file can hold {MOST_DOCUMENTS:,} documents at most.")
        yield from ((line, each) for each in values)


def _latest(found: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
    """A database adds a line each time that an actor is changed or deleted."""
    latest: dict[object, tuple[int, Any]] = {}
    for index, (line, value) in enumerate(found):
        key = read_path(value, ["_id"])
        latest[key if isinstance(key, str) and key else index] = line, value
    return [pair for pair in latest.values() if not read_path(pair[1], ["$$deleted"])]
