from collections.abc import Sequence
from typing import Any

from rules.engine.fields import Field, Number, Option
from rules.engine.quick import QuickSheets
from rules.engine.sheet import add_row
from rules.games.omnirole.kinds import Attribute, Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import ATTRIBUTES, AVERAGE, Training
from rules.games.omnirole.trials import skill_title


def training(choice: str, level: int) -> Training:
    skill, _, specialty = choice.partition(":")
    return Training(skill=skill, specialty=specialty, level=level)


class QuickCharacters(QuickSheets):
    """Skills are rows, so they are offered by name and not by path."""

    highest_level = 30

    def scores(self, rules: Rules) -> Sequence[Field]:
        return [
            *(
                Number(f"scores.{slug}", rules.name(Attribute, slug), 0, 999, default=AVERAGE)
                for slug in ATTRIBUTES
            ),
            Number("scores.luck", "Luck", 0, 20, help="Only people who matter have any."),
        ]

    def skills(self, rules: Rules) -> Sequence[Option]:
        return [
            Option(f"{skill.slug}:{specialty}", skill_title(rules, skill.slug, specialty))
            for skill in rules.all(Skill)
            if skill.suits(rules.options.tech_level)
            for specialty in skill.specialties or [""]
        ]

    def set_level(self, data: dict[str, Any], skill: str, level: int) -> None:
        new = training(skill, level)
        rows = {key: row for key, row in data["skills"].items() if Training(**row).key != new.key}
        add_row(rows, new.model_dump())
        data["skills"] = rows
