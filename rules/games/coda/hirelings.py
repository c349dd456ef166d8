"""Hired help. The book has none, so the terms are ours."""

from collections.abc import Sequence

from rules.engine.fields import Amount, Choice, Field, Number, Option, Values
from rules.engine.hirelings import Hirelings, HirelingSort, Terms
from rules.games.coda import skills
from rules.games.coda.creation.quick import QuickCharacters
from rules.games.coda.naming import skill_name
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.sheet import MOST_RANKS, PURSE, CodaSheet
from rules.games.coda.vitals import STARTING_COURAGE


class HiredHelp(Hirelings[CodaOptions, CodaSheet]):
    kinds = (HirelingSort,)

    def questions(self, rules: Rules, sort: HirelingSort) -> Sequence[Field]:
        wage = Amount(
            "wage", "Monthly wage", PURSE.field.places, default=sort.wage, help="For them all."
        )
        if sort.retained:
            return [wage]
        return [
            Choice("skill", "Skill", [Option("", "None"), *QuickCharacters().skills(rules)]),
            Number("ranks", "Ranks", 1, MOST_RANKS, default=3),
            wage,
        ]

    def muster(self, rules: Rules, sort: HirelingSort, order: Values) -> CodaSheet:
        sheet = CodaSheet(raised={"courage": -STARTING_COURAGE})
        if order["skill"]:
            skills.learn(sheet, skill_name(order["skill"]), order["ranks"])
        return sheet

    def terms(
        self, rules: Rules, sort: HirelingSort, order: Values, sheet: CodaSheet, band: int
    ) -> Terms:
        if not order.get("skill"):
            return Terms(sort.name, order["wage"])
        skill = skills.title(rules, skill_name(order["skill"]))
        return Terms(f"{sort.name}, {skill} {order['ranks']}", order["wage"])

    def retainer_limit(self, rules: Rules, employer: CodaSheet) -> int:
        return max(1 + employer.modifier("bearing"), 1)
