"""`marchen read`: what an import would create. It uses the books' rules and no database."""

import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from marchen.cli.games import game_named
from marchen.cli.report import Report, stat_lines
from rules.engine.errors import RuleError

if TYPE_CHECKING:
    from rules.formats.findings import Arrival, Reading


def read(arguments: Namespace) -> Report:
    # The readers import the games, which rolling plain dice should not have to wait for.
    from rules.formats import findings, reading

    content = _content(arguments.file, findings.MOST_MEGABYTES)
    found = reading.read_file(content, game=game_named(arguments.game) if arguments.game else None)
    if found.format == findings.ARCHIVE:
        found = reading.read_archive(content)
    data = {
        "characters": [_record(each) for each in found.characters],
        "worlds": [world.record() for world in found.worlds],
        "problems": [{"line": each.line, "message": each.message} for each in found.problems],
    }
    return Report(_told(found, data), data)


def _content(name: str, most_megabytes: int) -> bytes:
    """Only a zip, which may be an archive, is read far past the limit."""
    from rules.formats.archive import FROM_DISK

    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            content = file.read(most_megabytes * 2**20 + 1)
            while content.startswith(b"PK") and (more := file.read(2**26)):
                if len(content := content + more) > FROM_DISK.megabytes * 2**20:
                    raise RuleError(f"An archive can be {FROM_DISK.megabytes:,} MB at most.")
            return content
    except OSError as error:
        raise RuleError(f"{name} cannot be read: {error.strerror}.") from None


def _record(arrival: "Arrival") -> dict[str, Any]:
    character = arrival.character
    more = {"game": character.game.slug, "story": character.sheet.story, "remarks": arrival.remarks}
    return arrival.digest | more | dict(arrival.filed)


def _told(found: "Reading", data: dict[str, Any]) -> str:
    parts = []
    for arrival, record in zip(found.characters, data["characters"], strict=True):
        parts.append([arrival.name, arrival.tagline, *stat_lines(record), *arrival.remarks])
    parts.append([f"{world.hex} {world.uwp} {world.name}".strip() for world in found.worlds])
    parts.append([f"Line {each.line}: {each.message}" for each in found.problems])
    counts = ", ".join(f"{name} {len(listed):,}" for name, listed in data.items())
    parts.append([f"Read as {found.format}: {counts}. Nothing was stored."])
    return "\n\n".join("\n".join(filter(None, lines)) for lines in parts if lines)
