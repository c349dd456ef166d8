"""The checks that everyone can make: attributes and skills."""

from collections.abc import Sequence

from rules.engine.fields import Option
from rules.games.omnirole import trials
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet


class Basics(Chapter):
    rolls = frozenset({"attribute", "skill"})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        return []

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> trials.Trial:
        kind, slug, specialty, *_ = [*key.split(":"), "", ""]
        if kind == "attribute":
            return trials.attribute_trial(rules, sheet, slug)
        return trials.skill_trial(rules, sheet, slug, specialty)
