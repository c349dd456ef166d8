from collections.abc import Sequence

from rules.engine.fields import Field, Option
from rules.engine.quick import QuickSheets
from rules.games.universe.editors import score_fields
from rules.games.universe.kinds import SubSkill
from rules.games.universe.options import Rules
from rules.games.universe.tasks.chapter import rolled_skills


class QuickCharacters(QuickSheets):
    highest_level = 9

    def scores(self, rules: Rules) -> Sequence[Field]:
        return score_fields(rules)

    def skills(self, rules: Rules) -> Sequence[Option]:
        return [
            *(Option(f"skills.{skill.slug}", skill.name) for skill in rolled_skills(rules)),
            *(Option(f"sub_skills.{s.slug}", f"Vehicle: {s.name}") for s in rules.all(SubSkill)),
        ]
