from collections.abc import Sequence
from typing import Any

from rules.engine.fields import Field, Number, Option, Values
from rules.engine.quick import SKILL_SLOTS, QuickSheets
from rules.games.coda import skills
from rules.games.coda.kinds import Attribute
from rules.games.coda.naming import skill_name
from rules.games.coda.options import Rules
from rules.games.coda.sheet import ATTRIBUTES, MOST_RANKS, CodaSheet
from rules.games.coda.vitals import STARTING_COURAGE


class QuickCharacters(QuickSheets):
    """Skills are rows, so they are offered by name and not by path. Extras have no Courage."""

    highest_level = MOST_RANKS

    def scores(self, rules: Rules) -> Sequence[Field]:
        return [
            Number(f"scores.{slug}", rules.name(Attribute, slug), 0, 99, default=7)
            for slug in ATTRIBUTES
        ]

    def skills(self, rules: Rules) -> Sequence[Option]:
        return [
            Option(f"{name.skill}:{name.branch}", skills.title(rules, name))
            for skill in skills.open_skills(rules, CodaSheet())
            for name in skills.samples(skill)
        ]

    def sheet(self, rules: Rules, blank: Any, values: Values) -> Any:
        slots = range(1, SKILL_SLOTS + 1)
        sheet = super().sheet(rules, blank, values | {f"skill-{slot}": "" for slot in slots})
        sheet.raised["courage"] = -STARTING_COURAGE
        for slot in slots:
            if values[f"skill-{slot}"] and (ranks := values[f"level-{slot}"]):
                name = skill_name(values[f"skill-{slot}"])
                skills.learn(sheet, name, max(ranks - sheet.ranks(name), 0))
        return sheet
