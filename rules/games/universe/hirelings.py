"""Hired help, on the terms that the Recruiting skill describes."""

from rules.engine.hirelings import PlainHirelings
from rules.games.universe.creation.quick import QuickCharacters
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import CHARACTERISTICS, MENTAL_POWER, PURSE, UniverseSheet

AVERAGE = dict.fromkeys(CHARACTERISTICS, 4) | {MENTAL_POWER: 1, "aggression": 6}


class HiredHands(PlainHirelings[UniverseOptions, UniverseSheet]):
    quick = QuickCharacters()
    purse = PURSE
    wage_label = "Monthly wage, in Trans"

    def ordinary(self) -> UniverseSheet:
        return UniverseSheet(scores=dict(AVERAGE))

    def retainer_limit(self, rules: Rules, employer: UniverseSheet) -> int:
        return max(employer.full("leadership") // 2, 1)
