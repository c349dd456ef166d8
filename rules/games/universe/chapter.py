"""How a part of the game adds checks of its own, and modifiers and equipment to everyone's."""

from collections.abc import Sequence

from rules.engine import chapters
from rules.engine.checks import Check, Result, Subject
from rules.engine.dice import Dice
from rules.engine.fields import Field, Values
from rules.games.universe import experience, trials
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.rolling import Percentile
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.trials import Aid, Trial


class Chapter(chapters.Chapter[UniverseOptions, UniverseSheet, Trial]):
    """Unless it says otherwise, its checks are percentile ones that may earn experience."""

    def aids(self, rules: Rules, sheet: UniverseSheet, trial: Trial) -> Sequence[Aid]:
        """Equipment that serves any chapter's check. The best is offered."""
        return ()

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [trials.equipment_field(subject), trials.EARLIER, trials.MODIFIER]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        return Percentile(trials.chance_of(rules, subject, situation))

    def settle(
        self,
        rules: Rules,
        sheet: UniverseSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return experience.earn(rules, sheet, str(subject.facts.get("skill", "")), result.total)
