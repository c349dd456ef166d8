"""What reading a file comes to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine.errors import RuleError
from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook
from rules.formats.own import Portable
from rules.formats.sectors import Problem, World

MOST_CHARACTERS = 2000
MOST_LINES = 50_000
MOST_MEGABYTES = 10
ARCHIVE = "a campaign archive"
SECTOR = "a sector file"

RulesFor = Callable[[AnyGame], Rulebook[Any]]


@dataclass(frozen=True)
class Arrival:
    """A character that was read, with the `rules` that explain it.

    `remarks` tell how sound data was understood. `filed` is what a roster says about an NPC that
    is no part of a sheet, such as their faction.
    """

    line: int
    character: Portable
    rules: Rulebook[Any]
    remarks: Sequence[str] = ()
    filed: Mapping[str, str] = field(default_factory=dict)
    troubled: bool = False

    @property
    def name(self) -> str:
        return str(self.character.sheet.name) or "Nameless"

    @property
    def tagline(self) -> str:
        return self.character.game.layout.tagline(self.rules, self.character.sheet)

    @property
    def digest(self) -> dict[str, Any]:
        return self.character.game.layout.digest(self.rules, self.character.sheet)


@dataclass
class Reading:
    format: str
    characters: list[Arrival] = field(default_factory=list)
    worlds: list[World] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def report(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message))


def check_count(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise RuleError(
            f"A file can hold {MOST_CHARACTERS:,} characters at most. Split it into several."
        )


def lines_of(text: str) -> list[str]:
    if text.count("\n") > MOST_LINES:
        raise RuleError(f"A text file can have {MOST_LINES:,} lines at most.")
    return text.split("\n")
