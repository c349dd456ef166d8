"""Hired help. The book has none, so the terms are ours."""

from rules.engine.hirelings import PlainHirelings
from rules.games.coda.creation.quick import QuickCharacters
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.sheet import PURSE, CodaSheet
from rules.games.coda.vitals import STARTING_COURAGE


class HiredHelp(PlainHirelings[CodaOptions, CodaSheet]):
    quick = QuickCharacters()
    purse = PURSE
    level_label = "Ranks"

    def ordinary(self) -> CodaSheet:
        return CodaSheet(raised={"courage": -STARTING_COURAGE})

    def retainer_limit(self, rules: Rules, employer: CodaSheet) -> int:
        return max(1 + employer.modifier("bearing"), 1)
