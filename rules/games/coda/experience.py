from collections.abc import Sequence

from rules.engine.checks import Result
from rules.engine.experience import Experience
from rules.engine.fields import Field, Number, Values
from rules.games.coda.editors import MOST_EXPERIENCE
from rules.games.coda.kinds import Award
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.rolling import target_of
from rules.games.coda.sheet import CodaSheet


class StoryExperience(Experience[CodaOptions, CodaSheet]):
    explanation = (
        "A successful test that mattered to the story earns its TN, and half of that for each "
        "companion. Objectives are shared out equally."
    )

    def worth(self, result: Result) -> tuple[int, int]:
        target = max(target_of(result), 0) if result.outcome.success else 0
        return target, (target + 1) // 2

    def milestones(self, rules: Rules) -> Sequence[Field]:
        return [
            Number(each.slug, f"{each.name}s", 0, 99, help=f"{each.experience:,} each, shared.")
            for each in rules.all(Award)
        ]

    def share(self, rules: Rules, milestones: Values, heroes: int) -> int:
        total = sum(each.experience * milestones.get(each.slug, 0) for each in rules.all(Award))
        return (2 * total + heroes) // (2 * heroes)

    def award(self, sheet: CodaSheet, amount: int) -> None:
        sheet.experience = min(sheet.experience + amount, MOST_EXPERIENCE)
