from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    """What a command has to say: `text` for people, and `data` for `--json`."""

    text: str
    data: Any


def stat_lines(digest: Mapping[str, Any]) -> list[str]:
    """A character's scores on one line, and their skills on the next."""
    return [
        ", ".join(f"{name} {number}" for name, number in digest[part].items())
        for part in ("scores", "skills")
    ]
