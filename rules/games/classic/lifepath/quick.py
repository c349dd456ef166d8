from collections.abc import Sequence

from rules.engine.fields import Field, Number, Option
from rules.engine.quick import QuickSheets
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS
from rules.games.classic.skills.kinds import Characteristic, Skill
from rules.games.classic.skills.levels import suits_setting


class QuickCharacters(QuickSheets):
    highest_level = 9

    def scores(self, rules: Rules) -> Sequence[Field]:
        scores = [
            Number(f"scores.{slug}", rules.name(Characteristic, slug), 0, 33, default=7)
            for slug in CHARACTERISTICS
        ]
        return [*scores, Number("age", "Age", 0, 999, default=30)]

    def skills(self, rules: Rules) -> Sequence[Option]:
        return [
            Option(f"skills.{skill.slug}", skill.name)
            for skill in rules.all(Skill)
            if not skill.specialities and suits_setting(rules, skill)
        ]
