from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    """What a command has to say: `text` for people, and `data` for `--json`."""

    text: str
    data: Any
