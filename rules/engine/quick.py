"""A sheet from a few numbers, for someone who needs no life story."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from rules.engine.changes import write_path
from rules.engine.feature import Feature
from rules.engine.fields import Choice, Field, Number, Option, Values
from rules.engine.sheet import SheetT

SKILL_SLOTS = 3


class QuickSheets(Feature, ABC):
    highest_level: int

    @abstractmethod
    def scores(self, rules: Any) -> Sequence[Field]:
        """Named by their dotted paths into the sheet. The defaults make an ordinary person."""

    @abstractmethod
    def skills(self, rules: Any) -> Sequence[Option]:
        """The values are what `set_level` takes."""

    def set_level(self, data: dict[str, Any], skill: str, level: int) -> None:
        """Put a skill on a dumped sheet. Unless a game says otherwise, it is a dotted path."""
        write_path(data, tuple(skill.split(".")), level)

    def fields(self, rules: Any) -> list[Field]:
        skills = [Option("", "None"), *sorted(self.skills(rules), key=lambda skill: skill.label)]
        fields = list(self.scores(rules))
        for slot in range(1, SKILL_SLOTS + 1):
            fields += [
                Choice(f"skill-{slot}", f"Skill {slot}", skills, group="Skills"),
                Number(f"level-{slot}", "Level", 0, self.highest_level, default=1, group="Skills"),
            ]
        return fields

    def sheet(self, rules: Any, blank: SheetT, values: Values) -> SheetT:
        """`values` are the answers to `fields`."""
        data = blank.dump()
        for field in self.scores(rules):
            write_path(data, tuple(field.name.split(".")), values[field.name])
        for slot in range(1, SKILL_SLOTS + 1):
            if skill := values[f"skill-{slot}"]:
                self.set_level(data, skill, values[f"level-{slot}"])
        return blank.load(data)
