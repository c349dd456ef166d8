from collections.abc import Sequence

from rules.engine.fields import Field, Number, Option
from rules.engine.quick import QuickSheets
from rules.games.aspects.hero import APOTHEOSIS, HIGHEST_SCORE
from rules.games.aspects.kinds import Aspect, KnowledgeArea
from rules.games.aspects.options import Rules


class QuickHeroes(QuickSheets):
    highest_level = APOTHEOSIS

    def scores(self, rules: Rules) -> Sequence[Field]:
        return [
            Number(f"aspects.{each.slug}", each.name, -HIGHEST_SCORE, HIGHEST_SCORE)
            for each in rules.all(Aspect)
        ]

    def skills(self, rules: Rules) -> Sequence[Option]:
        return [Option(f"skills.{each.slug}", each.name) for each in rules.all(KnowledgeArea)]
