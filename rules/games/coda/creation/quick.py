from collections.abc import Sequence
from typing import Any

from rules.engine.fields import Field, Number, Option
from rules.engine.quick import QuickSheets
from rules.games.coda import skills
from rules.games.coda.kinds import Attribute
from rules.games.coda.naming import skill_name
from rules.games.coda.options import Rules
from rules.games.coda.sheet import ATTRIBUTES, MOST_RANKS, CodaSheet
from rules.games.coda.vitals import STARTING_COURAGE


class QuickCharacters(QuickSheets):
    """Skills are rows, so they are offered by name and not by path."""

    highest_level = MOST_RANKS

    def scores(self, rules: Rules) -> Sequence[Field]:
        scores = [
            Number(f"scores.{slug}", rules.name(Attribute, slug), 0, 99, default=7)
            for slug in ATTRIBUTES
        ]
        lacking = -STARTING_COURAGE
        note = f"At {lacking} they have none, like most extras. At 0 they have a hero's."
        return [
            *scores,
            Number("raised.courage", "Courage bought", lacking, 99, default=lacking, help=note),
        ]

    def skills(self, rules: Rules) -> Sequence[Option]:
        return [
            Option(f"{name.skill}:{name.branch}", skills.title(rules, name))
            for skill in skills.open_skills(rules, CodaSheet())
            for name in skills.samples(skill)
        ]

    def set_level(self, data: dict[str, Any], skill: str, level: int) -> None:
        sheet, name = CodaSheet.load(data), skill_name(skill)
        if level > sheet.ranks(name):
            skills.learn(sheet, name, level - sheet.ranks(name))
            data["skills"] = sheet.dump()["skills"]
