"""A sheet being filled in from a file, for any game. An odd field costs only that field."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from rules.engine.changes import write_path
from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Field, Number
from rules.engine.game import AnyGame
from rules.engine.goods import Belongings, Lot
from rules.engine.quick import QuickSheets
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import STORY_LIMIT
from rules.formats import lists, numbers
from rules.formats.findings import Arrival, Reading
from rules.formats.own import Portable
from rules.formats.text import quoted

NAME_LIMIT = 120
MOST_IN_A_LIST = 200
MOST_OF_A_THING = 99_999
MOST_PROBLEMS = 20
NOTES = "Notes from the import"


def spelling(name: str) -> str:
    """A name as it is compared: without case, spaces, punctuation or a plural's s."""
    return _spelling(name[: lists.LONGEST_PIECE])


@lru_cache(maxsize=4096)
def _spelling(name: str) -> str:
    return slugify(name).replace("-", "").removesuffix("s")


@lru_cache(maxsize=8)
def _skill_paths(quick: QuickSheets, rules: Rulebook[Any]) -> dict[str, str]:
    return {spelling(skill.label): skill.value for skill in quick.skills(rules)}


class Sketch:
    """`line` is where the file is being read, for the problems that are found there."""

    def __init__(self, game: AnyGame, rules: Rulebook[Any], line: int, name: str) -> None:
        self.game, self.rules, self.first_line, self.line = game, rules, line, line
        self.sheet: Any = game.sheet()
        self.notes: list[str] = []
        self.remarks: list[str] = []
        self.filed: dict[str, str] = {}
        self._problems: list[tuple[int, str]] = []
        self._values: dict[str, Any] = {}
        self._skills: dict[str, int] = {}
        name = " ".join(name.split())
        self.sheet.name = name[:NAME_LIMIT].strip() or "Unnamed"
        if not name:
            self.report("There is no name.")
        elif len(name) > NAME_LIMIT:
            self.report(
                f"A name can have {NAME_LIMIT} letters, so the whole of it is in the notes."
            )
            self.note("Name", name)

    def report(self, message: str) -> None:
        self._problems.append((self.line, message))

    def note(self, label: str, value: object) -> None:
        if text := str(value).strip():
            self.notes.append(f"{label}: {text}" if label else text)

    @contextmanager
    def placing(self, label: str, raw: object) -> Iterator[None]:
        """What is refused inside is reported, and kept in the notes."""
        try:
            yield
        except RuleError as refusal:
            self.report(f"{refusal} It is kept in the notes.")
            self.note(label, raw)

    def put(self, field: Field, raw: object) -> None:
        """Fill one of the fields of the sheet's editors."""
        with self.placing(field.label, raw):
            if isinstance(field, Number):
                self._values[field.name] = numbers.whole(raw, field.label, field.low, field.high)
            elif isinstance(field, Amount):
                if (amount := self.amount(raw, field)) < 0:
                    raise RuleError(f"{field.label} is {quoted(raw)}, and cannot be below zero.")
                self._values[field.name] = amount
            else:
                self._values[field.name] = field.read(str(raw))

    def amount(self, raw: object, field: Amount) -> int:
        amount, doubt = numbers.money(raw, field.label, field.places)
        if doubt:
            self.report(doubt)
        return amount

    def listed(self, label: str, found: list[str]) -> list[str]:
        if len(found) > MOST_IN_A_LIST:
            self.report(f"{label}: only {MOST_IN_A_LIST} are read, and the rest are in the notes.")
            self.note(label, ", ".join(found[MOST_IN_A_LIST:]))
        return found[:MOST_IN_A_LIST]

    def add_skills(self, text: str) -> None:
        for piece in self.listed("Skills", lists.skill_pieces(text)):
            with self.placing("Skill", piece):
                if (parts := lists.name_and_level(piece)) is None:
                    raise RuleError(f"The skill {quoted(piece)} has no level after it.")
                self.add_skill(*parts)

    def add_skill(self, name: str, level: object) -> None:
        quick = self.game.feature(QuickSheets)
        if quick is None or not (path := _skill_paths(quick, self.rules).get(spelling(name))):
            raise RuleError(f"These rules have no skill called {quoted(name)}.")
        number = numbers.whole(level, f"The level of {name}", 0, quick.highest_level)
        self._skills[path] = self.higher(name, self._skills.get(path), number)

    def higher(self, skill: str, earlier: int | None, level: int) -> int:
        if earlier not in (None, level):
            self.report(f"{skill} is given at {earlier} and at {level}. The higher is used.")
            self.note("Skill", f"{skill} at {earlier} and at {level}")
        return max(earlier or 0, level)

    def add_gear(self, text: str) -> None:
        belongings: Belongings[Any, Any] | None = self.game.feature(Belongings)
        for piece in self.listed("Gear", lists.pieces(text, self.is_gear)):
            with self.placing("Gear", piece):
                name, count = lists.name_and_quantity(piece)
                if belongings is None or len(name) > NAME_LIMIT:
                    raise RuleError(f"{quoted(name)} does not fit among the gear.")
                quantity = numbers.whole(count, f"The number of {name}", 1, MOST_OF_A_THING)
                belongings.give(self.rules, self.sheet, Lot(name, quantity))

    def is_gear(self, name: str) -> bool:
        return False

    def finish(self, reading: Reading) -> None:
        data = self.sheet.dump()
        for path, value in self._values.items():
            write_path(data, tuple(path.split(".")), value)
        if quick := self.game.feature(QuickSheets):
            for skill, level in self._skills.items():
                quick.set_level(data, skill, level)
        data["story"] = self._story(data["story"])
        character = Portable(self.game, self.game.sheet.load(data))
        remarks = list(dict.fromkeys(self.remarks))
        reading.characters.append(
            Arrival(
                self.first_line, character, self.rules, remarks, self.filed, bool(self._problems)
            )
        )
        for line, message in self._problems[:MOST_PROBLEMS]:
            reading.report(line, f"{self.sheet.name}: {message}")
        if more := self._problems[MOST_PROBLEMS:]:
            reading.report(more[0][0], f"{self.sheet.name}: {len(more):,} more. See the notes.")

    def _story(self, told: str) -> str:
        notes = "\n".join([NOTES, *self.notes]) if self.notes else ""
        story = "\n\n".join(filter(None, (told, notes)))
        if len(story) > STORY_LIMIT:
            message = (
                f"The story and notes can hold {STORY_LIMIT:,} letters, "
                f"so the last {len(story) - STORY_LIMIT:,} are left out."
            )
            self._problems.insert(0, (self.first_line, message))
        return story[:STORY_LIMIT]
